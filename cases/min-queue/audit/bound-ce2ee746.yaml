note: "This case guards: every value = 1,000,000,000. The expected answer is from scan.rs."
answered_by: ["scan.rs"]
input:
  calls: [[push, 1000000000], [least], [pop], [push, 1000000000], [push, 1000000000]]
expected: [null, null, 1000000000, 1000000000, null, null]
