package engines

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// FatTree is a [broad.Phase] with fat AABBs and a pair cache. Each leaf of its BVH
// stores an object's box enlarged by a margin, and the cache stores the candidates:
// the pairs whose fat boxes overlap. The invariants are:
//
//	an object's box is contained in its leaf's box;
//	two leaves that have not moved are a candidate if and only if they overlap.
//
// So a frame costs one overlap test per candidate, plus a reinsertion and a query
// for each object that has left its fat box.
type FatTree struct {
	Tree        Tree // the BVH of fat AABBs; read-only
	margin      float32
	table       broad.Table
	leaves      []*Node // the leaf nodes, indexed by table slot
	movedLeaves []*Node // the move buffer: leaves inserted since the last call of Pairs
	candidates  [][2]*Node
}

// NewFatTree returns an empty FatTree. It panics unless margin ≥ 0.
func NewFatTree(margin float32) *FatTree {
	if margin < 0 || math.IsNaN(float64(margin)) {
		panic(fmt.Sprintf("engines.NewFatTree: margin must be >= 0, got %v", margin))
	}
	return &FatTree{margin: margin}
}

// Fatten returns box enlarged by margin on every side, clamped to the float32
// range.
func Fatten(box geom.AABB, margin float32) geom.AABB {
	for axis := range 3 {
		box.Min[axis] = max(box.Min[axis]-margin, -math.MaxFloat32)
		box.Max[axis] = min(box.Max[axis]+margin, math.MaxFloat32)
	}
	return box
}

// Insert adds a leaf with the fat AABB of box.
func (f *FatTree) Insert(id int, box geom.AABB) error {
	if err := f.table.Insert(id, box); err != nil {
		return err
	}
	leaf := &Node{ID: id}
	f.leaves = append(f.leaves, leaf)
	f.insertLeaf(leaf, box)
	return nil
}

// Update sets the box of id. The leaf is reinserted only if its fat AABB does not
// contain box.
func (f *FatTree) Update(id int, box geom.AABB) error {
	if err := f.table.Update(id, box); err != nil {
		return err
	}
	f.Tree.Count.Visits++
	if leaf := f.leaves[f.table.Slot(id)]; !leaf.Box.Contains(box) {
		f.Tree.Remove(leaf)
		f.insertLeaf(leaf, box)
	}
	return nil
}

func (f *FatTree) insertLeaf(leaf *Node, box geom.AABB) {
	leaf.Box = Fatten(box, f.margin)
	f.Tree.Insert(leaf)
	if !leaf.hasMoved {
		leaf.hasMoved = true
		f.movedLeaves = append(f.movedLeaves, leaf)
	}
}

// Remove deletes id. The next call of Pairs evicts its candidates from the cache.
func (f *FatTree) Remove(id int) error {
	if slot := f.table.Slot(id); slot >= 0 {
		leaf := f.leaves[slot]
		f.Tree.Remove(leaf)
		leaf.hasMoved = true
		leaf.ID = trace.None
		last := len(f.leaves) - 1
		f.leaves[slot] = f.leaves[last] // the same swap-and-pop as in Table.Remove
		f.leaves = f.leaves[:last]
	}
	return f.table.Remove(id)
}

// Pairs updates the pair cache, and appends the candidates whose tight boxes
// overlap to dst.
func (f *FatTree) Pairs(dst []geom.Pair) []geom.Pair {
	f.renewCandidates()
	for _, c := range f.candidates {
		if f.Tree.Test(c[0].ID, c[1].ID, f.getTightBox(c[0]), f.getTightBox(c[1])) {
			dst = append(dst, geom.MakePair(c[0].ID, c[1].ID))
		}
	}
	return dst
}

// renewCandidates updates the pair cache: it evicts the candidates of each moved
// leaf, and queries the tree for new ones. If both leaves of a pair have moved,
// only the second query adds the pair.
func (f *FatTree) renewCandidates() {
	isStale := func(c [2]*Node) bool { return c[0].hasMoved || c[1].hasMoved }
	f.candidates = slices.DeleteFunc(f.candidates, isStale)
	for _, leaf := range f.movedLeaves {
		if leaf.ID == trace.None {
			continue // the leaf has been removed
		}
		f.Tree.Search(leaf.Box, func(other *Node) {
			if !other.hasMoved {
				f.candidates = append(f.candidates, [2]*Node{leaf, other})
			}
		})
		leaf.hasMoved = false
	}
	f.movedLeaves = f.movedLeaves[:0]
}

// getTightBox returns the box of leaf's object, without the margin.
func (f *FatTree) getTightBox(leaf *Node) *geom.AABB { return &f.table.Boxes[f.table.Slot(leaf.ID)] }

// Query appends the ids of the boxes that overlap box.
func (f *FatTree) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	f.Tree.Search(box, func(leaf *Node) {
		if f.Tree.Test(leaf.ID, trace.None, f.getTightBox(leaf), &box) {
			dst = append(dst, leaf.ID)
		}
	})
	return dst, nil
}

// Validate checks the table, the tree, and that each leaf's box contains its
// object's box.
func (f *FatTree) Validate() error {
	if err := f.table.Validate(); err != nil {
		return err
	}
	for slot, leaf := range f.leaves {
		if leaf.ID != f.table.IDs[slot] || !leaf.Box.Contains(f.table.Boxes[slot]) {
			return fmt.Errorf("the box of id %d is not contained in its leaf's box", f.table.IDs[slot])
		}
	}
	return f.Tree.Validate()
}

// Work returns the cumulative operation counts.
func (f *FatTree) Work() trace.Work { return f.Tree.Work() }

// Observe sets the observer of all later steps.
func (f *FatTree) Observe(o trace.Observer) { f.Tree.Observe(o) }
