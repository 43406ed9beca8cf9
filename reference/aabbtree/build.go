package aabbtree

import (
	"errors"
	"fmt"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// ErrNoBoxes is the error for a static build from zero boxes, which would have no
// root.
var ErrNoBoxes = errors.New("a static tree needs at least one box")

// BuildNode is a BVH node during construction: PhysX's AABBTreeBuildNode. Its
// objects are Static.Indices[Start:Start+Count].
type BuildNode struct {
	Box          geom.AABB
	Start, Count int32
	Child        int32 // the index of child 0; child 1 is Child+1. None marks a leaf
}

// Static is a static BVH, built top-down from all boxes at once (Notes X4). It is
// immutable after Build. The notes refer to their first part for its definition.
type Static struct {
	Nodes   []BuildNode // the node allocator; the root comes first
	Indices []int32     // a permutation in which every node's objects are contiguous
	Boxes   []geom.AABB // aliases the argument of Build
	trace.Meter
}

// Build replaces the tree by top-down construction over boxes, and reuses its
// memory. Each level costs O(n), so a balanced tree costs O(n log n).
func (s *Static) Build(boxes []geom.AABB) error {
	if len(boxes) == 0 {
		return ErrNoBoxes
	}
	if err := checkIndex(len(boxes) - 1); err != nil {
		return err
	}
	for i, box := range boxes {
		if err := box.Check(); err != nil {
			return fmt.Errorf("box %d: %w", i, err)
		}
	}
	s.buildTree(boxes)
	return nil
}

func checkIndex(index int) error {
	if index < 0 || index > broad.MaxID {
		return fmt.Errorf("%w: %d is not between 0 and %d", broad.ErrIDRange, index, broad.MaxID)
	}
	return nil
}

func (s *Static) buildTree(boxes []geom.AABB) {
	s.Boxes = boxes
	s.Indices = reserveCapacity(s.Indices, len(boxes))
	s.Nodes = reserveCapacity(s.Nodes, 2*len(boxes))
	for i := range boxes {
		s.Indices = append(s.Indices, int32(i))
	}
	s.appendNode(0, int32(len(boxes)))
	s.buildHierarchy(Root)
}

// Run returns the contiguous range of s.Indices that contains the objects of node n.
func (s *Static) Run(n int32) []int32 {
	node := &s.Nodes[n]
	return s.Indices[node.Start : node.Start+node.Count]
}

func (s *Static) appendNode(start, count int32) {
	box := computeBounds(s.Boxes, s.Indices[start:start+count])
	s.Nodes = append(s.Nodes, BuildNode{Box: box, Start: start, Count: count, Child: None})
}

// buildHierarchy is the recursion of top-down construction: it splits node n, and
// then its children, until each node has at most LeafSize objects.
func (s *Static) buildHierarchy(n int32) {
	node := s.Nodes[n]
	if node.Count <= LeafSize {
		return
	}
	firstCount := int32(Partition(s.Boxes, s.Run(n), node.Box))
	s.Count.Comparisons += int(node.Count)

	child := int32(len(s.Nodes))
	s.Nodes[n].Child = child
	s.appendNode(node.Start, firstCount)
	s.appendNode(node.Start+firstCount, node.Count-firstCount)
	s.Report(trace.Step{Kind: Cut, A: trace.None, B: trace.None, Place: int(n), Box: node.Box})

	s.buildHierarchy(child)
	s.buildHierarchy(child + 1)
}

// Partition is an in-place midpoint split. It reorders run, whose boxes have the
// bounding box union, so that the objects of child 0 come first, and returns their
// count. These are the objects whose centres are strictly above the midpoint of
// union on the [SplitAxis]. If one side would be empty, it returns len(run)/2, so
// that the recursion always terminates.
func Partition(boxes []geom.AABB, run []int32, union geom.AABB) int {
	axis := SplitAxis(boxes, run)
	middle := computeDoubledCentre(&union, axis)
	firstCount := 0
	for i, index := range run {
		if computeDoubledCentre(&boxes[index], axis) > middle {
			run[firstCount], run[i] = run[i], run[firstCount]
			firstCount++
		}
	}
	if firstCount == 0 || firstCount == len(run) {
		return len(run) / 2
	}
	return firstCount
}

// SplitAxis returns the axis on which the centres of run have the greatest variance.
func SplitAxis(boxes []geom.AABB, run []int32) int {
	var variance [3]float64
	for axis := range variance {
		var sum, squares float64
		for _, index := range run {
			sum += computeDoubledCentre(&boxes[index], axis)
		}
		mean := sum / float64(len(run))
		for _, index := range run {
			squares += computeSquare(computeDoubledCentre(&boxes[index], axis) - mean)
		}
		variance[axis] = squares
	}
	return findMaxAxis(variance)
}
