note: "This case guards: 1 as the answer to a tiny input. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 3
  edges: [[1, 2, 3], [1, 3, 1]]
expected: |
  1
