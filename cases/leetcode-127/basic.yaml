- name: example
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log, cog] }
  expected: 5

- name: end-not-listed
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log] }
  expected: 0

- name: begin-listed
  input: { beginWord: hit, endWord: cog, wordList: [cog, hit, hot, dot, dog] }
  expected: 5

- name: neighbours
  input: { beginWord: cat, endWord: cot, wordList: [cot] }
  expected: 2

- name: missing-rung
  input: { beginWord: hot, endWord: dog, wordList: [hot, dog] }
  expected: 0

- name: one-letter
  input: { beginWord: a, endWord: c, wordList: [a, b, c] }
  expected: 2

- name: one-letter-not-listed
  input: { beginWord: a, endWord: c, wordList: [b] }
  expected: 0

- name: needs-z
  input: { beginWord: fit, endWord: zap, wordList: [fat, zit, zip, zap] }
  expected: 4

- name: detour
  input: { beginWord: aa, endWord: bb, wordList: [ac, cc, cb, bb] }
  expected: 5

- name: wide-level
  input: { beginWord: aaa, endWord: abb, wordList: [baa, caa, daa, aba, abb] }
  expected: 3

- name: ten-letters
  input:
    beginWord: abcdefghij
    endWord: zbcdefghzz
    wordList: [abcdefghiz, abcdefghzz, zbcdefghij, zbcdefghzz]
  expected: 4
