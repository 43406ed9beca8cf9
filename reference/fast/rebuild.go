package fast

// A doubleBufferedTree is a BVH with an incremental rebuild, which is amortized over several
// frames. All of its proxies are in front, except during a rebuild, which has three steps:
//
//  1. Snapshot the proxies as primRefs.
//  2. Build the leaf order from left to right (build.go).
//  3. As each range of that order is finished, transfer its proxies to back.
//
// Each proxy is always in exactly one tree, and a frame searches both, so the pairs are
// correct at every stage. At the end front is empty, and the two trees are swapped.
type doubleBufferedTree struct {
	front, back    *tree
	builder        bvhBuilder
	isRebuilding   bool
	isSnapshotting bool      // the rebuild is in step 1
	snapshotCursor leafIndex // the next leaf of front for step 1
}

func (t *doubleBufferedTree) countProxies() int { return t.front.proxyCount + t.back.proxyCount }

// beginRebuild starts a rebuild, with capacity for extraCount proxies from other trees.
func (t *doubleBufferedTree) beginRebuild(extraCount int) {
	t.isRebuilding = true
	t.isSnapshotting = true
	t.snapshotCursor = 0
	capacity := t.front.proxyCount + extraCount
	t.builder.reset(capacity)
	t.back.reset(capacity)
	t.back.reserve(capacity)
}

// beginActiveRebuild starts a rebuild of g.activeTree that includes the pending proxies.
func (p *Phase) beginActiveRebuild(g *proxyGroup) {
	g.activeTree.beginRebuild(g.pendingTree.proxyCount)
	g.activeTree.builder.addProxies(g.pendingTree.proxies, p.table)
	for _, ref := range g.activeTree.builder.primRefs {
		p.locations[ref.slot].isNewerThanSnapshot = false
	}
}

// advanceRebuild continues the rebuild of t until it is complete or the cost reaches budget.
// A serial step is charged once for each worker, because the others are idle during it.
func (p *Phase) advanceRebuild(t *doubleBufferedTree, budget int) {
	b := &t.builder
	workerCount := len(p.workerPool.getActiveWorkers())
	grainSize := min(max(budget/workerCount/(buildJobsPerBudget*buildCost), minGrainSize), maxGrainSize)
	for t.isRebuilding && budget > 0 {
		serialBudget := budget / workerCount
		switch transferredCount := len(t.back.proxies); {
		case t.isSnapshotting:
			budget -= workerCount * copyCost * t.advanceSnapshot(1+serialBudget/copyCost)
		case transferredCount < b.countFinishedProxies():
			n := min(b.countFinishedProxies()-transferredCount, 1+serialBudget/transferCost)
			p.transferProxies(t, b.entries[transferredCount:transferredCount+n])
			budget -= workerCount * transferCost * n
		case transferredCount < len(b.entries):
			busyWorkerCount := min(workerCount, len(b.rangeStack))
			cost := b.advance(p.workerPool, grainSize)
			p.meter.Count.Comparisons += cost
			budget -= cost * workerCount / busyWorkerCount
		default:
			t.front.reset(len(b.entries))
			t.front, t.back = t.back, t.front
			t.isRebuilding = false
			p.compactPendingTree(t.front.group)
		}
	}
}

// advanceSnapshot runs step 1 on up to maxLeafCount leaves, and returns their number.
func (t *doubleBufferedTree) advanceSnapshot(maxLeafCount int) int {
	remaining := t.front.proxies[t.snapshotCursor:]
	n := min(maxLeafCount, len(remaining))
	t.builder.addProxies(remaining[:n], t.front.table)
	t.snapshotCursor += leafIndex(n)
	if n == len(remaining) {
		t.isSnapshotting = false
		if t.front.isSleeping {
			t.builder.start(nil)
		} else {
			t.builder.start(t.front.table)
		}
	}
	return n
}

// transferProxies runs step 3 on entries. A stale primRef becomes a tombstone.
func (p *Phase) transferProxies(t *doubleBufferedTree, entries []sortEntry) {
	for _, e := range entries {
		ref := &t.builder.primRefs[e.primRefIndex()]
		slot := tableSlot(p.table.Slot(int(ref.id)))
		if slot < 0 || !p.isPrimRefValid(t, slot, ref) {
			t.back.appendLeaf(tombstone)
			continue
		}
		p.getTree(slot).removeLeaf(p.locations[slot].leaf)
		p.appendProxy(t.back, proxy{slot: slot, id: ref.id})
	}
}

// isPrimRefValid reports whether the proxy in slot still matches ref, and so belongs in t.
// Since the snapshot it may have woken or gone to sleep, or its id may have been reused.
func (p *Phase) isPrimRefValid(t *doubleBufferedTree, slot tableSlot, ref *primRef) bool {
	g := t.front.group
	switch currentTree := p.getTree(slot); {
	case currentTree == t.front:
		return true
	case currentTree.group != g || currentTree.isSleeping:
		return false
	case t == g.activeTree:
		return currentTree == g.pendingTree && !p.locations[slot].isNewerThanSnapshot
	default:
		return ref.hasSameCentroid(&p.table.Boxes[slot])
	}
}

// rebuildAwakeTrees synchronously builds one tree per group from all awake proxies.
// It cancels any incremental rebuild of the active trees.
func (p *Phase) rebuildAwakeTrees() {
	p.workerPool.setWorkload(p.countAwakeProxies())
	for _, g := range p.groups {
		proxyCount := g.countAwakeProxies()
		b := &g.activeTree.builder
		b.reset(proxyCount)
		for _, t := range g.getAwakeTrees() {
			b.addProxies(t.proxies, p.table)
			t.reset(proxyCount)
		}
		g.pendingTree.reset(proxyCount / pendingCapacityDivisor)
		p.runBuild(b)
		g.activeTree.front.reserve(proxyCount)
		for i := range proxyCount {
			p.appendProxy(g.activeTree.front, b.getProxy(i))
		}
		g.activeTree.isRebuilding = false
		g.sortedPendingCount = 0
		p.resetBaseline(g)
	}
	p.refitTrees()
	p.rebuildHeuristic.mayHaveDegraded = false
	p.queryState.resetExcessTests()
	p.queryState.readiness = notReady
}
