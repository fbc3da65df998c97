# A start: print the sum of n numbers. Describe your own input here, and stress can generate it.
format: |
  n
  a[n]
constraints: |
  1 <= n <= 2*10^5
  -10^9 <= a[i] <= 10^9
check: tokens
limits: { time: 2s, memory: 256MiB }
