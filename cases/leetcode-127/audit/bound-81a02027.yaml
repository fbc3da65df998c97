note: "This case guards: only \"a\" in endWord; only \"a\" in wordList[i]. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: babb
  endWord: aaaa
  wordList: [aaaa]
expected: 0
