package detachleaf

import "example.com/broadphase/reference/aabbtree"

// Detach removes leaf and its objects from the tree, and copies its sibling over their parent.
func Detach(t *aabbtree.Tree, leaf int32) {
	for _, i := range t.Block(leaf).List() {
		t.LeafOf[i] = aabbtree.None
	}
	parent, remaining := t.Nodes[leaf].Parent, t.Nodes[aabbtree.Sibling(leaf)]
	t.FreeBlock(t.Nodes[leaf].Block)
	t.FreePair(leaf)

	remaining.Parent = t.Nodes[parent].Parent
	t.Nodes[parent] = remaining
	if remaining.IsLeaf() {
		for _, i := range t.Block(parent).List() {
			t.LeafOf[i] = parent
		}
	} else {
		t.Nodes[remaining.Child].Parent, t.Nodes[remaining.Child+1].Parent = parent, parent
	}
	t.Refit(remaining.Parent)
}
