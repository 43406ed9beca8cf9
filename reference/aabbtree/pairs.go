package aabbtree

import "example.com/broadphase/reference/geom"

// Pairs appends every overlapping pair of objects to dst, by BVH self-collision: a
// simultaneous traversal of the tree against itself. PhysX's tree supports only
// queries, so this is an extension (X-E8). With tight bounds, k pairs cost about
// O(n + k).
//
// Two objects either share a leaf, or have exactly one lowest common ancestor. So
// each pair is tested at most once.
func (t *Tree) Pairs(dst []geom.Pair) []geom.Pair {
	if !t.Empty() {
		t.within(Root, &dst)
	}
	return dst
}

// within is the self-collision step: it appends the pairs that have both objects
// in the subtree n.
func (t *Tree) within(n int32, dst *[]geom.Pair) {
	if node := &t.Nodes[n]; !node.IsLeaf() {
		t.within(node.Child, dst)
		t.within(node.Child+1, dst)
		t.between(node.Child, node.Child+1, dst)
		return
	}
	objects := t.Block(n).List()
	for i, index := range objects {
		t.testAgainstObjects(index, objects[i+1:], dst)
	}
}

// between is the tree-versus-tree traversal: it appends the pairs that have one
// object in the subtree a and the other in the subtree b.
func (t *Tree) between(a, b int32, dst *[]geom.Pair) {
	t.Count.Visits++
	p, q := &t.Nodes[a], &t.Nodes[b]
	switch {
	case !geom.Meets(&p.Box, &q.Box): // disjoint bounds prune all pairs of a and b
	case p.IsLeaf() && q.IsLeaf():
		for _, index := range t.Block(a).List() {
			t.Count.Visits++
			if geom.Meets(&t.Boxes[index], &q.Box) {
				t.testAgainstObjects(index, t.Block(b).List(), dst)
			}
		}
	case q.IsLeaf() || (!p.IsLeaf() && sumExtents(&p.Box) > sumExtents(&q.Box)): // descend into the larger node
		t.between(p.Child, b, dst)
		t.between(p.Child+1, b, dst)
	default:
		t.between(a, q.Child, dst)
		t.between(a, q.Child+1, dst)
	}
}

// testAgainstObjects tests the object index against each of others, and appends
// the overlapping pairs to dst.
func (t *Tree) testAgainstObjects(index int32, others []int32, dst *[]geom.Pair) {
	for _, other := range others {
		hit := geom.Meets(&t.Boxes[index], &t.Boxes[other])
		t.Tested(int(index), int(other), hit)
		if hit {
			*dst = append(*dst, geom.MakePair(int(index), int(other)))
		}
	}
}

// sumExtents returns the sum of b's extents, an inexpensive size metric for
// choosing the node to descend into.
func sumExtents(b *geom.AABB) float32 {
	return (b.Max[geom.X] - b.Min[geom.X]) + (b.Max[geom.Y] - b.Min[geom.Y]) + (b.Max[geom.Z] - b.Min[geom.Z])
}
