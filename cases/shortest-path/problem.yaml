# In an undirected graph with weighted edges, print the length of the shortest path from
# vertex 1 to vertex N, or -1 if there is none.
title: Shortest Path
sizes: { N: 1..100000, M: 0..200000 }
input:
  edges:
    type: list
    length: M
    of:
      type: tuple
      of: [&vertex { type: int, range: 1..N }, *vertex, { type: int, range: 1..1000000000 }]
    graph: [simple]
stdin: |
  {N} {M}
  {edges}
reference: dijkstra.rs
expect:
  bellman_ford.rs: TLE
  wrong/*: WA
