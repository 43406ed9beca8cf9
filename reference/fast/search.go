package fast

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// maxBatchOverlaps is the maximum number of overlaps that one kernel call finds.
const maxBatchOverlaps = batchSize * lanes

// An overlapBuffer stores the output of one kernel call: box indicesA[i] overlaps box indicesB[i].
type overlapBuffer struct{ indicesA, indicesB [maxBatchOverlaps]boxIndex }

// A levelRef identifies one level of one tree. Above the root node there is a
// virtual level, whose only box, 0, represents the whole tree.
type levelRef struct {
	tree   *tree
	height int // the index in tree.levels
}

func (t *tree) getVirtualRoot() levelRef { return levelRef{t, len(t.levels)} }

func (l levelRef) getChildLevel() levelRef { return levelRef{l.tree, l.height - 1} }

func (l levelRef) getNodes() level { return l.tree.levels[l.height] }

// countBoxes returns the number of boxes on the level, tombstones included.
func (l levelRef) countBoxes() int {
	if l.height == 0 {
		return len(l.tree.proxies)
	}
	return len(l.getChildLevel().getNodes())
}

// shouldDescendBefore is the descent rule: it reports whether to expand l and not other.
// The level with fewer boxes has the larger boxes, so it is expanded first.
func (l levelRef) shouldDescendBefore(other levelRef) bool {
	if l.height == 0 || other == other.tree.getVirtualRoot() {
		return false
	}
	return other.height == 0 || l.countBoxes() < other.countBoxes()
}

// traversePairs is one step of a batched tree-against-tree traversal. Box indicesA[i] of a
// overlaps box indicesB[i] of b. It descends on one side, and tests each box of the other
// side against the eight children. On level 0 of both trees, it emits the pairs.
func (w *worker) traversePairs(a, b levelRef, indicesA, indicesB []boxIndex, depth int) {
	if a.height == 0 && b.height == 0 {
		w.emitPairs(a.tree.proxies, b.tree.proxies, indicesA, indicesB)
		return
	}
	if a.shouldDescendBefore(b) {
		a, b = b, a
		indicesA, indicesB = indicesB, indicesA
	}
	w.runTestBatches(a, b.getChildLevel(), indicesA, indicesB, allLanes, depth)
}

// runTestBatches tests box indicesA[i] of a against the children of parentsB[i], which are
// on level b. It calls the kernel for each batch, and recurses on the overlaps.
func (w *worker) runTestBatches(a, b levelRef, indicesA, parentsB []boxIndex, mask laneMask, depth int) {
	out := w.stack[depth]
	for len(indicesA) > 0 && !w.isOverBudget() {
		n := min(len(indicesA), batchSize)
		count := findOverlaps(a.getNodes(), b.getNodes(), indicesA[:n], parentsB[:n], mask, out)
		w.testCount += n
		w.traversePairs(a, b, out.indicesA[:count], out.indicesB[:count], depth+1)
		indicesA, parentsB = indicesA[n:], parentsB[n:]
	}
}

// emitPairs converts overlapping leaves to id pairs, and buffers those that the filters allow.
func (w *worker) emitPairs(proxiesA, proxiesB []proxy, indicesA, indicesB []boxIndex) {
	pairs := w.reservePairs(len(indicesA))
	writeIDPairs(pairs, proxiesA, proxiesB, indicesA, indicesB)
	if filters := w.collector.filters; filters != nil {
		pairs = filterPairs(pairs, filters, proxiesA, proxiesB, indicesA, indicesB)
	}
	w.pairs = w.pairs[:len(w.pairs)+len(pairs)]
}

// filterPairs compacts pairs in place to those that filters allows.
// pairs[i] consists of proxiesA[indicesA[i]] and proxiesB[indicesB[i]].
func filterPairs(pairs []geom.Pair, filters []broad.Filter, proxiesA, proxiesB []proxy, indicesA, indicesB []boxIndex) []geom.Pair {
	count := 0
	for i, pair := range pairs {
		filterA := &filters[proxiesA[indicesA[i]].slot]
		filterB := &filters[proxiesB[indicesB[i]].slot]
		if filterA.Allows(*filterB) {
			pairs[count] = pair
			count++
		}
	}
	return pairs[:count]
}

