# For each of T arrays, print the largest sum of a run of one or more neighbouring items.
title: Maximum Subarray
sizes: { N: 1..200000 }
input:
  a: { type: list, length: N, of: { type: int, range: -1000000000..1000000000 } }
stdin: |
  {N}
  {a}
tests: { count: 1..10000, sum: { N: 200000 } }
limits: { time: 1s }
reference: linear.rs
expect:
  cubic.rs: TLE
  quadratic.rs: TLE
  wrong/*: WA
