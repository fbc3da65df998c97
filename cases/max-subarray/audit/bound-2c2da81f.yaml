note: "This case guards: 1 in its answer. The expected answer is from linear.rs."
answered_by: ["linear.rs"]
input:
  a: [1, -4782970]
expected: |
  1
