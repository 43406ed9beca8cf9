package fast

// wakeMovedProxies removes the proxies that have moved from the sleeping trees of g.
// They normally become pending. If they far outnumber the awake proxies, they keep
// their leaf order instead, because sorting them would cause a spike in the frame time.
func (p *Phase) wakeMovedProxies(g *proxyGroup) {
	front := g.sleepingTree.front
	g.sleepPolicy.wakeCount += front.wokenLeaves.count + g.sleepingTree.back.wokenLeaves.count
	if front.proxyCount > g.countAwakeProxies() && !g.sleepingTree.isRebuilding && g.sleepPolicy.shouldSuspendSleeping(front.proxyCount) {
		p.suspendSleeping(g)
		return
	}
	if front.wokenLeaves.count > massWakeFactor*g.countAwakeProxies() {
		p.moveActiveProxiesToPending(g)
		if front.wokenLeaves.count > front.proxyCount/wholeTreeDivisor && !g.sleepingTree.isRebuilding {
			p.wakeWholeTree(g)
			return
		}
		p.wakeProxiesInLeafOrder(g)
	}
	for _, t := range [2]*tree{front, g.sleepingTree.back} {
		if t.wokenLeaves.count == 0 {
			continue
		}
		for leaf := range t.wokenLeaves.all() {
			if leafProxy := t.proxies[leaf]; leafProxy != tombstone {
				p.removeSleepingLeaf(t, leaf)
				p.addPendingProxy(g, leafProxy.slot)
			}
		}
		t.wokenLeaves.clear()
	}
}

// suspendSleeping wakes all proxies of g, and sets the sleep threshold to its maximum. The sleeping
// tree has the best leaf order, so awake proxies first reuse its tombstones where possible.
func (p *Phase) suspendSleeping(g *proxyGroup) {
	for _, t := range g.getAwakeTrees() {
		for leaf, leafProxy := range t.proxies {
			if leafProxy != tombstone {
				p.moveToTombstone(t, leafIndex(leaf), g.sleepingTree.front)
			}
		}
	}
	p.compactPendingTree(g)
	for _, leafProxy := range g.sleepingTree.front.proxies {
		if leafProxy != tombstone {
			p.locations[leafProxy.slot].lastMoveFrame = p.frameNumber
		}
	}
	g.sleepPolicy = sleepPolicy{extraFrames: maxSleepThreshold - minSleepThreshold}
	p.moveActiveProxiesToPending(g)
	p.wakeWholeTree(g)
	p.rebuildHeuristic.lastFrameCost = 0 // selects the minimum rebuild budget for this already expensive frame
}

// moveActiveProxiesToPending empties g.activeTree into g.pendingTree, and cancels its rebuild.
func (p *Phase) moveActiveProxiesToPending(g *proxyGroup) {
	for _, t := range [2]*tree{g.activeTree.front, g.activeTree.back} {
		for _, leafProxy := range t.proxies {
			if leafProxy != tombstone {
				p.addPendingProxy(g, leafProxy.slot)
			}
		}
		t.reset(g.sleepingTree.front.wokenLeaves.count)
	}
	g.activeTree.isRebuilding = false
}

// wakeWholeTree makes the sleeping tree of g the active tree, without a rebuild. g.activeTree must be empty.
func (p *Phase) wakeWholeTree(g *proxyGroup) {
	t := g.sleepingTree.front
	for _, leafProxy := range t.proxies {
		if leafProxy != tombstone {
			p.pairCache.staleIDs.add(leafProxy.id)
		}
	}
	t.wokenLeaves.clear()
	t.isAllDirty = true
	g.swapActiveAndSleepingTrees()
	p.resetBaseline(g)
}

// wakeProxiesInLeafOrder fills the empty active tree of g with the woken proxies, in
// their existing order. A subsequence of a leaf order produces looser bounds, so it
// also starts a rebuild.
func (p *Phase) wakeProxiesInLeafOrder(g *proxyGroup) {
	t := g.sleepingTree.front
	if t.wokenLeaves.count > t.proxyCount/sparseUpdateDivisor {
		t.isAllDirty = true // the removals shrink the bounds enough to amortize a full refit
	}
	g.activeTree.front.reserve(t.wokenLeaves.count)
	for leaf := range t.wokenLeaves.all() {
		if leafProxy := t.proxies[leaf]; leafProxy != tombstone {
			p.removeSleepingLeaf(t, leaf)
			p.appendProxy(g.activeTree.front, leafProxy)
		}
	}
	t.wokenLeaves.clear()
	p.beginActiveRebuild(g)
	p.rebuildHeuristic.lastFrameCost = 0 // selects the minimum rebuild budget for this already expensive frame
}

// removeSleepingLeaf replaces leaf of the sleeping tree t with a tombstone, and marks the proxy's
// cached pairs as stale. The ancestors are not refitted, because the proxy often sleeps there again.
func (p *Phase) removeSleepingLeaf(t *tree, leaf leafIndex) {
	p.pairCache.staleIDs.add(t.proxies[leaf].id)
	t.proxies[leaf] = tombstone
	t.proxyCount--
	if int(leaf) < t.refittedLeafCount {
		i := boxIndex(leaf)
		t.levels[0][i.node()].setBox(i.lane(), &emptyAABB)
	}
}
