note: "This case guards: every u = 1; a negative number as the answer to a short input. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 39
  edges: [[1, 29, 1], [1, 7, 3], [1, 4, 4], [1, 15, 6], [1, 16, 7], [1, 26, 8], [1, 20, 10],
      [1, 36, 11], [1, 9, 14]]
expected: |
  -1
