# Lewis Carroll's puzzle. Print the number of words in a shortest ladder from beginWord to
# endWord, then the words of any one such ladder; or 0 if there is none. Every word between the
# two must be in wordList; endWord need not be. Equal words make a ladder of one.
title: Doublets
sizes: { L: 1..10, N: 0..2000 }
input:
  beginWord: &word { type: string, length: L, alphabet: a-z }
  endWord: *word
  wordList: { type: list, length: N, of: *word, distinct: true }
stdin: |
  {beginWord} {endWord}
  {N}
  {wordList:lines}
check: { program: checker.rs, protocol: testlib }
reference: set_pruning.rs
expect:
  wrong/*: WA
