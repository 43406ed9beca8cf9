package fast

import (
	"runtime"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase is a [broad.Phase] built on 8-wide BVHs. Create one with [New].
//
// Between two mutations, any number of goroutines may query it concurrently.
// A mutation (Insert, Update, Move, SetFilter, Remove, Observe) must not run
// concurrently with any other call.
type Phase struct {
	table         *broad.Table
	locations     []proxyLocation // each proxy's tree and leaf, indexed by tableSlot
	filters       []broad.Filter  // the collision filters, indexed by tableSlot
	hasIgnoreMask bool            // some proxy has had a filter that ignores a layer

	trees      []*tree        // the trees of both groups, indexed by treeIndex
	groups     [2]*proxyGroup // the dynamic group, then the static group
	workerPool *workerPool
	moveArgs   *moveArgs
	meter      trace.Meter

	frameNumber      uint16 // a frame counter that may wrap around
	rebuildHeuristic rebuildHeuristic
	pairCache        sleepingPairCache
	previousFrame    *previousFrame // the snapshot for Changes; nil until its first call
	queryState       sharedQueryState
	tombstoneQuery   boxQuery // scratch memory of findTombstone
}

// New returns an empty Phase that uses at most threads threads, and at least
// one. With more than one, the order of the pairs varies from run to run.
// There is nothing to close: the goroutines exit when the Phase is garbage collected.
func New(threads int) *Phase {
	p := &Phase{table: new(broad.Table), moveArgs: new(moveArgs)}
	p.workerPool = newWorkerPool(max(1, min(threads, runtime.GOMAXPROCS(0))))
	p.groups = [2]*proxyGroup{p.newGroup(false), p.newGroup(true)}
	runtime.AddCleanup(p, (*workerPool).stop, p.workerPool)
	return p
}

// Insert adds box under id, with the default filter. id must not be in use.
func (p *Phase) Insert(id int, box geom.AABB) error { return p.InsertWith(id, box, broad.Filter{}) }

// InsertWith adds box with the collision filter f, which selects the pairs that
// are reported. Static boxes are never tested against each other.
func (p *Phase) InsertWith(id int, box geom.AABB, f broad.Filter) error {
	if err := f.Check(); err != nil {
		return err
	}
	if err := p.table.Insert(id, box); err != nil {
		return err
	}
	// A new proxy is idle until it moves, so a game level sleeps as soon as it is loaded.
	lastMoveFrame := p.frameNumber - p.selectGroup(f).sleepPolicy.getThreshold()
	p.locations = append(p.locations, proxyLocation{lastMoveFrame: lastMoveFrame})
	p.filters = append(p.filters, broad.Filter{})
	if p.previousFrame != nil {
		p.previousFrame.addProxy()
	}
	p.attachProxy(tableSlot(p.table.Len()-1), f)
	return nil
}

// SetFilter replaces the collision filter of the box id with f.
func (p *Phase) SetFilter(id int, f broad.Filter) error {
	if err := p.table.CheckFilter(id, f); err != nil {
		return err
	}
	if slot := tableSlot(p.table.Slot(id)); p.filters[slot] != f {
		p.detachProxy(slot)
		p.attachProxy(slot, f)
		if p.previousFrame != nil {
			p.previousFrame.hasFilterChanges = true
		}
	}
	return nil
}

// attachProxy sets the filter of the proxy in slot, which is in no tree, and adds the proxy to the group for f.
func (p *Phase) attachProxy(slot tableSlot, f broad.Filter) {
	p.filters[slot] = f
	p.hasIgnoreMask = p.hasIgnoreMask || f.Ignore != 0
	p.addPendingProxy(p.selectGroup(f), slot)
	p.markProxyChanged(p.table.IDs[slot])
}

// Update replaces the box of id, which must be in use. If box equals the
// current one, a sleeping box stays asleep.
func (p *Phase) Update(id int, box geom.AABB) error {
	slot := tableSlot(p.table.Slot(id))
	if slot < 0 || !box.Valid() {
		return p.table.Update(id, box) // returns the error
	}
	if p.storeBox(slot, &box) {
		p.markProxyChanged(id)
	}
	return nil
}

// storeBox writes a valid box to slot, and reports whether it differs from the stored one.
func (p *Phase) storeBox(slot tableSlot, box *geom.AABB) bool {
	stored := &p.table.Boxes[slot]
	if *stored == *box {
		return false
	}
	// A struct copy would use wide loads that span several of the caller's
	// stores, which causes a store-forwarding stall.
	stored.Min[0], stored.Min[1], stored.Min[2] = box.Min[0], box.Min[1], box.Min[2]
	stored.Max[0], stored.Max[1], stored.Max[2] = box.Max[0], box.Max[1], box.Max[2]
	location := &p.locations[slot]
	location.lastMoveFrame = p.frameNumber
	if t := p.trees[location.tree]; t.isSleeping {
		t.wokenLeaves.add(location.leaf)
	} else {
		t.markBoxDirty(location.leaf)
	}
	return true
}

// Remove deletes the box and the filter of id. The id can then be reused.
func (p *Phase) Remove(id int) error {
	slot := tableSlot(p.table.Slot(id))
	if slot < 0 {
		return p.table.Remove(id) // returns the error
	}
	pending := p.getTree(slot).group.pendingTree
	p.detachProxy(slot)
	lastSlot := tableSlot(p.table.Len() - 1)
	if slot != lastSlot { // the table will move its last proxy into slot
		p.getTree(lastSlot).proxies[p.locations[lastSlot].leaf].slot = slot
	}
	p.locations = swapRemove(p.locations, slot)
	p.filters = swapRemove(p.filters, slot)
	if p.previousFrame != nil {
		p.previousFrame.removeProxy(proxyID(id), slot)
	}
	p.markProxyChanged(id)
	err := p.table.Remove(id)
	if pending.countTombstones() > p.table.Len()+maxExtraTombstones {
		p.rebuildAwakeTrees()
	}
	return err
}

// swapRemove deletes s[i] in O(1) by moving the last element to index i, as [broad.Table] does.
func swapRemove[T any, Index ~int | ~int32](s []T, i Index) []T {
	last := len(s) - 1
	s[i] = s[last]
	return s[:last]
}

// markProxyChanged records that the boxes or filters of ids have changed.
func (p *Phase) markProxyChanged(ids ...int) {
	p.queryState.readiness = notReady
	if p.previousFrame != nil {
		p.previousFrame.markProxyDirty(ids)
	}
}

// Has reports whether id is in use.
func (p *Phase) Has(id int) bool { return p.table.Has(id) }

// Pairs appends to dst every overlapping pair that the filters allow.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair {
	start := len(dst)
	cache := &p.pairCache
	p.queryState.mutex.Lock()
	if previous := p.previousFrame; previous != nil && previous.isCurrent { // reuse the result of Changes
		dst = append(dst, cache.pairs[:cache.reportedCount]...)
		dst = append(dst, previous.pairs...)
	} else {
		p.beginFrame()
		dst = append(dst, cache.pairs...)
		p.meter.Count.Visits += len(cache.pairs)
		dst = p.finishFrame(dst)
	}
	p.queryState.mutex.Unlock()
	p.reportPairs(dst[start:])
	return dst
}

