# An assignment: solve Word Ladder, under LeetCode's rules, by searching from both ends.
# Hand out solutions/both-ends/starter.py, which is right but searches from one end.
title: Search from both ends
signature: "ladderLength(beginWord: string, endWord: string, wordList: string[]) -> int"
constraints: |
  L == len(beginWord) == len(endWord) == len(wordList[i])
  1 <= L <= 10
  1 <= len(wordList) <= 5000
  beginWord, endWord, wordList in "a-z"
  wordList is distinct
  beginWord != endWord
reference: model.py
explain: basic/head-to-tail
groups:
  right: { cases: [basic/*, audit/*, large/*], points: 60 }
  quick: { cases: [large/*], points: 40, needs: right, within: { times: 10, of: [model.py] } }
secret: [large/*]
