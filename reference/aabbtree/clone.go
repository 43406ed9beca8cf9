package aabbtree

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

// Build returns a dynamic BVH over a copy of boxes: top-down construction, then
// [Tree.Clone] (Notes X4, X5). If boxes is empty, so is the tree.
func Build(boxes []geom.AABB) (*Tree, error) {
	t := NewTree()
	if len(boxes) == 0 {
		return t, nil
	}
	var s Static
	if err := s.Build(boxes); err != nil {
		return nil, err
	}
	t.Clone(&s)
	return t, nil
}

// Clone replaces the tree by a dynamic copy of the static BVH s, which must have
// been built, and fills the object-to-leaf map (Notes X5). It costs O(n).
//
// The pools are preallocated for the worst case, one object per leaf, so that no
// later update allocates.
func (t *Tree) Clone(s *Static) {
	n := len(s.Boxes)
	t.Nodes = reserveCapacity(t.Nodes, 2*n)
	t.freePairs = reserveCapacity(t.freePairs, n)
	t.Blocks = reserveCapacity(t.Blocks, n)
	t.freeBlocks = reserveCapacity(t.freeBlocks, n)
	t.Boxes = append(t.Boxes[:0], s.Boxes...)
	t.LeafOf = reserveCapacity(t.LeafOf, n)[:n]
	t.cloneSubtree(s, Root, t.NewPair(None))
}

func (t *Tree) cloneSubtree(s *Static, from, to int32) {
	source := &s.Nodes[from]
	if source.Child == None {
		objects := Indices{Count: source.Count}
		copy(objects.Index[:], s.Run(from))
		t.MakeLeaf(to, objects)
		return
	}
	child := t.NewPair(to)
	t.Nodes[to].Box = source.Box
	t.Nodes[to].Child = child
	t.cloneSubtree(s, source.Child, child)
	t.cloneSubtree(s, source.Child+1, child+1)
}

// Copy returns a deep copy of t, with zero operation counts and no observer. It
// costs O(n).
func (t *Tree) Copy() *Tree {
	return &Tree{
		Nodes: slices.Clone(t.Nodes), freePairs: slices.Clone(t.freePairs),
		Blocks: slices.Clone(t.Blocks), freeBlocks: slices.Clone(t.freeBlocks),
		Boxes: slices.Clone(t.Boxes), LeafOf: slices.Clone(t.LeafOf),
		Balance: t.Balance, Rotation: t.Rotation,
	}
}

// reserveCapacity returns s with length 0 and a capacity of at least n.
func reserveCapacity[T any](s []T, n int) []T { return slices.Grow(s[:0], n) }
