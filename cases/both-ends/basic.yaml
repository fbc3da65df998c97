- name: example
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log, cog] }
  expected: 5

- name: end-not-listed
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log] }
  expected: 0

- name: head-to-tail
  input: { beginWord: head, endWord: tail, wordList: { file: ../word-ladder/words/four-letters.txt } }
  expected: 6
