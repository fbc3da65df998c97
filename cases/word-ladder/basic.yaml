- name: example
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log] }
  expected: 5

- name: both-ends-listed
  input: { beginWord: hit, endWord: cog, wordList: [cog, hot, dot, hit, dog, lot, log] }
  expected: 5

- name: neighbours
  input: { beginWord: cat, endWord: cot, wordList: [] }
  expected: 2

- name: empty-list
  input: { beginWord: cat, endWord: dog, wordList: [] }
  expected: 0

- name: missing-rung
  input: { beginWord: hit, endWord: cog, wordList: [hot, dog, log, cog] }
  expected: 0

- name: equal-words
  input: { beginWord: hot, endWord: hot, wordList: [dot, lot] }
  expected: 1

- name: equal-words-alone
  input: { beginWord: hot, endWord: hot, wordList: [] }
  expected: 1

- name: equal-words-listed
  input: { beginWord: hot, endWord: hot, wordList: [hot, dot] }
  expected: 1

- name: one-letter
  input: { beginWord: a, endWord: c, wordList: [a, b, c] }
  expected: 2

- name: one-letter-equal
  input: { beginWord: a, endWord: a, wordList: [b] }
  expected: 1

- name: needs-z
  input: { beginWord: fit, endWord: zap, wordList: [fat, zit, zip] }
  expected: 4

- name: needs-a
  input: { beginWord: bed, endWord: cat, wordList: [bad, bat] }
  expected: 4

# Swapping two letters is two changes.
- name: anagrams
  input: { beginWord: on, endWord: no, wordList: [] }
  expected: 0

# Every ladder must pass through a letter that neither end has.
- name: detour
  input: { beginWord: aa, endWord: bb, wordList: [ac, cc, cb] }
  expected: 5

# The branch that is queued last reaches the end too, but later.
- name: long-way-round
  input: { beginWord: cat, endWord: dog, wordList: [cot, cog, car, far, for, fog] }
  expected: 4

# The word that matters is the last of four in its level.
- name: wide-level
  input: { beginWord: aaa, endWord: abb, wordList: [baa, caa, daa, aba] }
  expected: 3

- name: cycle
  input: { beginWord: aa, endWord: zz, wordList: [ab, bb, ba] }
  expected: 0

- name: ten-letters
  input:
    beginWord: abcdefghij
    endWord: zbcdefghzz
    wordList: [abcdefghiz, abcdefghzz, zbcdefghij]
  expected: 4
