package aabbtree

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// Stats stores quality metrics of a BVH.
type Stats struct {
	Objects, Leaves, Inner int
	Depth                  int // the number of edges from the root to the deepest leaf
	Unbalanced             int // the number of inner nodes whose children fail [ByVolume]

	// Area is the surface area heuristic (SAH) cost: the surface area of all nodes
	// divided by the root's. It is the expected number of nodes that a random line
	// through the root intersects. Lower is better. It is 0 if the root has no area.
	Area float64
}

// Stats computes the quality metrics by one traversal. It costs O(n).
func (t *Tree) Stats() (s Stats) {
	t.Walk(func(n int32, depth int) {
		node := &t.Nodes[n]
		s.Depth = max(s.Depth, depth)
		if rootArea := computeSurfaceArea(t.Nodes[Root].Box); rootArea > 0 {
			s.Area += computeSurfaceArea(node.Box) / rootArea
		}
		if node.IsLeaf() {
			s.Leaves++
			s.Objects += int(t.Block(n).Count)
			return
		}
		s.Inner++
		if ByVolume(t.Nodes[node.Child].Box, t.Nodes[node.Child+1].Box) != None {
			s.Unbalanced++
		}
	})
	return s
}

// String formats the metrics on one line.
func (s Stats) String() string {
	return fmt.Sprintf("%d objects in %d leaves, depth %d, %d of %d inner nodes unbalanced, area %.1f",
		s.Objects, s.Leaves, s.Depth, s.Unbalanced, s.Inner, s.Area)
}

func computeSurfaceArea(b geom.AABB) float64 {
	x, y, z := b.Extent(geom.X), b.Extent(geom.Y), b.Extent(geom.Z)
	return 2 * (x*y + y*z + z*x)
}

// VisitsPerQuery measures tree quality: the mean number of nodes that a query with
// an object's own box visits. These queries are neither counted nor reported.
func (t *Tree) VisitsPerQuery() float64 {
	probe := Tree{Nodes: t.Nodes, Blocks: t.Blocks, Boxes: t.Boxes}
	var hits []int
	queryCount := 0
	for index := range t.Boxes {
		if t.Has(index) {
			hits = probe.querySubtree(Root, &t.Boxes[index], hits[:0])
			queryCount++
		}
	}
	return float64(probe.Count.Visits) / float64(max(queryCount, 1))
}
