note: "This case guards: every u = N. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 12
  edges: [[12, 1, 1], [12, 2, 2], [12, 3, 3], [12, 8, 8], [12, 5, 5], [12, 6, 6], [12, 7,
      7], [12, 9, 9], [12, 10, 10]]
expected: |
  1
