note: "This case guards: a negative number as the answer to a tiny input. The expected answer is from bfs.rs."
answered_by: ["bfs.rs"]
input:
  grid: ["S.##...#.E"]
expected: -1
