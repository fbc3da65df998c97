note: "This case guards: every v = 1; every w = 1; 1 as the answer to a short input. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 8
  edges: [[2, 1, 1], [3, 1, 1], [4, 1, 1], [5, 1, 1], [6, 1, 1], [7, 1, 1], [8, 1, 1]]
expected: |
  1
