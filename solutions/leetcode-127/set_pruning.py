"""Set pruning: try each replacement against a set, and remove a word as it is queued.

Improves on `pairwise_diff.py` by making a word's neighbours, not searching for them.
Time O(26·N·L²), space O(N·L).
"""

from collections import deque
from string import ascii_lowercase

from ladder import trace


class Solution:
    def ladderLength(self, beginWord: str, endWord: str, wordList: list[str]) -> int:
        trace.start(beginWord)
        unvisited = set(wordList) - {beginWord}
        if endWord not in unvisited:
            return 0
        queue = deque([(beginWord, 1)])
        while queue:
            word, length = queue.popleft()
            trace.expand(word)
            for position, original in enumerate(word):
                prefix, suffix = word[:position], word[position + 1 :]
                for letter in ascii_lowercase.replace(original, ""):
                    trace.candidate()
                    candidate = prefix + letter + suffix
                    if candidate == endWord:
                        trace.found(word, candidate)
                        return length + 1
                    if candidate in unvisited:
                        trace.discover(candidate, word)
                        unvisited.remove(candidate)
                        queue.append((candidate, length + 1))
        return 0
