package fast

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

// A sleepPolicy is an adaptive sleep threshold: the number of frames without movement
// after which a proxy is idle. An idle proxy is awake, but eligible for sleep.
//
// Waking a proxy costs as much as keeping it awake for dozens of frames, so if proxies
// stop and start often, it is cheaper to keep all of them awake. The threshold
// rises while waking costs more than sleeping saves, and otherwise falls.
type sleepPolicy struct {
	extraFrames     uint16 // the threshold minus minSleepThreshold
	wakeCount       int    // the number of proxies woken since the last frame
	accumulatedLoss int    // the recent cost of waking minus the savings of sleeping; never negative
}

func (s *sleepPolicy) getThreshold() uint16 { return minSleepThreshold + s.extraFrames }

// updateThreshold adapts the threshold at the end of a frame. sleepingCount is the number of sleeping proxies.
func (s *sleepPolicy) updateThreshold(sleepingCount int) {
	loss := s.wakeCount*wakeCost - sleepingCount*refitCost
	if loss > 0 {
		s.extraFrames = min(s.extraFrames+sleepThresholdStep, maxSleepThreshold-minSleepThreshold)
	} else if s.extraFrames > 0 {
		s.extraFrames--
	}
	maxFrameLoss := sleepingCount * buildCost * frameLossNumerator / frameLossDenominator
	s.accumulatedLoss = max(0, s.accumulatedLoss+min(loss, maxFrameLoss))
	s.wakeCount = 0
}

// shouldSuspendSleeping reports whether the accumulated loss exceeds the cost of
// waking sleepingCount proxies and rebuilding their tree later.
func (s *sleepPolicy) shouldSuspendSleeping(sleepingCount int) bool {
	return s.accumulatedLoss > sleepingCount*buildCost
}

// swapActiveAndSleepingTrees puts all active proxies to sleep and wakes all sleeping ones, in O(1).
func (g *proxyGroup) swapActiveAndSleepingTrees() {
	g.activeTree, g.sleepingTree = g.sleepingTree, g.activeTree
	g.activeTree.front.isSleeping = false
	g.activeTree.back.isSleeping = false
	g.sleepingTree.front.isSleeping = true
	g.sleepingTree.back.isSleeping = true
	g.idleCost = 0
}

// updateSleepState puts idle proxies to sleep. newPairs is the result of this frame's
// search. Those of its pairs whose proxies are now both sleeping are cached.
func (p *Phase) updateSleepState(newPairs []geom.Pair) {
	if len(newPairs) > maxCachedPairsPerProxy*p.table.Len() && len(newPairs) > largePairCount {
		return
	}
	previousAwakeCount := p.countAwakeProxies()
	for _, g := range p.groups {
		p.updateGroupSleepState(g)
	}
	switch p.countAwakeProxies() {
	case previousAwakeCount: // no proxy has gone to sleep
	case 0:
		p.pairCache.pairs = append(p.pairCache.pairs, newPairs...)
	default:
		for _, pair := range newPairs {
			if p.isSleeping(proxyID(pair.A)) && p.isSleeping(proxyID(pair.B)) {
				p.pairCache.pairs = append(p.pairCache.pairs, pair)
			}
		}
	}
}

// updateGroupSleepState moves the idle proxies of g to its sleeping tree, in one of three ways:
//
//   - If no proxy is sleeping and most are idle, the active tree becomes the sleeping tree.
//   - An idle proxy reuses a nearby tombstone, often its own former leaf.
//   - A rebuild adds the others, once keeping them awake has cost as much as that rebuild.
func (p *Phase) updateGroupSleepState(g *proxyGroup) {
	t := g.sleepingTree
	g.sleepPolicy.updateThreshold(t.countProxies())
	if t.isRebuilding {
		p.advanceRebuild(t, p.computeRebuildBudget())
		return
	}
	idleCount, longIdleCount := p.estimateIdleCounts(g)
	if t.countProxies() == 0 && idleCount > g.countAwakeProxies()/wholeTreeDivisor && !g.activeTree.isRebuilding {
		t.front.reset(0)
		g.swapActiveAndSleepingTrees()
		return
	}
	if idleCount > 0 && t.front.countTombstones() > 0 {
		g.idleCost += p.reuseTombstones(g) * buildCost / tombstoneReuseDivisor
	}
	g.idleCost += longIdleCount * p.rebuildHeuristic.lastFrameCost / max(1, p.countAwakeProxies())
	if g.idleCost > buildCost*(t.countProxies()+idleCount) || len(t.front.proxies) > maxLeavesPerSleepingProxy*t.countProxies() {
		p.beginSleepingRebuild(g, idleCount)
	}
}

