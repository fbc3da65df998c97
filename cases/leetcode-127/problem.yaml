# Word Ladder under LeetCode's present rules: endWord must be in wordList, or the answer is 0,
# and the two words differ.
title: Word Ladder (LeetCode 127)
function: ladderLength
sizes: { L: 1..10, N: 1..5000 }
input:
  beginWord: &word { type: string, length: L, alphabet: a-z }
  endWord: *word
  wordList: { type: list, length: N, of: *word, distinct: true }
output: int
validator: validator.rs
reference: set_pruning.rs
expect:
  pairwise_diff.py: TLE
  wrong/*: WA
