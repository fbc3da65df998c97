note: "This case guards: every v = N. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 8
  edges: [[2, 8, 28], [3, 8, 28], [4, 8, 28], [5, 8, 28], [6, 8, 28], [7, 8, 28]]
expected: |
  -1
