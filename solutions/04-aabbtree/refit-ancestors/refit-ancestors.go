package refitancestors

import "example.com/broadphase/reference/aabbtree"

// Refit is a bottom-up refit: it recomputes the box of leaf and of its ancestors, and stops at the
// first unchanged box.
func Refit(t *aabbtree.Tree, leaf int32) {
	objects := t.Block(leaf).List()
	box := t.Boxes[objects[0]]
	for _, i := range objects {
		box = box.Union(t.Boxes[i])
	}
	for node := &t.Nodes[leaf]; node.Box != box; {
		node.Box = box
		if node.Parent == aabbtree.None {
			return
		}
		node = &t.Nodes[node.Parent]
		box = t.Nodes[node.Child].Box.Union(t.Nodes[node.Child+1].Box)
	}
}
