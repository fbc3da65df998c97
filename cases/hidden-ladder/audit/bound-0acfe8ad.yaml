note: "This case guards: L = 5; \"z\" in begin; \"z\" in end."
input:
  begin: xzzza
  end: zaaza
  words: []
