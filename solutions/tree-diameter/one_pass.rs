//! One pass: each subtree gives its height and its diameter together.
//!
//! Time O(N), space O(height).

type Tree = Option<Rc<RefCell<TreeNode>>>;

pub fn diameter(root: Tree) -> i32 {
    height_and_diameter(&root).1
}

fn height_and_diameter(tree: &Tree) -> (i32, i32) {
    let Some(node) = tree else { return (0, 0) };
    let (left, in_left) = height_and_diameter(&node.borrow().left);
    let (right, in_right) = height_and_diameter(&node.borrow().right);
    let turning_here = left + right;
    (1 + left.max(right), turning_here.max(in_left).max(in_right))
}
