"""From both ends: grow the smaller of two frontiers until they touch.

Improves on `starter.py` by expanding two small balls of words in place of one large one.
"""

from collections.abc import Iterator
from string import ascii_lowercase

from ladder import trace


def spellings(word: str) -> Iterator[str]:
    for position, original in enumerate(word):
        for letter in ascii_lowercase.replace(original, ""):
            trace.candidate()
            yield word[:position] + letter + word[position + 1 :]


class Solution:
    def ladderLength(self, beginWord: str, endWord: str, wordList: list[str]) -> int:
        trace.start(beginWord)
        if endWord not in wordList:
            return 0
        trace.start(endWord)
        unvisited = set(wordList) - {beginWord, endWord}
        frontier, far, length = [beginWord], [endWord], 1
        while frontier and far:
            if len(frontier) > len(far):
                frontier, far = far, frontier
            grown, targets = [], set(far)
            for word in frontier:
                trace.expand(word)
                for other in spellings(word):
                    if other in targets:
                        trace.found(word, other)
                        return length + 1
                    if other in unvisited:
                        trace.discover(other, word)
                        unvisited.remove(other)
                        grown.append(other)
            frontier, length = grown, length + 1
        return 0
