// Height at each node: measure both subtrees afresh for every node at which a path may turn.
//
// Time O(N * height), so `ladder scale tree-diameter --generator path` shows it to be quadratic.

class Solution {
    int height(TreeNode* node) { return node ? 1 + max(height(node->left), height(node->right)) : 0; }

public:
    int diameter(TreeNode* root) {
        if (!root) return 0;
        return max({height(root->left) + height(root->right), diameter(root->left), diameter(root->right)});
    }
};
