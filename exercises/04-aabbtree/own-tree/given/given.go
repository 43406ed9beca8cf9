// Package given defines the node type of the project own-tree.
package given

import "example.com/broadphase/reference/geom"

// A Node is a leaf, with one box and its id, or an inner node with two children.
// An inner node's box is exactly the union of its children's boxes.
type Node struct {
	Box    geom.AABB
	ID     int   // the box id, in a leaf
	Parent *Node // the parent node; nil at the root
	Child  [2]*Node
}

// IsLeaf reports whether n has no children.
func (n *Node) IsLeaf() bool { return n.Child[0] == nil }
