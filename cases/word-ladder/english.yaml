# The word lists come from SCOWL: see words/LICENSE.txt.

- name: cold-to-warm
  input: { beginWord: cold, endWord: warm, wordList: { file: words/four-letters.txt } }
  expected: 5

- name: head-to-tail
  input: { beginWord: head, endWord: tail, wordList: { file: words/four-letters.txt } }
  expected: 6

- name: four-to-five
  input: { beginWord: four, endWord: five, wordList: { file: words/four-letters.txt } }
  expected: 8

- name: ugly-to-cute
  input: { beginWord: ugly, endWord: cute, wordList: { file: words/four-letters.txt } }
  expected: 0

- name: wheat-to-bread
  input: { beginWord: wheat, endWord: bread, wordList: { file: words/five-letters.txt } }
  expected: 7

- name: tears-to-smile
  input: { beginWord: tears, endWord: smile, wordList: { file: words/five-letters.txt } }
  expected: 7

- name: sleep-to-dream
  input: { beginWord: sleep, endWord: dream, wordList: { file: words/five-letters.txt } }
  expected: 7

- name: false-to-truth
  input: { beginWord: false, endWord: truth, wordList: { file: words/five-letters.txt } }
  expected: 0
