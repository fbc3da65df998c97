# Sized so that the quadratic searches need over three times the time limit, and the others
# under a third of it.

- name: long-snake
  generate: { generator: snake, seed: 7, size: 70000 }
  expected: 70002

- name: dense-cube
  generate: { generator: dense_cube, seed: 11, size: 60000 }
  expected: 10

- name: unreachable-end
  generate: { generator: unreachable_end, seed: 13, size: 80000 }
  expected: 0
