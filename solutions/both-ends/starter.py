"""From one end: grow a frontier from the first word, a level at a time.

Your task: grow a second frontier from `endWord`, and always extend the smaller of the two.
Call `trace.start` for both ends, and `trace.found` where the frontiers touch.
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
        unvisited = set(wordList) - {beginWord}
        if endWord not in unvisited:
            return 0
        frontier, length = [beginWord], 1
        while frontier:
            grown = []
            for word in frontier:
                trace.expand(word)
                for other in spellings(word):
                    if other == endWord:
                        trace.found(word, other)
                        return length + 1
                    if other in unvisited:
                        trace.discover(other, word)
                        unvisited.remove(other)
                        grown.append(other)
            frontier, length = grown, length + 1
        return 0
