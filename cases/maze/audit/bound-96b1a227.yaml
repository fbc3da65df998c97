note: "This case guards: a number from 2 to 2^31-1 as the answer to a tiny input. The expected answer is from bfs.rs."
answered_by: ["bfs.rs"]
input:
  grid: ["...", "S.E"]
expected: 2
