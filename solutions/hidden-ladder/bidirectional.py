"""Bidirectional BFS: grow the smaller of the two frontiers by one level, until they touch."""


def neighbours(word: str) -> list[str]:
    # Without the flush the question would stay in a buffer, and both sides would wait.
    print("?", word, flush=True)
    return input().split()[1:]


def ladder_length(begin: str, end: str) -> int:
    if begin == end:
        return 1
    near, far = [begin], [end]
    seen = {begin, end}
    length = 2
    while near:
        following = []
        for word in near:
            for neighbour in neighbours(word):
                if neighbour in far:
                    return length
                if neighbour not in seen:
                    seen.add(neighbour)
                    following.append(neighbour)
        near, far = sorted([following, far], key=len)
        length += 1
    return 0


first, last, _budget = input().split()
print("!", ladder_length(first, last))
