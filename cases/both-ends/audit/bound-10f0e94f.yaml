note: "This case guards: L = 1; wordList.length = 1; \"z\" in beginWord; 0 as the answer to a tiny input. The expected answer is from model.py."
answered_by: ["model.py"]
input:
  beginWord: z
  endWord: c
  wordList: [d]
expected: 0
