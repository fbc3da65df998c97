# In a grid of walls (#) and floor (.), count the fewest steps from S to E, or return -1 if there
# is no way. A step goes up, down, left or right.
title: Maze
signature: "fewestSteps(grid: string[]) -> int"
constraints: |
  n == len(grid)
  1 <= n <= 200
  2 <= m <= 200
  len(grid[i]) == m
  grid[i] in ".#SE"
  count(grid, "S") == 1
  count(grid, "E") == 1
reference: bfs.rs
explain: basic/rooms
expect:
  wrong/*: WA
