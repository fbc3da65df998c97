# Return every shortest ladder from beginWord to endWord, in any order. Every word after the
# first must be in wordList, and the two words differ.
title: Word Ladder II
function: findLadders
sizes: { L: 1..5, N: 1..40 } # few words, since the number of ladders can be exponential in N
input:
  beginWord: &word { type: string, length: L, alphabet: a-z }
  endWord: *word
  wordList: { type: list, length: N, of: *word, distinct: true }
output: { type: list, unordered: true, of: { type: list, of: string } }
validator: validator.rs
reference: parent_lists.rs
expect:
  wrong/*: WA
