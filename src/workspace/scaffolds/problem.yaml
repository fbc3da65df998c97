# A start: print the sum of N numbers. Describe your own input here, and stress can generate it.
sizes: { N: 1..200000 }
input:
  a: { type: list, length: N, of: { type: int, range: -1000000000..1000000000 } }
stdin: |
  {N}
  {a}
check: tokens
limits: { time: 2s, memory: 256MiB }
