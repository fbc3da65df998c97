- name: as-leetcode-writes-it
  input: |
    ["MinQueue", "push", "push", "least", "pop", "least"]
    [[], [3], [8], [], [], []]
  output: [null, null, null, 3, 3, 8]
- name: equal-items
  input: { calls: [[push, 2], [push, 2], [push, 5], [pop], [least]] }
  output: [null, null, null, null, 2, 2]
