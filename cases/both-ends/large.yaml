# A search from one end floods the dictionary on these. They are secret, and students see only their names.

- name: far-apart
  input: { beginWord: sleep, endWord: dream, wordList: { file: ../word-ladder/words/five-letters.txt } }
  expected: 7

- name: narrow-end
  input: { beginWord: cute, endWord: ugly, wordList: { file: ../word-ladder/words/four-letters.txt } }
  expected: 0
