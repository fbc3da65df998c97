# The interactor works out the right answer, so no case has one.

- name: example
  input: { begin: hit, end: cog, words: [hot, dot, dog, lot, log] }

- name: same-word
  input: { begin: hit, end: hit, words: [] }

- name: one-step
  input: { begin: hit, end: hot, words: [] }

- name: no-ladder
  input: { begin: hit, end: cog, words: [hot, dot] }
