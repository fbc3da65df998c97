# For each of T arrays, print the largest sum of a run of one or more neighbouring items.
title: Maximum Subarray
format: |
  T tests:
    N
    a[N]
constraints: |
  1 <= T <= 10^4
  1 <= N <= 2*10^5
  sum(N) <= 2*10^5
  -10^9 <= a[i] <= 10^9
limits: { time: 1s }
reference: linear.rs
expect:
  cubic.rs: TLE
  quadratic.rs: TLE
  wrong/*: WA
