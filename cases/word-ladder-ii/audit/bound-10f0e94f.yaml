note: "This case guards: N = 1; \"z\" in beginWord. The expected answer is from parent_lists.rs."
answered_by: ["parent_lists.rs"]
input:
  beginWord: z
  endWord: c
  wordList: [d]
expected: []
