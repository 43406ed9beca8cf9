package aabbtree

// allocateFromPool is a free-list allocator: it returns the index of size
// consecutive elements of pool. It reuses the most recently freed ones, or else
// grows pool. It costs O(1), amortised (Notes X1).
func allocateFromPool[T any](pool *[]T, freeList *[]int32, size int) int32 {
	if last := len(*freeList) - 1; last >= 0 {
		index := (*freeList)[last]
		*freeList = (*freeList)[:last]
		return index
	}
	var zero T
	for range size {
		*pool = append(*pool, zero)
	}
	return int32(len(*pool) - size)
}

// NewPair allocates two sibling nodes, PhysX's IncrementalAABBTreeNodePair, as
// children of parent, and returns the index of the first. Growing the pool may
// reallocate it, which invalidates pointers to nodes but not indices.
func (t *Tree) NewPair(parent int32) int32 {
	first := allocateFromPool(&t.Nodes, &t.freePairs, 2)
	t.Nodes[first] = Node{Parent: parent, Child: None, Block: None}
	t.Nodes[first+1] = t.Nodes[first]
	return first
}

// FreePair adds node n and its sibling to the free list.
func (t *Tree) FreePair(n int32) { t.freePairs = append(t.freePairs, min(n, Sibling(n))) }

// NewBlock allocates an index block, copies objects into it, and returns its
// index.
func (t *Tree) NewBlock(objects Indices) int32 {
	block := allocateFromPool(&t.Blocks, &t.freeBlocks, 1)
	t.Blocks[block] = objects
	return block
}

// FreeBlock adds block to the free list.
func (t *Tree) FreeBlock(block int32) { t.freeBlocks = append(t.freeBlocks, block) }

// Release empties t, and retains the allocated capacity.
func (t *Tree) Release() {
	t.clearPools()
	t.Boxes = t.Boxes[:0]
	t.LeafOf = t.LeafOf[:0]
}

func (t *Tree) clearPools() {
	t.Nodes = t.Nodes[:0]
	t.freePairs = t.freePairs[:0]
	t.Blocks = t.Blocks[:0]
	t.freeBlocks = t.freeBlocks[:0]
}

// MakeLeaf initializes the newly allocated node n as a leaf that stores objects.
func (t *Tree) MakeLeaf(n int32, objects Indices) {
	t.Nodes[n].Block = t.NewBlock(objects)
	t.refitNode(n)
	t.updateBackLinks(n)
}

// Fork converts leaf to an inner node with two new leaves, which store first and
// second. The box of leaf is not refitted.
func (t *Tree) Fork(leaf int32, first, second Indices) {
	t.FreeBlock(t.Nodes[leaf].Block)
	child := t.NewPair(leaf)
	t.Nodes[leaf].Child = child
	t.Nodes[leaf].Block = None
	t.MakeLeaf(child, first)
	t.MakeLeaf(child+1, second)
}

// updateBackLinks sets the links that must point to n: the Parent of its children,
// or the LeafOf entries of its objects. A split, collapse or rotation moves
// objects to another node, so the map would otherwise be stale. The notes omit
// this step (X-E7).
func (t *Tree) updateBackLinks(n int32) {
	if node := &t.Nodes[n]; !node.IsLeaf() {
		t.Nodes[node.Child].Parent = n
		t.Nodes[node.Child+1].Parent = n
		return
	}
	for _, index := range t.Block(n).List() {
		t.LeafOf[index] = n
	}
}
