package aabbtree

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// Update sets the box of the object index by reinsertion: a removal, then an
// insertion (Notes X9). It costs O(d).
func (t *Tree) Update(index int, box geom.AABB) error {
	if err := t.checkMove(index, box); err != nil {
		return err
	}
	t.updateObject(int32(index), box)
	return nil
}

// UpdateFast is an update by refit: if box overlaps the current box of the
// object's leaf, the object stays in that leaf, which is refitted. Otherwise it is
// [Tree.Update] (Notes X9).
//
// The refit keeps a leaf's box equal to the union of its objects. So an object that
// moves by less than its own size per update is never reinserted, however far it
// travels, and the tree's quality degrades (X-E5).
func (t *Tree) UpdateFast(index int, box geom.AABB) error {
	if err := t.checkMove(index, box); err != nil {
		return err
	}
	if !t.stay(int32(index), box) {
		t.updateObject(int32(index), box)
	}
	return nil
}

func (t *Tree) checkMove(index int, box geom.AABB) error {
	if err := t.checkObjectExists(index); err != nil {
		return err
	}
	return box.Check()
}

func (t *Tree) updateObject(index int32, box geom.AABB) {
	t.remove(index)
	t.Boxes[index] = box
	t.insert(index)
}

// stay is the refit path of an update: if box overlaps the leaf of the object
// index, it stores box, refits the leaf and returns true.
func (t *Tree) stay(index int32, box geom.AABB) bool {
	leaf := t.LeafOf[index]
	if !geom.Overlap(box, t.Nodes[leaf].Box) {
		return false
	}
	t.Boxes[index] = box
	t.Refit(leaf)
	return true
}

// ShiftOrigin translates every box by −origin. Floating-point rounding is
// monotonic, so each node's box remains the exact union. It costs O(n).
func (t *Tree) ShiftOrigin(origin geom.Vec3) error {
	if t.Empty() {
		return nil
	}
	shift := origin.Scale(-1)
	if err := t.Nodes[Root].Box.Translate(shift).Check(); err != nil {
		return fmt.Errorf("origin %v: %w", origin, err)
	}
	for i := range t.Boxes {
		t.Boxes[i] = t.Boxes[i].Translate(shift)
	}
	for n := range t.Nodes {
		t.Nodes[n].Box = t.Nodes[n].Box.Translate(shift)
	}
	return nil
}
