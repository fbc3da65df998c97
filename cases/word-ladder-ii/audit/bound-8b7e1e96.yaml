note: "This case guards: L = 5; only \"a\" in endWord. The expected answer is from parent_lists.rs."
answered_by: ["parent_lists.rs"]
input:
  beginWord: kkkkk
  endWord: aaaaa
  wordList: [wwwww, ccccc, aaaaa, zzzzz, kkkkk, gggga, ttttt]
expected: []
