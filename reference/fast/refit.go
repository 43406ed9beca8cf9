package fast

import "slices"

// refit recomputes the bounds bottom-up from the proxies' current AABBs, without
// changing the leaf order. It costs O(log n) for each dirty leaf, and at most O(n).
// It returns the number of AABBs written.
func (t *tree) refit(pool *workerPool) (writeCount int) {
	if len(t.levels) < 3 {
		t.refittedLeafCount = 0 // refitLeaves finds empty subtrees on level 2, which has no valid bounds yet
	}
	t.growLevels()
	if t.isAllDirty {
		writeCount = t.refitAllNodes(pool)
	} else {
		writeCount = t.refitDirtyNodes()
	}
	t.dirtyBoxes = t.dirtyBoxes[:0]
	t.isAllDirty = false
	t.refittedLeafCount = len(t.proxies)
	return writeCount
}

// growLevels allocates the nodes and levels for newly appended leaves.
func (t *tree) growLevels() {
	boxCount := len(t.proxies) // the box count of level k
	for k := 0; boxCount > 1 || (k == 0 && boxCount == 1); k++ {
		if k == len(t.levels) {
			t.levels = slices.Grow(t.levels, 1)[:k+1] // reuses the level's memory, if any
			t.markBoxDirty(0)                         // the refit then makes the new root bound the existing leaves
		}
		nodeCount := countNodes(boxCount)
		for len(t.levels[k]) < nodeCount {
			t.levels[k] = append(t.levels[k], emptyNode)
		}
		boxCount = nodeCount
	}
}

// refitDirtyNodes copies the AABBs of the dirty leaves, and refits their ancestors level
// by level. It overwrites t.dirtyBoxes with the dirty boxes of each level in turn.
func (t *tree) refitDirtyNodes() (writeCount int) {
	dirty := t.dirtyBoxes
	for _, i := range dirty {
		t.levels[0][i.node()].setBox(i.lane(), t.getProxyBox(leafIndex(i)))
	}
	writeCount = len(dirty)
	for k := 1; k < len(t.levels); k++ {
		for j, i := range dirty {
			dirty[j] = i.node().toParentBox()
		}
		dirty = slices.Compact(dirty)
		if len(dirty) > len(t.levels[k-1])/denseLevelDivisor {
			return writeCount + t.refitLevels(k)
		}
		for _, i := range dirty {
			refitNodes(t.levels[k], t.levels[k-1], i.toChildNode(), i.toChildNode()+1)
		}
		writeCount += len(dirty)
	}
	return writeCount
}

// refitLevels recomputes every box from firstLevel up to the root.
func (t *tree) refitLevels(firstLevel int) (writeCount int) {
	for k := firstLevel; k < len(t.levels); k++ {
		refitNodes(t.levels[k], t.levels[k-1], 0, nodeIndex(len(t.levels[k-1])))
		writeCount += len(t.levels[k-1])
	}
	return writeCount
}

// refitAllNodes refits levels 0 and 1, which are 98% of the tree, in parallel, and then the others serially.
func (t *tree) refitAllNodes(pool *workerPool) (writeCount int) {
	if len(t.levels) == 0 {
		return 0
	}
	pool.addRangeJobs(job{run: (*worker).refitLeaves, levelA: levelRef{tree: t}}, len(t.levels[0]), proxiesPerJob/lanes)
	pool.runJobs()
	return (lanes+1)*len(t.levels[0]) + t.refitLevels(2)
}

// refitLeaves gathers AABBs from the table into the job's range of nodes on level 0, and refits their parent boxes.
func (*worker) refitLeaves(j *job) {
	t := j.levelA.tree
	for begin := nodeIndex(j.begin); begin < nodeIndex(j.end); begin += lanes {
		end := min(begin+lanes, nodeIndex(j.end))
		if int(end)*lanes <= t.refittedLeafCount && t.isNodeEmpty(1, begin.toParentBox().node()) {
			continue // a tombstone in an empty subtree is never reused
		}
		gatherBoxes(t.levels[0][begin:end], t.table.Boxes, t.proxies[begin*lanes:])
		if len(t.levels) > 1 {
			refitNodes(t.levels[1], t.levels[0], begin, end)
		}
	}
}
