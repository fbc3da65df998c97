note: "This case guards: 1 in its answer. The expected answer is from scan.rs."
answered_by: ["scan.rs"]
input:
  calls: [[push, 1], [least]]
expected: [null, null, 1]
