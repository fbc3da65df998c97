# The word list comes from SCOWL: see ../word-ladder/words/LICENSE.txt.

- name: cold-to-warm
  input: { begin: cold, end: warm, words: { file: ../word-ladder/words/four-letters.txt } }

- name: head-to-tail
  input: { begin: head, end: tail, words: { file: ../word-ladder/words/four-letters.txt } }

- name: cute-to-ugly
  input: { begin: cute, end: ugly, words: { file: ../word-ladder/words/four-letters.txt } }
