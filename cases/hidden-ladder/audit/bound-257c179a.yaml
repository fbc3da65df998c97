note: "This case guards: L = 1."
input:
  begin: "y"
  end: t
  words: [p, r, "y", t]
