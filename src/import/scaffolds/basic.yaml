# Paste the statement's samples as text, or give values.
- name: sample
  input: |
    3
    1 2 3
  expected: |
    6
- name: values
  input: { a: [5, -7] }
  expected: -2
