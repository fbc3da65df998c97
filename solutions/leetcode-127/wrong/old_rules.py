"""Wrong: follows the old rules, under which the end word need not be in the list."""

from collections import deque
from string import ascii_lowercase


class Solution:
    def ladderLength(self, beginWord: str, endWord: str, wordList: list[str]) -> int:
        unvisited = set(wordList) - {beginWord}
        queue = deque([(beginWord, 1)])
        while queue:
            word, length = queue.popleft()
            for position, original in enumerate(word):
                prefix, suffix = word[:position], word[position + 1 :]
                for letter in ascii_lowercase.replace(original, ""):
                    candidate = prefix + letter + suffix
                    if candidate == endWord:
                        return length + 1
                    if candidate in unvisited:
                        unvisited.remove(candidate)
                        queue.append((candidate, length + 1))
        return 0
