note: "This case guards: only \"a\" in wordList[i]. The expected answer is from parent_lists.rs."
answered_by: ["parent_lists.rs"]
input:
  beginWord: ccc
  endWord: zss
  wordList: [aaa]
expected: []
