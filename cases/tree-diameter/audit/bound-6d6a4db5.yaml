note: "This case guards: root.val = 9; every root.val = 9. The expected answer is from one_pass.rs."
answered_by: ["one_pass.rs"]
input:
  root: [9, null, 9, null, 9, null, 9, 9, null, 9]
expected: 5
