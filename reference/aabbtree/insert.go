package aabbtree

import (
	"fmt"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// Insert adds an object by incremental insertion, under an index that is not in
// use (Notes X9). It costs O(d). The arrays grow to the largest index, so keep
// indices small.
func (t *Tree) Insert(index int, box geom.AABB) error {
	if err := t.Admit(index, box); err != nil {
		return err
	}
	t.insert(int32(index))
	return nil
}

// Admit validates index and box, and stores box in the bounds array. The
// object can then be passed to [Tree.AddToLeaf].
func (t *Tree) Admit(index int, box geom.AABB) error {
	if err := checkIndex(index); err != nil {
		return err
	}
	if t.Has(index) {
		return fmt.Errorf("%w: %d", broad.ErrRepeatedID, index)
	}
	if err := box.Check(); err != nil {
		return err
	}
	for len(t.Boxes) <= index {
		t.Boxes = append(t.Boxes, geom.AABB{})
		t.LeafOf = append(t.LeafOf, None)
	}
	t.Boxes[index] = box
	return nil
}

// insert descends to a leaf, adds the object, and rotates if necessary. Balance is
// tested during the descent, so it uses the volumes before the insertion.
func (t *Tree) insert(index int32) {
	if t.Empty() {
		t.MakeLeaf(t.NewPair(None), Indices{Count: 1, Index: [LeafSize]int32{index}})
		t.reportStep(Added, Root, index)
		return
	}
	leaf, larger := t.Descend(Root, t.Boxes[index], true)
	t.AddToLeaf(leaf, index)
	if larger != None {
		t.RotateTree(larger, true)
	}
}

// AddToLeaf adds the object index to leaf, splits a full leaf, and refits.
func (t *Tree) AddToLeaf(leaf, index int32) {
	if objects := t.Block(leaf); objects.Count < LeafSize {
		objects.Add(index)
		t.LeafOf[index] = leaf
		t.reportStep(Added, leaf, index)
	} else {
		upper, lower := SplitLeaf(t.Boxes, *objects, index)
		t.Fork(leaf, upper, lower)
		t.reportStep(Split, leaf, index)
	}
	t.Refit(leaf)
}

// SplitLeaf is a midpoint split: it distributes the objects of full and newIndex
// between child 0, upper, and child 1, lower. The split plane bisects the longest
// axis of the union of all their boxes; a centre on the plane is assigned to lower. If
// all objects of full are on one side, newIndex is assigned to the other, regardless of its
// position, so that neither leaf is empty.
func SplitLeaf(boxes []geom.AABB, full Indices, newIndex int32) (upper, lower Indices) {
	union := computeBounds(boxes, full.List()).Union(boxes[newIndex])
	axis := findMaxAxis([3]float64{union.Extent(geom.X), union.Extent(geom.Y), union.Extent(geom.Z)})
	isAbove := func(index int32) bool {
		return computeDoubledCentre(&boxes[index], axis) > computeDoubledCentre(&union, axis)
	}
	for _, index := range full.List() {
		if isAbove(index) {
			upper.Add(index)
		} else {
			lower.Add(index)
		}
	}
	if upper.Count == 0 || (lower.Count > 0 && isAbove(newIndex)) {
		upper.Add(newIndex)
	} else {
		lower.Add(newIndex)
	}
	return upper, lower
}
