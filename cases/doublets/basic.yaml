# Several ladders are as short as this one, and the checker accepts each.
- name: head-to-tail
  input:
    beginWord: head
    endWord: tail
    wordList: [heal, teal, tell, tall, heat, held, hell, hall, hail]
  expected: |
    6
    head heal teal tell tall tail

- name: two-ladders
  input: { beginWord: hit, endWord: cog, wordList: [hot, dot, dog, lot, log] }
  expected: |
    5
    hit hot lot log cog

- name: both-ends-listed
  input: { beginWord: ape, endWord: man, wordList: [man, ape, apt, opt, oat, mat] }
  expected: |
    6
    ape apt opt oat mat man

- name: long-way-round
  input: { beginWord: cat, endWord: dog, wordList: [cot, cog, car, far, for, fog] }
  expected: |
    4
    cat cot cog dog

- name: neighbours
  input: { beginWord: cat, endWord: cot, wordList: [] }
  expected: |
    2
    cat cot

- name: equal-words
  input: { beginWord: hot, endWord: hot, wordList: [dot, hot] }
  expected: |
    1
    hot

- name: one-letter
  input: { beginWord: a, endWord: z, wordList: [b] }
  expected: |
    2
    a z

- name: no-ladder
  input: { beginWord: hit, endWord: cog, wordList: [hot, dog, log] }
  expected: |
    0
