# Count the edges on the longest path between any two nodes of a binary tree.
title: Tree Diameter
signature: "diameter(root: TreeNode) -> int"
constraints: |
  1 <= root.size <= 3000
  0 <= Node.val <= 9
reference: one_pass.rs
expect:
  wrong/*: WA
