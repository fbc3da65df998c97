# Sized so that the quadratic searches need about three times the time limit or more, and the
# others a third of it or less.

- name: long-snake
  generate: { generator: snake, seed: 7, size: 65000 }
  expected: 65002

- name: dense-cube
  generate: { generator: dense_cube, seed: 11, size: 60000 }
  expected: 10

- name: unreachable-end
  generate: { generator: unreachable_end, seed: 13, size: 70000 }
  expected: 0
