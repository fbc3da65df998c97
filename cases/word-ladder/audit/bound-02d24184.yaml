note: "This case guards: only \"a\" in endWord. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: aaa
  endWord: aaa
  wordList: []
expected: 1
