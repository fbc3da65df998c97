"""Wrong: starts a new run after any negative item, though a dip can be worth it."""


def max_subarray(items: list[int]) -> int:
    best = items[0]
    run = 0
    for item in items:
        run += item
        best = max(best, run)
        if item < 0:
            run = 0
    return best


def main() -> None:
    for _ in range(int(input())):
        input()
        print(max_subarray([int(token) for token in input().split()]))


if __name__ == "__main__":
    main()
