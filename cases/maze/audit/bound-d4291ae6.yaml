note: "This case guards: 1 as the answer to a long input. The expected answer is from bfs.rs."
answered_by: ["bfs.rs"]
input:
  grid: ["....", "#.#.", ".###", "####", "####", ".##.", "####", "##.S", "#.#E", "#..#", "..#.",
      "##.#"]
expected: 1
