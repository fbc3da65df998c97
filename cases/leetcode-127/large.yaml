- name: long-snake
  generate: { generator: snake, seed: 7, size: 5000 }
  expected: 5001
