package variants

import (
	"cmp"
	"slices"

	"example.com/broadphase/reference/geom"
)

// packedTree is an implicit 8-wide BVH: it stores one array of AABBs per level,
// and no links.
//
//	levels[0][i] is the box in slot order[i], and
//	levels[k][i] is the union of levels[k−1][8i:8i+8].
//
// The top level has only the root. The pairs are correct for any order.
type packedTree struct {
	sortedSlots []int32
	levels      [][]geom.AABB
}

// search rebuilds the BVH and traverses it against itself: it orders the boxes
// spatially, computes the bounds, and descends into overlapping nodes.
func (t *packedTree) search(s *Stage) {
	t.orderSlots(s)
	t.refit(s)
	t.findSelfPairs(s, len(t.levels)-1, 0)
}

// findSelfPairs finds the pairs in the subtree of node i of level k: those within
// each child, and those between two children.
func (t *packedTree) findSelfPairs(s *Stage, k, i int) {
	from, to := t.getChildRange(k, i)
	for a := from; a < to; a++ {
		if k > 1 {
			t.findSelfPairs(s, k-1, a)
		}
		t.against(s, k-1, a, a+1, to)
	}
}

// against tests node a of level k against the nodes from to to−1 of that level, at
// most eight, and descends into each overlapping pair.
func (t *packedTree) against(s *Stage, k, a, from, to int) {
	level := t.levels[k]
	s.Count.Tests += to - from
	for b := from; b < to; b++ {
		if geom.Meets(&level[a], &level[b]) {
			t.findCrossPairs(s, k, a, b)
		}
	}
}

// findCrossPairs finds the pairs with one box in the subtree a and one in the
// subtree b. Nodes a and b are on level k, and overlap.
func (t *packedTree) findCrossPairs(s *Stage, k, a, b int) {
	if k == 0 {
		s.reportPair(t.sortedSlots[a], t.sortedSlots[b])
		return
	}
	first, end := t.getChildRange(k, a)
	from, to := t.getChildRange(k, b)
	s.Count.Tests += end - first
	for child := first; child < end; child++ {
		if geom.Meets(&t.levels[k-1][child], &t.levels[k][b]) {
			t.against(s, k-1, child, from, to)
		}
	}
}

// getChildRange returns the half-open range of level k−1 that contains the children
// of node i of level k.
func (t *packedTree) getChildRange(k, i int) (from, to int) {
	return 8 * i, min(8*i+8, len(t.levels[k-1]))
}

// refit copies the boxes into level 0, and recomputes all bounds bottom-up, in
// O(n).
func (t *packedTree) refit(s *Stage) {
	t.levels = resizeSlice(t.levels, countLevels(s.Len()))
	t.levels[0] = t.levels[0][:0]
	for _, slot := range t.sortedSlots {
		t.levels[0] = append(t.levels[0], s.Boxes[slot])
	}
	for k := range len(t.levels) - 1 {
		below := t.levels[k]
		t.levels[k+1] = t.levels[k+1][:0]
		for children := range slices.Chunk(below, 8) {
			t.levels[k+1] = append(t.levels[k+1], geom.Bounds(children))
		}
		s.Count.Visits += len(below)
	}
}

// countLevels returns the number of levels of an 8-wide BVH over n boxes,
// including the leaves.
func countLevels(n int) int {
	levels := 1
	for covered := 1; covered < n; covered *= 8 {
		levels++
	}
	return levels
}

// orderSlots orders the slots so that each aligned range of 8, 64, 512, … boxes is
// spatially compact.
func (t *packedTree) orderSlots(s *Stage) {
	t.sortedSlots = resizeSlice(t.sortedSlots, s.Len())
	for slot := range t.sortedSlots {
		t.sortedSlots[slot] = int32(slot)
	}
	s.partitionSlots(t.sortedSlots)
}

// partitionSlots is top-down BVH construction: it sorts slots on the axis on which
// their minimum corners have the largest range, splits them at a power of two, and
// recurses into both parts. It costs O(n log² n).
func (s *Stage) partitionSlots(slots []int32) {
	if len(slots) <= 8 {
		return
	}
	cornerBounds := geom.AABB{Min: s.Boxes[slots[0]].Min, Max: s.Boxes[slots[0]].Min}
	for _, slot := range slots {
		cornerBounds = cornerBounds.Union(geom.AABB{Min: s.Boxes[slot].Min, Max: s.Boxes[slot].Min})
	}
	extents := []float64{cornerBounds.Extent(geom.X), cornerBounds.Extent(geom.Y), cornerBounds.Extent(geom.Z)}
	axis := slices.Index(extents, slices.Max(extents))
	slices.SortFunc(slots, func(a, b int32) int {
		s.Count.Comparisons++
		return cmp.Compare(s.Boxes[a].Min[axis], s.Boxes[b].Min[axis])
	})
	split := 8
	for 2*split < len(slots) {
		split *= 2
	}
	s.partitionSlots(slots[:split])
	s.partitionSlots(slots[split:])
}

// rebuildInterval is the number of frames for which a keptTree reuses its order.
const rebuildInterval = 16

// keptTree is a packedTree that exploits temporal coherence by reusing its order.
type keptTree struct {
	packedTree
	framesSinceRebuild int
}

// search rebuilds the BVH every rebuildInterval frames, or when the box count
// changes. In the other frames it only refits.
func (t *keptTree) search(s *Stage) {
	t.framesSinceRebuild++
	if t.framesSinceRebuild == rebuildInterval || len(t.sortedSlots) != s.Len() {
		t.orderSlots(s)
		t.framesSinceRebuild = 0
	}
	t.refit(s)
	t.findSelfPairs(s, len(t.levels)-1, 0)
}

// Bounds returns level k of a BVH stage, whose nodes each bound 8^k boxes, as of
// the last call of Pairs. The slice is read only. It is nil above the root, and
// for a grid stage.
func (s *Stage) Bounds(k int) []geom.AABB {
	if t, ok := s.method.(interface{ getLevel(int) []geom.AABB }); ok {
		return t.getLevel(k)
	}
	return nil
}

func (t *packedTree) getLevel(k int) []geom.AABB {
	if k < 0 || k >= len(t.levels) {
		return nil
	}
	return t.levels[k]
}
