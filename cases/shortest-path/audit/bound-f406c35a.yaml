note: "This case guards: 1 as the answer to a long input. The expected answer is from dijkstra.rs."
answered_by: ["dijkstra.rs"]
input:
  N: 5
  edges: [[2, 1, 801763031], [2, 4, 1], [5, 3, 21724372], [3, 4, 586353173], [3, 2, 1], [2,
      5, 40495328], [1, 3, 2], [1, 5, 1]]
expected: |
  1