// writeIDPairs sets pairs[i] to the ids of proxiesA[indicesA[i]] and proxiesB[indicesB[i]].
// It is not inlined, to avoid register spills in its loop.
//
//go:noinline
func writeIDPairs(pairs []geom.Pair, proxiesA, proxiesB []proxy, indicesA, indicesB []boxIndex) {
	indicesA, indicesB = indicesA[:len(pairs)], indicesB[:len(pairs)]
	for i := range pairs {
		pairs[i] = geom.MakePair(int(proxiesA[indicesA[i]].id), int(proxiesB[indicesB[i]].id))
	}
}

// addSelfSearchJobs adds the jobs for the self-collision of t. Two leaves have exactly
// one lowest common ancestor, so testing the boxes of every node against each
// other finds each pair once.
func (p *workerPool) addSelfSearchJobs(t *tree) {
	if t.proxyCount < 2 {
		return
	}
	l := t.getVirtualRoot().getChildLevel()
	for ; l.height >= levelsPerJob; l = l.getChildLevel() {
		p.addRangeJobs(job{run: (*worker).searchUpperLevel, levelA: l}, l.countBoxes(), 1)
	}
	p.addRangeJobs(job{run: (*worker).searchSubtree, levelA: l}, len(t.proxies), proxiesPerJob)
}

// searchUpperLevel tests the job's boxes, which are above the subtrees of searchSubtree, against their siblings.
func (w *worker) searchUpperLevel(j *job) {
	w.searchSiblings(j.levelA, boxIndex(j.begin), boxIndex(j.end))
}

// searchSubtree runs the self-collision of the subtree over the job's range of leaves.
// Level 0 is first: it reads the leaves sequentially, which loads them into the cache.
func (w *worker) searchSubtree(j *job) {
	begin, end := boxIndex(j.begin), boxIndex(j.end)
	for k := range j.levelA.height + 1 {
		w.searchSiblings(levelRef{j.levelA.tree, k}, begin, end)
		begin = begin.node().toParentBox()
		end = boxIndex(countNodes(int(end)))
	}
}

// searchSiblings tests each box of l in [begin, end) against the higher lanes of its own node.
func (w *worker) searchSiblings(l levelRef, begin, end boxIndex) {
	batch := w.stack[0]
	count := 0
	endNode := nodeIndex(countNodes(int(end)))
	for n := begin.node(); n < endNode; n++ {
		if l.tree.isNodeEmpty(l.height, n) {
			continue
		}
		i := max(begin, n.toFirstBox())
		limit := min(end, n.toFirstBox()+lanes-1) // the last lane has no higher lanes
		k := n.toParentBox()
		boxes := (*[lanes]boxIndex)(batch.indicesA[count:])
		parents := (*[lanes]boxIndex)(batch.indicesB[count:])
		boxes[0], boxes[1], boxes[2], boxes[3], boxes[4], boxes[5], boxes[6] = i, i+1, i+2, i+3, i+4, i+5, i+6
		parents[0], parents[1], parents[2], parents[3], parents[4], parents[5], parents[6] = k, k, k, k, k, k, k
		count += int(limit - i) // the next node overwrites the unused elements
		if count > batchSize-lanes {
			w.runTestBatches(l, l, batch.indicesA[:count], batch.indicesB[:count], higherLanes, 1)
			count = 0
		}
	}
	w.runTestBatches(l, l, batch.indicesA[:count], batch.indicesB[:count], higherLanes, 1)
}

// addCrossSearchJobs adds the jobs that find the pairs with one proxy in a and one in b.
func (p *workerPool) addCrossSearchJobs(a, b *tree) {
	if a.proxyCount > 0 && b.proxyCount > 0 {
		l := levelRef{a, min(crossSearchLevel, len(a.levels)-1)}
		p.addRangeJobs(job{run: (*worker).searchOtherTree, levelA: l, levelB: b.getVirtualRoot()}, l.countBoxes(), lanes)
	}
}

// searchOtherTree tests the job's range of boxes on j.levelA against the whole tree of j.levelB.
func (w *worker) searchOtherTree(j *job) {
	batch := w.stack[0]
	count := j.end - j.begin
	for i := range count {
		batch.indicesA[i] = boxIndex(j.begin + i)
		batch.indicesB[i] = 0 // the other tree's virtual root
	}
	w.traversePairs(j.levelA, j.levelB, batch.indicesA[:count], batch.indicesB[:count], 1)
}
