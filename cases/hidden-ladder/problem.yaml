# Word Ladder with a hidden dictionary. The solution reads `begin end budget`, and may then print:
#   ? word   for a word that it has been told of. The reply is a count, and that many neighbours.
#   ! steps  the number of words in the shortest ladder, or 0 if there is none.
# It may ask at most `budget` questions. Both ends count as words of the dictionary.
title: Hidden Ladder
format: |
  L N
  begin:string end:string
  words = N lines: word:string
constraints: |
  1 <= L <= 5
  0 <= N <= 5000
  len(begin) == L
  len(end) == L
  len(word) == L
  begin in "a-z"
  end in "a-z"
  word in "a-z"
interactor: { program: interactor.rs, protocol: icpc }
expect:
  wrong/*: WA
