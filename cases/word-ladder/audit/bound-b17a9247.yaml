note: "This case guards: \"z\" in beginWord. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: zzz
  endWord: nzn
  wordList: []
expected: 0
