// Package given defines the types that the cases and the answer of layered-search share.
package given

import "example.com/broadphase/reference/geom"

// A Filter is a collision filter of two bit masks. Each bit is a layer.
type Filter struct {
	Layers uint32 // the layers that contain the object
	Mask   uint32 // the layers that the object collides with
}

// A Node is a BVH node: a leaf with one object, or an inner node with two children.
type Node struct {
	Box    geom.AABB
	Filter Filter   // in an inner node, the value that Summarise sets
	Child  [2]*Node // both nil in a leaf
	ID     int      // the id of a leaf's object
}

// IsLeaf reports whether n has no children.
func (n *Node) IsLeaf() bool { return n.Child[0] == nil }
