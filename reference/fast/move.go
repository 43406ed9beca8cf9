package fast

import (
	"math"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// moveArgs stores the arguments of the jobs of Move. It has no pointer to the Phase,
// because the workers' goroutines would then prevent its garbage collection.
type moveArgs struct {
	table       *broad.Table
	locations   []proxyLocation
	newBoxes    []geom.AABB // the new AABBs, indexed by id
	ids         []int
	frameNumber uint16
}

// Move is the batch update of [broad.Move]: it updates each of ids to frame[id], or
// returns an error and changes nothing. For many boxes it is faster than calls of
// Update, and it runs in parallel if ids is in ascending order.
func (p *Phase) Move(frame []geom.AABB, ids []int) error {
	*p.moveArgs = moveArgs{p.table, p.locations, frame, ids, p.frameNumber}
	defer func() { *p.moveArgs = moveArgs{} }()
	p.workerPool.setWorkload(len(ids))
	p.workerPool.addRangeJobs(job{run: (*worker).checkBoxes, moveArgs: p.moveArgs}, len(ids), proxiesPerJob)
	var result moveResult
	for _, j := range p.workerPool.runJobs() {
		result.merge(j.moveResult)
	}
	if result.mayBeInvalid {
		if err := broad.CheckMove(p.table, frame, ids); err != nil {
			return err
		}
	}
	p.markProxyChanged(ids...)
	if result.isUnsorted || len(ids) <= p.countAwakeProxies()/sparseUpdateDivisor {
		for _, id := range ids {
			p.storeBox(tableSlot(p.table.Slot(id)), &frame[id])
		}
		return nil
	}
	p.workerPool.addRangeJobs(job{run: (*worker).copyBoxes, moveArgs: p.moveArgs}, len(ids), proxiesPerJob)
	for _, j := range p.workerPool.runJobs() {
		result.merge(j.moveResult)
	}
	for _, t := range p.trees {
		if result.dirtyTreeMask>>t.index&1 == 1 {
			p.markMovedProxies(t, ids)
		}
	}
	return nil
}

// A moveResult is the output of one job of Move.
type moveResult struct {
	mayBeInvalid  bool   // an id or a box failed the conservative check
	isUnsorted    bool   // the ids are not strictly ascending, so two workers could write one slot
	dirtyTreeMask uint16 // bit i is set if a proxy of tree i has moved
}

func (r *moveResult) merge(other moveResult) {
	r.mayBeInvalid = r.mayBeInvalid || other.mayBeInvalid
	r.isUnsorted = r.isUnsorted || other.isUnsorted
	r.dirtyTreeMask |= other.dirtyTreeMask
}

// checkBoxes is a conservative check of the job's range of ids. If the check fails, [broad.CheckMove] finds the error, if any.
func (*worker) checkBoxes(j *job) {
	table := j.moveArgs.table
	newBoxes := j.moveArgs.newBoxes
	previousID := -1
	if j.begin > 0 {
		previousID = j.moveArgs.ids[j.begin-1]
	}
	for _, id := range j.moveArgs.ids[j.begin:j.end] {
		if !table.Has(id) || id >= len(newBoxes) || !hasValidExtents(&newBoxes[id]) {
			j.moveResult.mayBeInvalid = true
		}
		if id <= previousID {
			j.moveResult.isUnsorted = true
		}
		previousID = id
	}
}

// hasValidExtents is a conservative [geom.AABB.Valid], with four comparisons instead of nine.
// It is false for every invalid box, and for a valid one whose extents overflow.
func hasValidExtents(b *geom.AABB) bool {
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	return x >= 0 && y >= 0 && z >= 0 && x+y+z <= math.MaxFloat32
}

// copyBoxes stores the new AABBs of the job's range of ids. It writes only their slots, so it needs no lock.
func (*worker) copyBoxes(j *job) {
	slotsPlusOne := j.moveArgs.table.SlotsPlusOne()
	boxes := j.moveArgs.table.Boxes
	locations := j.moveArgs.locations[:len(boxes)]
	newBoxes := j.moveArgs.newBoxes
	frameNumber := j.moveArgs.frameNumber
	var dirtyTreeMask uint16
	for _, id := range j.moveArgs.ids[j.begin:j.end] {
		slot := tableSlot(slotsPlusOne[id] - 1)
		// The first comparison is a fast path: it usually makes the full comparison unnecessary.
		if stored, box := &boxes[slot], &newBoxes[id]; stored.Min[0] != box.Min[0] || *stored != *box {
			*stored = *box
			location := &locations[slot]
			location.lastMoveFrame = frameNumber
			dirtyTreeMask |= 1 << (location.tree % maxTrees)
		}
	}
	j.moveResult.dirtyTreeMask = dirtyTreeMask
}

// markMovedProxies records the changes of copyBoxes in t: a full refit if t is awake, or else the leaves to wake.
func (p *Phase) markMovedProxies(t *tree, ids []int) {
	if !t.isSleeping {
		t.isAllDirty = true
		return
	}
	for _, id := range ids {
		if location := p.locations[p.table.Slot(id)]; location.tree == t.index && location.lastMoveFrame == p.frameNumber {
			t.wokenLeaves.add(location.leaf)
		}
	}
}
