- name: long-climb
  generate: { generator: long_climb, seed: 7, size: 200000 }
  expected: "19836402118872"
