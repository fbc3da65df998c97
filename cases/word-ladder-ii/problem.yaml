# Return every shortest ladder from beginWord to endWord, in any order. Every word after the
# first must be in wordList, and the two words differ.
title: Word Ladder II
signature: "findLadders(beginWord: string, endWord: string, wordList: string[]) -> string[][]"
constraints: |
  L == len(beginWord) == len(endWord) == len(wordList[i])
  N == len(wordList)
  1 <= L <= 5
  1 <= N <= 40  # few words, since the number of ladders can be exponential in N
  beginWord, endWord, wordList in "a-z"
  wordList is distinct
  beginWord != endWord
  answer is unordered
reference: parent_lists.rs
expect:
  wrong/*: WA
