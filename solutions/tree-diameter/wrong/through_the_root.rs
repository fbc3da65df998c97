//! This is wrong on purpose: it takes the longest path to pass through the root.

type Tree = Option<Rc<RefCell<TreeNode>>>;

pub fn diameter(root: Tree) -> i32 {
    root.map_or(0, |node| {
        height(&node.borrow().left) + height(&node.borrow().right)
    })
}

fn height(tree: &Tree) -> i32 {
    tree.as_ref().map_or(0, |node| {
        let node = node.borrow();
        1 + height(&node.left).max(height(&node.right))
    })
}