// reuseTombstones moves newly idle proxies of g to tombstones of its sleeping tree, and
// returns their number. Each frame scans a different strided subset of the leaves.
func (p *Phase) reuseTombstones(g *proxyGroup) (reusedCount int) {
	searchesLeft := max(minFrameBudget, p.rebuildHeuristic.lastFrameCost/tombstoneBudgetDivisor) / tombstoneSearchCost
	for _, t := range g.getAwakeTrees() {
		leaf := leafIndex(p.frameNumber % tombstoneSearchStride)
		for ; int(leaf) < len(t.proxies) && searchesLeft > 0; leaf += tombstoneSearchStride {
			if idleFrames := p.countIdleFrames(g, t.proxies[leaf]); idleFrames >= 0 && idleFrames < tombstoneSearchFrames {
				searchesLeft--
				reusedCount += int(geom.Bit(p.moveToTombstone(t, leaf, g.sleepingTree.front)))
			}
		}
	}
	return reusedCount
}

// moveToTombstone moves the proxy at sourceLeaf of source to a nearby tombstone
// of target, and reports whether it found one.
func (p *Phase) moveToTombstone(source *tree, sourceLeaf leafIndex, target *tree) bool {
	leafProxy := source.proxies[sourceLeaf]
	targetLeaf, ok := p.findTombstone(target, &p.table.Boxes[leafProxy.slot])
	if ok {
		source.removeLeaf(sourceLeaf)
		target.reuseLeaf(targetLeaf, leafProxy)
		p.locations[leafProxy.slot].tree = target.index
		p.locations[leafProxy.slot].leaf = targetLeaf
	}
	return ok
}

// findTombstone returns a tombstone in one of the nodes on level 0 of t whose bounds overlap box.
func (p *Phase) findTombstone(t *tree, box *geom.AABB) (leaf leafIndex, ok bool) {
	if len(t.levels) < 2 {
		return 0, false
	}
	q := &p.tombstoneQuery
	q.testCount = 0
	q.queryNode[0].setBox(0, box)
	q.traverse(t.getVirtualRoot().getChildLevel(), zeroIndices[:1], 1, func(parents []boxIndex) {
		for _, parent := range parents {
			firstLeaf := leafIndex(parent.toChildNode().toFirstBox())
			proxies := t.proxies[firstLeaf:min(int(firstLeaf)+lanes, len(t.proxies))]
			if lane := slices.Index(proxies, tombstone); lane >= 0 && !ok {
				leaf = firstLeaf + leafIndex(lane)
				ok = true
			}
		}
	})
	p.meter.Count.Tests += lanes * q.testCount
	return leaf, ok
}

// beginSleepingRebuild starts a rebuild of g.sleepingTree that includes the idle proxies, of which there are about idleCount.
func (p *Phase) beginSleepingRebuild(g *proxyGroup, idleCount int) {
	g.idleCost = 0
	g.sleepingTree.beginRebuild(idleCount)
	for _, t := range g.getAwakeTrees() {
		for _, leafProxy := range t.proxies {
			if p.countIdleFrames(g, leafProxy) >= 0 {
				g.sleepingTree.builder.addProxy(leafProxy, &p.table.Boxes[leafProxy.slot])
			}
		}
	}
}

// estimateIdleCounts counts the idle proxies of g in a strided sample, whose offset changes
// in each frame. longIdleCount covers those whose tombstone searches have all failed.
func (p *Phase) estimateIdleCounts(g *proxyGroup) (idleCount, longIdleCount int) {
	for _, t := range g.getAwakeTrees() {
		stride := min(1+len(t.proxies)/minIdleSamples, maxIdleSampleStride)
		for i := int(p.frameNumber) % stride; i < len(t.proxies); i += stride {
			idleFrames := p.countIdleFrames(g, t.proxies[i])
			idleCount += stride * int(geom.Bit(idleFrames >= 0))
			longIdleCount += stride * int(geom.Bit(idleFrames >= tombstoneSearchFrames))
		}
	}
	return idleCount, longIdleCount
}

// countIdleFrames returns the number of frames since leafProxy reached the sleep threshold
// of g. The result is negative before that frame, or if leafProxy is a tombstone.
func (p *Phase) countIdleFrames(g *proxyGroup, leafProxy proxy) int {
	if leafProxy == tombstone {
		return -1
	}
	return int(p.frameNumber-p.locations[leafProxy.slot].lastMoveFrame) - int(g.sleepPolicy.getThreshold())
}

func (p *Phase) isSleeping(id proxyID) bool {
	return p.getTree(tableSlot(p.table.Slot(int(id)))).isSleeping
}
