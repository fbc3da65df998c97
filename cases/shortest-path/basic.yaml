- name: example
  input:
    N: 5
    edges: [[1, 2, 2], [2, 5, 5], [2, 3, 4], [1, 4, 1], [4, 3, 3], [3, 5, 1]]
  expected: "5"

- name: one-vertex
  input:
    N: 1
    edges: []
  expected: "0"

- name: no-edges
  input:
    N: 2
    edges: []
  expected: "-1"

- name: two-components
  input:
    N: 4
    edges: [[1, 2, 1], [3, 4, 1]]
  expected: "-1"

- name: edges-written-backwards
  input:
    N: 3
    edges: [[3, 2, 4], [2, 1, 5]]
  expected: "9"

- name: more-edges-but-shorter
  input:
    N: 3
    edges: [[1, 3, 10], [1, 2, 1], [2, 3, 1]]
  expected: "2"

- name: beyond-32-bits
  input:
    N: 4
    edges: [[1, 2, 1000000000], [2, 3, 1000000000], [3, 4, 1000000000]]
  expected: "3000000000"
