note: "This case guards: a number from 2 to 2^31-1 as the answer to a long input. The expected answer is from one_pass.rs."
answered_by: ["one_pass.rs"]
input:
  root: [5, 5, 4, 3, 5, 7, 9, 1, 6, 1, 8, 0, 9, 4, 0, null, 2, 6, 4, 6, 1, 9, 8, 6, 6, 2,
      0, 3, 4, 6, 0, 2, 8, 1, 4, 0, 7, null, null, null, null, 7, null, 9, null, null, null,
      7, 0, 1, 1, 6, 3, 0, 7, 8, 0, 6, 8, 6, 9, 0, 2, 1, null, null, null, 2, 0, 0, null,
      null, null, 6, null, null, null, null, null, 8, 4, null, 1, null, null, 2, 2, null,
      6, null, null, 9, 4, 6, 5, 9, 2, null, null, 5, 6, null, null, 5, null, 1, 7, null,
      null, 6, 2, null, null, 6, 9, null, 7, null, null, null, null, 4, 9, null, 3, 3, 8,
      null, null, 5, null, 6, null, 0, 1, 7, 3, 6, 8, null, 6, 1, null, 3, null, 3, 4, null,
      null, 0, null, null, null, null, null, 0, 1, null, null, 8, null, null, null, null,
      null, 8, null, null, null, null, 0, null, null, 1, 3, null, null, null, null, 6, 0,
      4, null, 3, null, null, 7, null, null, 9, 1, null, 5, 0, null, null, null, null, 0,
      0, null, 5, 0, 1, null, null, null, null, null, null, null, 5, null, 6, 5, null, null,
      null, null, 6, null, null, null, null, 6, 8, 0, null, 1, null, null, null, null, null,
      null, null, null, null, 8, null, null, null, null, 8, null, null, null, null, null,
      null, null, null, null, 3, 9, null, null, null, 3, null, 0, null, null, null, null,
      3, null, null, 2, null, null, null, null, 2]
expected: 23
