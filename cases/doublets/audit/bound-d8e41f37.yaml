note: "This case guards: only \"a\" in beginWord; only \"a\" in endWord; only \"a\" in word. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: aaa
  endWord: aaa
  wordList: [aaa]
expected: |
  1
  aaa
