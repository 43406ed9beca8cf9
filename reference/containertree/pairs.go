package containertree

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

// GetOverlappingBoundingBoxes adds to pairs every overlapping pair with at least
// one active entity (Bader §2.13, §3.3.11). The document uses no other pairs, and
// does not specify where they are filtered out. Here Sweep skips them (B-E9).
//
// Two overlapping boxes overlap a common leaf. Each is either in that leaf,
// possibly as a copy, or in the active list, so there are three cases.
func (t *ContainerTree) GetOverlappingBoundingBoxes(pairs *PairSet) {
	t.CaseOne(pairs)
	t.CaseTwo(pairs)
	t.CaseThree(pairs)
}

// CaseOne adds the pairs whose entities are in the same leaf, by sweep and prune.
// A leaf without active entities costs O(1).
func (t *ContainerTree) CaseOne(pairs *PairSet) {
	for _, leaf := range t.quads {
		leaf.GetOverlappingBoundingBoxes(pairs)
	}
}

// CaseTwo adds the pairs whose entities are both in the active list, by sweep and prune.
func (t *ContainerTree) CaseTwo(pairs *PairSet) { t.activeList.GetOverlappingBoundingBoxes(pairs) }

// CaseThree adds the pairs with one entity in the active list and the other in a
// leaf. The leaf's entity may also be active, since no other case finds that pair.
// The document's procedure agrees, although its first sentence mentions only
// inactive entities (B-E2).
//
// It costs O(mn), if each of the m entities in the active list overlaps leaves
// with n entities in total.
func (t *ContainerTree) CaseThree(pairs *PairSet) {
	l := t.activeList.xList()
	for current := l.first(); current != l.end(); current = current.next {
		e := current.Entity
		t.EachQuad(e.quadRange, func(quad int) {
			t.Count.Visits++
			reportStep(t.Meter, Scanned, e, nil, t.LeafNode(quad))
			t.quads[quad].Scan(e, pairs)
		})
	}
}

// Scan tests e against the entities of c in x order, and adds the overlapping
// pairs to pairs. It exits early at the first interval that starts after e ends,
// because all later intervals do too (§3.3.11).
func (c *IntervalListContainer) Scan(e *Entity, pairs *PairSet) {
	l := c.xList()
	for current := l.first(); current != l.end() && current.Start <= e.box.Max[geom.X]; current = current.next {
		if other := current.Entity; c.Test(e.id, other.id, &e.box, &other.box) {
			pairs.Add(e.id, other.id)
		}
	}
}

// A PairSet is a set of id pairs (Bader §2.13), stored as a slice that is lazily
// sorted and deduplicated. A read after an Add sorts the slice, so add all pairs
// before reading. The zero PairSet is empty.
type PairSet struct {
	pairs     []geom.Pair
	needsSort bool // pairs may be unsorted or contain duplicates
}

// Add adds the pair of ids i and j, given in either order. It costs O(1).
func (s *PairSet) Add(i, j int) {
	s.pairs = append(s.pairs, geom.MakePair(i, j))
	s.needsSort = true
}

// Has reports whether the set contains the pair of i and j, by binary search.
// It costs O(log k) for k sorted pairs.
func (s *PairSet) Has(i, j int) bool {
	_, found := slices.BinarySearchFunc(s.Pairs(), geom.MakePair(i, j), geom.Pair.Compare)
	return found
}

// Pairs returns the sorted pairs. The slice is valid until the set is modified.
func (s *PairSet) Pairs() []geom.Pair {
	if s.needsSort {
		s.pairs = slices.Compact(geom.SortPairs(s.pairs))
		s.needsSort = false
	}
	return s.pairs
}

// Clear empties the set and retains its capacity.
func (s *PairSet) Clear() { s.pairs = s.pairs[:0] }
