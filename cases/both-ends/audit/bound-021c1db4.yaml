note: "This case guards: \"z\" in endWord; a number from 2 to 2^31-1 as the answer to a tiny input. The expected answer is from model.py."
answered_by: ["model.py"]
input:
  beginWord: a
  endWord: z
  wordList: [z]
expected: 2
