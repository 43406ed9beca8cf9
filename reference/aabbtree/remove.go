package aabbtree

import (
	"fmt"
	"slices"

	"example.com/broadphase/reference/broad"
)

// Remove deletes the object index (Notes X9). The object-to-leaf map locates its
// leaf without a descent, so only the refit costs O(d). It never rotates, and
// never merges underfull leaves.
func (t *Tree) Remove(index int) error {
	if err := t.checkObjectExists(index); err != nil {
		return err
	}
	t.remove(int32(index))
	return nil
}

func (t *Tree) checkObjectExists(index int) error {
	if !t.Has(index) {
		return fmt.Errorf("%w: %d", broad.ErrUnknownID, index)
	}
	return nil
}

// remove deletes the object index from its leaf, and detaches the leaf if that was
// its only object.
func (t *Tree) remove(index int32) {
	leaf := t.LeafOf[index]
	t.LeafOf[index] = None
	objects := t.Block(leaf)
	switch {
	case objects.Count > 1: // swap-and-pop within the block
		position := slices.Index(objects.List(), index)
		objects.Count--
		objects.Index[position] = objects.Index[objects.Count]
		t.reportStep(Removed, leaf, index)
		t.Refit(leaf)
	case leaf == Root:
		t.clearPools()
	default:
		t.Detach(leaf)
	}
}

// fixupIndex changes the object index from to the lower, unused index to. It is
// PhysX's fixupTreeIndices, for a caller that keeps its array dense. It costs
// O(1).
func (t *Tree) fixupIndex(from, to int32) {
	leaf := t.LeafOf[from]
	objects := t.Block(leaf).List()
	objects[slices.Index(objects, from)] = to
	t.Boxes[to] = t.Boxes[from]
	t.LeafOf[to] = leaf
	t.LeafOf[from] = None
}
