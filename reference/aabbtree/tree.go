package aabbtree

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

const (
	// LeafSize is the maximum object count of a leaf: NB_OBJECTS_PER_NODE.
	// Valid values are 2 to 15, the largest count that a [RuntimeNode] can store.
	LeafSize = 4
	// Root is the index of the root in [Tree.Nodes].
	Root = 0
	// None is the null value of a node, child or object index.
	None = -1
)

// Indices is the index block of a leaf: its objects, as indices into [Tree.Boxes].
// It is PhysX's AABBTreeIndices (Notes X2).
type Indices struct {
	Count int32
	Index [LeafSize]int32
}

// List returns the indices in use. The slice aliases b.Index.
func (b *Indices) List() []int32 { return b.Index[:b.Count] }

// Add appends index. It requires b.Count < LeafSize.
func (b *Indices) Add(index int32) {
	b.Index[b.Count] = index
	b.Count++
}

// Node is a BVH node: PhysX's IncrementalAABBTreeNode (Notes X3).
//
// The notes link nodes by pointer, and overlay the children and the block in a
// union. Here links are indices into the pools, which makes a node 36 bytes.
// PhysX's takes 64: the 56 that the notes count, plus alignment padding (X-E10).
type Node struct {
	Box    geom.AABB
	Parent int32 // the parent's index; None at the root
	Child  int32 // the index of child 0; child 1 is Child+1. None marks a leaf
	Block  int32 // a leaf's index into Tree.Blocks
}

// IsLeaf reports whether n stores objects rather than children.
func (n *Node) IsLeaf() bool { return n.Child == None }

// Sibling returns the other child of n's parent. Siblings are allocated as a pair
// at an even index, so their indices differ only in the lowest bit.
func Sibling(n int32) int32 { return n ^ 1 }

// Tree is a dynamic BVH: PhysX's IncrementalAABBTree (Notes X1). These invariants
// hold between edits:
//
//	a leaf stores 1 to LeafSize objects, and an inner node has two children;
//	a node's box is exactly the union of the boxes in its subtree;
//	the Parent of both children of n is n;
//	LeafOf[i] is the leaf that stores object i, or None.
//
// Insert, Remove, Update and UpdateFast validate their arguments and preserve the
// invariants. The fields and the lower-level steps are exported for study, and
// validate nothing. The zero Tree is empty and never rotates.
type Tree struct {
	Nodes  []Node      // the pool of sibling pairs; the root's pair has one unused node
	Blocks []Indices   // the pool of index blocks
	Boxes  []geom.AABB // the bounds array, by object index
	LeafOf []int32     // the object-to-leaf map, by object index (Notes X5)

	// Balance selects the nodes to rotate. A nil Balance disables rotation.
	Balance Rule
	// Rotation records the nodes of the latest rotation, for observers.
	Rotation Rotation

	trace.Meter
	freePairs, freeBlocks []int32 // the free lists of the two pools
}

// NewTree returns an empty tree that balances by volume, as in the notes.
func NewTree() *Tree { return &Tree{Balance: ByVolume} }

// Empty reports whether the tree has no objects, and therefore no root.
func (t *Tree) Empty() bool { return len(t.Nodes) == 0 }

// Has reports whether t contains the object index.
func (t *Tree) Has(index int) bool {
	return 0 <= index && index < len(t.LeafOf) && t.LeafOf[index] != None
}

// Block returns the index block of leaf. The pointer is valid until the next edit.
func (t *Tree) Block(leaf int32) *Indices { return &t.Blocks[t.Nodes[leaf].Block] }

// Walk is a pre-order traversal: it calls visit on every node, parents before
// children. The root has depth 0.
func (t *Tree) Walk(visit func(n int32, depth int)) {
	if !t.Empty() {
		t.walkSubtree(Root, 0, visit)
	}
}

func (t *Tree) walkSubtree(n int32, depth int, visit func(n int32, depth int)) {
	visit(n, depth)
	if node := &t.Nodes[n]; !node.IsLeaf() {
		t.walkSubtree(node.Child, depth+1, visit)
		t.walkSubtree(node.Child+1, depth+1, visit)
	}
}
