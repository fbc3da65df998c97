note: "This case guards: L = 10; only \"a\" in beginWord; only \"a\" in wordList[i]. The expected answer is from model.py."
answered_by: ["model.py"]
input:
  beginWord: aaaaaaaaaa
  endWord: oviznpofoe
  wordList: [aaaaaaaaaa]
expected: 0
