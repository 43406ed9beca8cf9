package fast

import (
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// beginFrame updates the trees and the pair cache for all changes since the last frame.
func (p *Phase) beginFrame() {
	h := &p.rebuildHeuristic
	h.excessTestCount += p.estimateExcessQueryTests()
	p.queryState.resetExcessTests()
	p.applyChanges(h.backoffFrames > 0)
	h.backoffFrames = max(0, h.backoffFrames-1)
	p.advanceActiveRebuilds()
	p.refitTrees()
	p.evictStalePairs()
}

// finishFrame appends the uncached pairs to dst, and then puts idle proxies to sleep.
func (p *Phase) finishFrame(dst []geom.Pair) []geom.Pair {
	start := len(dst)
	dst, testCount := p.searchOrRebuildTrees(dst)
	newPairs := dst[start:]
	frameCost := testCount + refitCost*p.countAwakeProxies() + len(newPairs) + len(p.pairCache.pairs)/cachedPairsPerCostUnit
	p.rebuildHeuristic.recordFrame(testCount, frameCost)
	p.updateSleepState(newPairs)
	p.frameNumber++
	p.queryState.readiness = notReady
	return dst
}

// applyChanges moves woken proxies to awake trees, and sorts the pending ones. It rebuilds
// all awake trees if forceRebuild is set, or if most awake proxies are unsorted, as after
// loading a game level.
func (p *Phase) applyChanges(forceRebuild bool) {
	unsortedCount := 0
	for _, g := range p.groups {
		p.wakeMovedProxies(g)
		unsortedCount += min(g.pendingTree.proxyCount, len(g.pendingTree.proxies)-g.sortedPendingCount)
	}
	if forceRebuild || unsortedCount > p.countAwakeProxies()*fullRebuildNumerator/fullRebuildDenominator {
		p.rebuildAwakeTrees()
	}
	p.workerPool.setWorkload(min(p.table.Len(), awakeWorkFactor*p.countAwakeProxies()))
	for _, g := range p.groups {
		p.sortPendingProxies(g)
	}
}

// advanceActiveRebuilds starts a rebuild of each active tree that has degraded or has
// a high turnover of proxies, and spends this frame's budget on the running rebuilds.
func (p *Phase) advanceActiveRebuilds() {
	isDegraded := p.rebuildHeuristic.excessTestCount > p.estimateRebuildCost()/rebuildTriggerDivisor
	for _, g := range p.groups {
		t := g.activeTree
		turnover := len(g.pendingTree.proxies)
		if !g.sleepingTree.isRebuilding { // that rebuild may still add tombstones to t
			turnover += t.front.countTombstones()
		}
		if !t.isRebuilding && (isDegraded && g.countAwakeProxies() > 0 || turnover > t.front.proxyCount/turnoverDivisor) {
			p.beginActiveRebuild(g)
		}
		if t.isRebuilding {
			p.advanceRebuild(t, p.computeRebuildBudget())
			if !t.isRebuilding {
				p.resetBaseline(g)
			}
		}
	}
}

// refitTrees refits every tree that has dirty leaves.
func (p *Phase) refitTrees() {
	for _, t := range p.trees {
		if t.isAllDirty || len(t.dirtyBoxes) > 0 {
			p.rebuildHeuristic.mayHaveDegraded = true
			p.meter.Count.Visits += t.refit(p.workerPool)
		}
	}
}

// searchOrRebuildTrees runs searchTrees with a test budget, because a refitted tree can need
// O(n²) tests after proxies have teleported. If the search exhausts the budget,
// it rebuilds the awake trees and searches again.
func (p *Phase) searchOrRebuildTrees(dst []geom.Pair) (pairs []geom.Pair, testCount int) {
	if h := &p.rebuildHeuristic; h.mayHaveDegraded {
		testBudget := h.lastFrameTestCount + p.estimateRebuildCost()*searchBudgetNumerator/searchBudgetDenominator + 1
		pairs, testCount = p.searchTrees(dst, testBudget)
		if testCount < testBudget {
			h.nextBackoffFrames = 0
			return pairs, testCount
		}
		h.backoffFrames = h.nextBackoffFrames
		h.nextBackoffFrames = min(backoffGrowthFactor*h.nextBackoffFrames+1, maxBackoffFrames)
		p.rebuildAwakeTrees()
		dst = pairs[:len(dst)]
	}
	return p.searchTrees(dst, unlimitedBudget)
}

// searchTrees appends to dst the pairs with at least one awake proxy and at most one static proxy.
func (p *Phase) searchTrees(dst []geom.Pair, testBudget int) (pairs []geom.Pair, testCount int) {
	maxHeight := 0
	for i, a := range p.trees {
		if a.proxyCount == 0 {
			continue
		}
		maxHeight = max(maxHeight, len(a.levels))
		for _, b := range p.trees[:i+1] {
			switch {
			case b.proxyCount == 0, a.isSleeping && b.isSleeping, a.group.isStatic && b.group.isStatic:
			case a == b:
				p.workerPool.addSelfSearchJobs(a)
			case a.proxyCount < b.proxyCount:
				p.workerPool.addCrossSearchJobs(a, b)
			default:
				p.workerPool.addCrossSearchJobs(b, a)
			}
		}
	}
	var filters []broad.Filter
	if p.hasIgnoreMask {
		filters = p.filters
	}
	pairs, testCount = p.workerPool.collectPairs(dst, filters, maxHeight, testBudget)
	p.meter.Count.Tests += lanes * testCount
	return pairs, testCount
}
