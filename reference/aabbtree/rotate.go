package aabbtree

// Rotation records the nodes of one rotation (Notes X6). Those not yet found are
// None. The indices refer to the tree before the closest node moved.
type Rotation struct {
	Larger, Smaller int32 // sibling node indices; Larger fails the balance test
	Closest         int32 // the leaf in the subtree of Larger that is near Smaller
	Remaining       int32 // the sibling of Closest
	Spot            int32 // the leaf in the subtree of Smaller that is near Closest
}

// RotateTree rebalances by moving one leaf from the subtree of the inner node
// larger to the subtree of its sibling (Notes X8). It is not an AVL rotation: no
// inner node is relinked to the other side, and the siblings need not be balanced
// afterwards. It costs O(d).
//
// If again is set, step 4 may rotate once more. According to the notes it scans
// the whole smaller subtree for an unbalanced node, but PhysX examines only the
// path to the spot node, and so does this code (X-E2).
func (t *Tree) RotateTree(larger int32, again bool) {
	r := &t.Rotation
	*r = Rotation{Larger: larger, Smaller: Sibling(larger), Closest: None, Remaining: None, Spot: None}
	t.reportStep(Rotating, larger, None)

	// Step 1: find the leaf to remove from the larger subtree.
	r.Closest, _ = t.Descend(r.Larger, t.Nodes[r.Smaller].Box, false)
	r.Remaining = Sibling(r.Closest)
	t.reportStep(FoundClosest, r.Closest, None)

	// Step 2: find its destination in the smaller subtree.
	var next int32
	r.Spot, next = t.Descend(r.Smaller, t.Nodes[r.Closest].Box, again)
	t.reportStep(FoundSpot, r.Spot, None)

	// Step 3: move the leaf's objects.
	t.Merge(r.Spot, t.Detach(r.Closest))

	// Step 4: rotate once more, if step 2 passed an unbalanced node.
	if next != None {
		t.RotateTree(next, false)
	}
}

// Detach unlinks leaf, which must not be the root, and returns its objects. The
// caller must update their LeafOf entries. It costs O(d).
//
// The parent would have only one child, the remaining node, so that node is copied
// over the parent. updateBackLinks handles both cases (Notes X8):
//
//	remaining is a leaf:  its objects are now in another node, so LeafOf changes;
//	remaining is inner:   its children have a new parent, so their links change.
func (t *Tree) Detach(leaf int32) Indices {
	objects := *t.Block(leaf)
	parent := t.Nodes[leaf].Parent
	remaining := t.Nodes[Sibling(leaf)]
	t.FreeBlock(t.Nodes[leaf].Block)
	t.FreePair(leaf)

	remaining.Parent = t.Nodes[parent].Parent
	t.Nodes[parent] = remaining
	t.updateBackLinks(parent)
	t.reportStep(Collapsed, parent, None)
	t.Refit(remaining.Parent)
	return objects
}

// Merge adds detached objects to the leaf spot. It costs O(tree depth).
// The combined object count selects one of two cases (Notes X8):
//
//	up to LeafSize:  objects are appended to the block of spot;
//	above LeafSize:  spot becomes the parent of two leaves, its own objects in
//	                 child 0 and the others in child 1. No object is redistributed.
func (t *Tree) Merge(spot int32, objects Indices) {
	if own := t.Block(spot); own.Count+objects.Count <= LeafSize {
		for _, index := range objects.List() {
			own.Add(index)
		}
		t.updateBackLinks(spot)
		t.reportStep(Merged, spot, None)
	} else {
		t.Fork(spot, *own, objects)
		t.reportStep(Paired, spot, None)
	}
	t.Refit(spot)
}
