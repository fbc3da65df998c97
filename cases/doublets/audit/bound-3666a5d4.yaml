note: "This case guards: \"z\" in beginWord; \"z\" in word. The expected answer is from set_pruning.rs."
answered_by: ["set_pruning.rs"]
input:
  beginWord: txz
  endWord: aiz
  wordList: [zxz]
expected: |
  0
