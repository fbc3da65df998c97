note: "This case guards: every a[i] = -1,000,000,000. The expected answer is from linear.rs."
answered_by: ["linear.rs"]
input:
  - a: [-8, -8]
  - a: [656813344, 431287461]
  - a: [-1000000000, -1000000000, -1000000000]
expected: |
  -8
  1088100805
  -1000000000
