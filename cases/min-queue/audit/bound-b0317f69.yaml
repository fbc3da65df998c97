note: "This case guards: calls = 1. The expected answer is from scan.rs."
answered_by: ["scan.rs"]
input:
  calls: [[push, 97177145]]
expected: [null, null]
