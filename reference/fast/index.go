package fast

// A proxyID is the caller's id of a box. It is stable until the box is removed.
// The public API and [broad.Table] pass it as an int.
type proxyID int32

// A tableSlot is the index of a proxy in the dense arrays of [broad.Table], and in
// the arrays parallel to them. It can change when another proxy is removed.
type tableSlot int32

// A treeIndex is the index of a tree in Phase.trees.
type treeIndex uint8

// A leafIndex is the position of a proxy in a tree: its index in tree.proxies,
// and the boxIndex of its AABB on level 0.
type leafIndex int32

// A boxIndex is the index of an AABB within one level: box i is lane i%8 of node i/8.
// Above level 0, box i bounds node i of the level below.
type boxIndex int32

// A nodeIndex is the index of a node within one level.
type nodeIndex int

func (i boxIndex) node() nodeIndex { return nodeIndex(uint32(i) / lanes) }
func (i boxIndex) lane() int       { return int(uint32(i) % lanes) }

// toChildNode returns the node that box i bounds, on the level below.
func (i boxIndex) toChildNode() nodeIndex { return nodeIndex(i) }

// toParentBox returns the box that bounds node i, on the level above.
func (i nodeIndex) toParentBox() boxIndex { return boxIndex(i) }

// toFirstBox returns the box in lane 0 of node i.
func (i nodeIndex) toFirstBox() boxIndex { return boxIndex(i * lanes) }

// A nodeRef encodes a treeIndex and a nodeIndex in 32 bits, so that the ray kernel
// can store eight references with one instruction. At the end of a traversal, where the
// children are proxies, the low bits are a leafIndex.
type nodeRef uint32

const (
	nodeIndexBits = 28
	maxTrees      = 1 << (32 - nodeIndexBits)
)

func newNodeRef(tree treeIndex, node nodeIndex) nodeRef {
	return nodeRef(tree)<<nodeIndexBits | nodeRef(node)
}

func (r nodeRef) tree() treeIndex { return treeIndex(r >> nodeIndexBits) }
func (r nodeRef) node() nodeIndex { return nodeIndex(r % (1 << nodeIndexBits)) }
func (r nodeRef) leaf() leafIndex { return leafIndex(r % (1 << nodeIndexBits)) }
