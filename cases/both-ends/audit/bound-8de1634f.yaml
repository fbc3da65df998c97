note: "This case guards: only \"a\" in endWord. The expected answer is from model.py."
answered_by: ["model.py"]
input:
  beginWord: hhaqhh
  endWord: aaaaaa
  wordList: [aaaaaa, haqhhh, huqhhh, hauhhh, huahhh]
expected: 0
