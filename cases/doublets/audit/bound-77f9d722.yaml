note: "This case guards: L = 10. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: ababaaabab
  endWord: abazbarkol
  wordList: [rkogirrkog, rzogirrzog, rkqlirrkql, rkogdrrkog, rkolirrkol]
expected: |
  0
