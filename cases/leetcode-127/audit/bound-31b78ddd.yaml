note: "This case guards: \"z\" in beginWord; a number from 2 to 2^31-1 as the answer to a tiny input. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: z
  endWord: k
  wordList: [k]
expected: 2
