package removeobject

import (
	"slices"

	"example.com/broadphase/reference/aabbtree"
)

// Remove deletes the object index from its leaf by swap-and-pop, and removes the leaf if that was its
// only object.
func Remove(t *aabbtree.Tree, index int32) {
	leaf := t.LeafOf[index]
	t.LeafOf[index] = aabbtree.None
	switch block := t.Block(leaf); {
	case block.Count > 1:
		position := slices.Index(block.List(), index)
		block.Count--
		block.Index[position] = block.Index[block.Count]
		t.Refit(leaf)
	case leaf == aabbtree.Root:
		t.Release()
	default:
		t.Detach(leaf)
	}
}
