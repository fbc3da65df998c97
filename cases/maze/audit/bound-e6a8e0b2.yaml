note: "This case guards: 1 as the answer to a short input. The expected answer is from bfs.rs."
answered_by: ["bfs.rs"]
input:
  grid: ["###.#", ".#.##", "#..#.", "##...", "..#.#", "#....", ".SE.."]
expected: 1
