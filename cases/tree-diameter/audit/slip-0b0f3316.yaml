note: "This case guards: the wrong variable at one_pass.rs:16; root.val = 0; every root.val = 0. The expected answer is from one_pass.rs."
answered_by: ["one_pass.rs"]
input:
  root: [0, null, 0, 0, 0, null, 0, null, 0]
expected: 4
