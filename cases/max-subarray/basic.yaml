- name: example
  input: { a: [-2, 1, -3, 4, -1, 2, 1, -5, 4] }
  expected: "6"

- name: one-item
  input: { a: [7] }
  expected: "7"

- name: all-negative
  input: { a: [-3, -1, -2] }
  expected: "-1"

- name: zeros
  input: { a: [0, -1, 0] }
  expected: "0"

- name: across-a-dip
  input: { a: [5, -2, 5] }
  expected: "8"

- name: lowest-item
  input: { a: [-1000000000] }
  expected: "-1000000000"

- name: beyond-32-bits
  input: { a: [1000000000, 1000000000, 1000000000] }
  expected: "3000000000"

- name: several-tests
  input:
    - { a: [9, -20, 1] }
    - { a: [1, -20, 3] }
    - { a: [2] }
  expected: |
    9
    3
    2
