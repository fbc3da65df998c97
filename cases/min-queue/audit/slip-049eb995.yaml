note: "This case guards: a wrong comparison at candidates.rs:28; a negative number in its answer; 0 in its answer. The expected answer is from scan.rs."
answered_by: ["scan.rs"]
input:
  calls: [[push, 0], [push, -1], [pop], [least]]
expected: [null, null, null, 0, -1]
