note: "This case guards: only \"a\" in begin; only \"a\" in end; only \"a\" in word."
input:
  begin: aaa
  end: aaa
  words: [aaa]
