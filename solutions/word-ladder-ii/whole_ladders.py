"""Whole ladders: extend every ladder by one word a round, until some reach the end.

It also builds the ladders that lead nowhere, which can be exponentially many.
"""


class Solution:
    def findLadders(self, beginWord: str, endWord: str, wordList: list[str]) -> list[list[str]]:
        unvisited = set(wordList) - {beginWord}
        ladders = [[beginWord]]
        while ladders and endWord in unvisited:
            ladders = [
                [*ladder, word]
                for ladder in ladders
                for word in unvisited
                if one_letter_apart(ladder[-1], word)
            ]
            # Words leave only after the round, since several ladders may share one.
            unvisited -= {ladder[-1] for ladder in ladders}
        return [ladder for ladder in ladders if ladder[-1] == endWord]


def one_letter_apart(first: str, second: str) -> bool:
    return sum(left != right for left, right in zip(first, second, strict=True)) == 1
