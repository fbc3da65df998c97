note: "This case guards: only \"a\" in wordList[i]. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: bbzb
  endWord: zbaa
  wordList: [aaaa]
expected: 0
