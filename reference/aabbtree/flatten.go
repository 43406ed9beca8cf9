package aabbtree

import "example.com/broadphase/reference/geom"

// RuntimeNode is the bit-packed 28-byte node of the static BVH: PhysX's
// AABBTreeRuntimeNode. It is under half the size of PhysX's dynamic node because
// it has no parent link or padding, and encodes the other fields as bit fields of one word
// (Notes X3, X10):
//
//	leaf:  27 bits of start | 4 bits of count | 1
//	inner: 31 bits of child 0                 | 0
type RuntimeNode struct {
	Box  geom.AABB
	Data uint32
}

// IsLeaf reports whether n stores objects rather than children.
func (n RuntimeNode) IsLeaf() bool { return n.Data&1 == 1 }

// Child returns the index of child 0 of the inner node n. Child 1 has the next index.
func (n RuntimeNode) Child() int32 { return int32(n.Data >> 1) }

// Count returns the number of objects in the leaf n.
func (n RuntimeNode) Count() int32 { return int32((n.Data >> 1) & 0b1111) }

// Start returns the offset of the objects of the leaf n in [Static.Indices].
func (n RuntimeNode) Start() int32 { return int32(n.Data >> 5) }

// Flatten converts each build node to a [RuntimeNode] at the same index. It costs
// O(n).
func (s *Static) Flatten() []RuntimeNode {
	packed := make([]RuntimeNode, len(s.Nodes))
	for i, n := range s.Nodes {
		packed[i] = RuntimeNode{n.Box, uint32(n.Child) << 1}
		if n.Child == None {
			packed[i].Data = uint32(n.Start)<<5 | uint32(n.Count)<<1 | 1
		}
	}
	return packed
}
