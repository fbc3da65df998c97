note: "This case guards: 1 as the answer to a short input. The expected answer is from one_pass.rs."
answered_by: ["one_pass.rs"]
input:
  root: [7, null, 8]
expected: 1
