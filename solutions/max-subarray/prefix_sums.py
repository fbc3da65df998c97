"""Prefix sums: a run's sum is one prefix sum less an earlier one, so keep the lowest.

Time O(N), space O(N).
"""

from itertools import accumulate


def max_subarray(items: list[int]) -> int:
    best = items[0]
    lowest_prefix = 0
    for prefix in accumulate(items):
        best = max(best, prefix - lowest_prefix)
        lowest_prefix = min(lowest_prefix, prefix)
    return best


def main() -> None:
    for _ in range(int(input())):
        input()
        print(max_subarray([int(token) for token in input().split()]))


if __name__ == "__main__":
    main()
