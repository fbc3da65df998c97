- { name: one-node, input: "root = [5]", output: 0 }
- { name: through-the-root, input: "root = [1,2,3,4,5]", output: 3 }
- name: below-the-root
  note: The longest path turns at the root's only child.
  input: "root = [1,2,null,3,4,5,null,null,6]"
  output: 4
