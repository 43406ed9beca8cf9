package fast

import "example.com/broadphase/reference/geom"

// A rebuildHeuristic measures the degradation of the active trees, to decide when to rebuild them.
//
// Refitting preserves the leaf order, so as proxies diverge, node bounds grow and
// searches need more tests. Future motion is unknown, so this is an online rule, as in
// the ski rental problem: rebuild when the accumulated excess tests reach a
// fraction of the rebuild's cost (rebuildTriggerDivisor).
type rebuildHeuristic struct {
	baselineTestCount int     // the fewest node tests of any frame since the last rebuild; 0 before the first frame
	excessTestCount   int     // the tests above baselineTestCount, summed over those frames
	excessRatio       float64 // the last frame's excess tests, as a fraction of its tests
	mayHaveDegraded   bool    // a tree has been refitted since the last rebuildAwakeTrees

	lastFrameTestCount int // the node test count of the last frame's search
	lastFrameCost      int // the total cost of the last frame in node tests, excluding rebuilds

	// Exponential backoff, for proxies that teleport in every frame. After each
	// consecutive aborted search, more frames rebuild without trying the refitted trees.
	backoffFrames, nextBackoffFrames int
}

// recordFrame adds a frame whose search made testCount node tests, and whose total cost was frameCost.
func (h *rebuildHeuristic) recordFrame(testCount, frameCost int) {
	if h.baselineTestCount == 0 || testCount < h.baselineTestCount {
		h.baselineTestCount = testCount
	}
	h.excessTestCount += testCount - h.baselineTestCount
	h.excessRatio = float64(testCount-h.baselineTestCount) / float64(max(1, testCount))
	h.lastFrameTestCount = testCount
	h.lastFrameCost = frameCost
}

// resetBaseline restarts the measurement after g has been rebuilt,
// unless most awake proxies are in the other group.
func (p *Phase) resetBaseline(g *proxyGroup) {
	if baselineResetDivisor*g.countAwakeProxies() >= p.countAwakeProxies() {
		p.rebuildHeuristic.baselineTestCount = 0
		p.rebuildHeuristic.excessTestCount = 0
	}
}

// estimateRebuildCost returns the cost of rebuilding the trees of all awake proxies.
func (p *Phase) estimateRebuildCost() int { return buildCost * p.countAwakeProxies() }

// computeRebuildBudget returns the cost that each running rebuild may incur in this frame.
func (p *Phase) computeRebuildBudget() int {
	rebuildCount := 0
	for _, g := range p.groups {
		rebuildCount += int(geom.Bit(g.activeTree.isRebuilding) + geom.Bit(g.sleepingTree.isRebuilding))
	}
	return max(minFrameBudget, p.rebuildHeuristic.lastFrameCost*rebuildBudgetNumerator/rebuildBudgetDenominator) / rebuildCount
}

// shouldRebuildForQueries reports whether the excess tests of the queries since the
// last frame already cost more than a rebuild, which then must not wait for the next frame.
func (p *Phase) shouldRebuildForQueries() bool {
	return queryTestCost*p.estimateExcessQueryTests() > p.estimateRebuildCost()
}

// estimateExcessQueryTests returns the node tests that a rebuild would have saved the queries
// since the last frame. It assumes that they have the same excessRatio as that frame.
func (p *Phase) estimateExcessQueryTests() int {
	s := &p.queryState
	if !p.rebuildHeuristic.mayHaveDegraded {
		return 0
	}
	return int(s.excessTestCount.Load()) + int(float64(s.testCount.Load()-s.testCountAtReset)*p.rebuildHeuristic.excessRatio)
}
