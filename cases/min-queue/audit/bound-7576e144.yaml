note: "This case guards: value = -1,000,000,000; value = 1,000,000,000. The expected answer is from scan.rs."
answered_by: ["scan.rs"]
input:
  calls: [[push, -793374630], [pop], [push, 930206230], [push, -1000000000], [push, 1000000000],
      [pop], [least]]
expected: [null, null, -793374630, null, null, null, 930206230, -1000000000]
