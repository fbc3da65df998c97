# A first-in, first-out queue that can also give its least item.
title: Minimum Queue
class: MinQueue()
methods:
  - "push(value: int) -> void"
  - "pop() -> int"
  - "least() -> int"
constraints: |
  1 <= calls <= 3000
  -10^9 <= value <= 10^9
  before pop, least: count(push) > count(pop)
reference: scan.rs
expect:
  wrong/*: WA
