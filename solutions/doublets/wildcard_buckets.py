"""Wildcard buckets: file each word under patterns such as `h*t` to find its neighbours.

The search runs from the end, so the links from each word run in the order to print.
Time O(N·L²), space O(N·L²).
"""

import sys
from collections import defaultdict, deque


def patterns(word: str) -> list[str]:
    return [f"{word[:blank]}*{word[blank + 1 :]}" for blank in range(len(word))]


def shortest_ladder(begin: str, end: str, words: list[str]) -> list[str]:
    buckets = defaultdict(list)
    for word in [begin, *words]:
        for pattern in patterns(word):
            buckets[pattern].append(word)

    towards_end = {end: end}
    queue = deque([end])
    while queue:
        word = queue.popleft()
        for pattern in patterns(word):
            for neighbour in buckets.pop(pattern, []):
                if neighbour not in towards_end:
                    towards_end[neighbour] = word
                    queue.append(neighbour)

    if begin not in towards_end:
        return []
    ladder = [begin]
    while ladder[-1] != end:
        ladder.append(towards_end[ladder[-1]])
    return ladder


def main() -> None:
    begin, end, _count, *words = sys.stdin.read().split()
    ladder = shortest_ladder(begin, end, words)
    print(len(ladder))
    print(*ladder)


if __name__ == "__main__":
    main()
