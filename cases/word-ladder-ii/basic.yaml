- name: example
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log, cog] }
  expected:
    - [hit, hot, dot, dog, cog]
    - [hit, hot, lot, log, cog]

- name: end-not-listed
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log] }
  expected: []

- name: missing-rung
  input: { beginWord: hot, endWord: dog, wordList: [hot, dog] }
  expected: []

- name: one-letter
  input: { beginWord: a, endWord: c, wordList: [a, b, c] }
  expected:
    - [a, c]

- name: longer-ladder-left-out
  input: { beginWord: cat, endWord: dog, wordList: [car, far, for, fog, cot, cog, dog] }
  expected:
    - [cat, cot, cog, dog]

# Two ladders reach tex in the same level, and both must be kept.
- name: shared-rung
  input: { beginWord: red, endWord: tax, wordList: [ted, tex, red, tax, tad, den, rex, pee] }
  expected:
    - [red, ted, tad, tax]
    - [red, ted, tex, tax]
    - [red, rex, tex, tax]

- name: cube
  input: { beginWord: aaa, endWord: zzz, wordList: [aaz, aza, zaa, azz, zaz, zza, zzz] }
  expected:
    - [aaa, aaz, azz, zzz]
    - [aaa, aaz, zaz, zzz]
    - [aaa, aza, azz, zzz]
    - [aaa, aza, zza, zzz]
    - [aaa, zaa, zaz, zzz]
    - [aaa, zaa, zza, zzz]