// Work returns the operation counts since [New]. It counts eight tests for each
// box or ray tested against a node, including empty lanes; one comparison for
// each step of a BVH build; and one visit for each refitted AABB and each cached pair.
func (p *Phase) Work() trace.Work {
	p.queryState.mutex.RLock()
	defer p.queryState.mutex.RUnlock()
	return p.meter.Work().Add(trace.Work{Tests: lanes * int(p.queryState.testCount.Load())})
}

// Observe sets the observer to o. It receives every hit that a later call returns,
// on the calling goroutine, and no misses. A nil o removes the observer.
func (p *Phase) Observe(o trace.Observer) { p.meter.Observe(o) }

func (p *Phase) reportPairs(pairs []geom.Pair) {
	if p.meter.Observed() {
		for _, pair := range pairs {
			p.meter.Report(trace.Step{Kind: trace.Hit, A: pair.A, B: pair.B})
		}
	}
}

// reportHit passes a query's or a cast's hit on id to the observer, unless id is [trace.None].
func (p *Phase) reportHit(id int) {
	if p.meter.Observed() && id != trace.None {
		p.meter.Report(trace.Step{Kind: trace.Hit, A: id, B: trace.None})
	}
}

func (p *Phase) reportHits(hits []broad.Hit) {
	if p.meter.Observed() {
		for _, hit := range hits {
			p.reportHit(hit.ID)
		}
	}
}
