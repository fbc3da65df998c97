# Lewis Carroll's puzzle. Print the number of words in a shortest ladder from beginWord to
# endWord, then the words of any one such ladder; or 0 if there is none. Every word between the
# two must be in wordList; endWord need not be. Equal words make a ladder of one.
title: Doublets
format: |
  beginWord:string endWord:string
  N
  wordList = N lines: word:string
constraints: |
  L == len(beginWord) == len(endWord) == len(word)
  1 <= L <= 10
  0 <= N <= 2000
  beginWord, endWord, word in "a-z"
  wordList is distinct
check: { program: checker.rs, protocol: testlib }
reference: set_pruning.rs
expect:
  wrong/*: WA
