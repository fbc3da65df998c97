# A search from one end floods the dictionary on these.

- name: sleep-to-dream
  input: { beginWord: sleep, endWord: dream, wordList: { file: ../word-ladder/words/five-letters.txt } }
  expected: 7

- name: cute-to-ugly
  input: { beginWord: cute, endWord: ugly, wordList: { file: ../word-ladder/words/four-letters.txt } }
  expected: 0
