# In an undirected graph with weighted edges, print the length of the shortest path from
# vertex 1 to vertex N, or -1 if there is none.
title: Shortest Path
format: |
  N M
  edges = M lines: u v w
constraints: |
  1 <= N <= 10^5
  0 <= M <= 2*10^5
  1 <= u, v <= N
  1 <= w <= 10^9
  edges is simple
reference: dijkstra.rs
expect:
  bellman_ford.rs: TLE
  wrong/*: WA
