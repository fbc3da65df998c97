- name: long-path
  generate: { generator: long_path, seed: 7, size: 200000 }
  expected: "20038899925284"
