package grid

import (
	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

const (
	cubeScale = 2 // the minimum footprint scale for cubes: see [Footprint]

	// cellSizeInRadii is the cell size divided by the radius of the largest box, as
	// in [CellSize]. 4 would also be correct, but produces more entries to sort.
	cellSizeInRadii = 1.5 * 2 * cubeScale

	// minBoxesPerWorker is roughly the box count that amortises starting a goroutine in every step.
	minBoxesPerWorker = 1000
)

// A gridLevel is one level of the hierarchical grid: a uniform grid for one size class.
type gridLevel struct {
	Grid
	maxRadius float64 // every box's radius is between maxRadius/2 and maxRadius

	// Parallel arrays, indexed by object:
	tableSlots []int // slots in the Phase's table
	ids        []int
	boxes      []geom.AABB
	footprints []Footprint
}

// build rebuilds the level from the boxes in l.tableSlots. radii is indexed by table slot.
func (l *gridLevel) build(table *broad.Table, radii []float64, threadCount int) {
	n := len(l.tableSlots)
	l.Edge = cellSizeInRadii * l.maxRadius
	l.MaxWorkers = min(threadCount, n/minBoxesPerWorker)
	l.ids = resizeSlice(l.ids, n)
	l.boxes = resizeSlice(l.boxes, n)
	l.footprints = resizeSlice(l.footprints, n)
	bitonic.Share(l.getWorkerCount(), n, func(_, from, to int) {
		for i := from; i < to; i++ {
			slot := l.tableSlots[i]
			l.ids[i] = table.IDs[slot]
			l.boxes[i] = table.Boxes[slot]
			l.footprints[i] = newCubeFootprint(&l.boxes[i], cubeScale*radii[slot])
		}
	})
	if err := l.Build(l.footprints); err != nil {
		panic(err) // unreachable: l.Edge is derived from the largest footprint
	}
}

// appendPairs appends the overlapping pairs within the level to dst, as ids.
func (l *gridLevel) appendPairs(dst []geom.Pair) []geom.Pair {
	start := len(dst)
	dst = l.Pairs(Overlapping(l.boxes), dst)
	for i, p := range dst[start:] {
		dst[start+i] = geom.MakePair(l.ids[p.A], l.ids[p.B])
	}
	return dst
}

// appendCrossLevelPairs appends the overlapping pairs between l and larger to dst.
// If two boxes overlap, the larger one's footprint contains the smaller one's centre,
// so each box of l needs one cell lookup. The grids are only read, so no passes are needed.
func (l *gridLevel) appendCrossLevelPairs(larger *gridLevel, m *trace.Meter, dst []geom.Pair) []geom.Pair {
	outputs := l.runWorkers(len(l.boxes), func(out *workerOutput, from, to int) {
		for a := from; a < to; a++ {
			run := larger.Lookup(CellOf(l.footprints[a].Centre, larger.Edge))
			for _, e := range run {
				b := e.Object()
				hit := geom.Meets(&l.boxes[a], &larger.boxes[b])
				out.recordTest(m, l.ids[a], larger.ids[b], hit)
			}
		}
	})
	m.Count.Visits += len(l.boxes)
	return mergeOutputs(outputs, m, dst)
}

// visitCandidates is a range query. It calls visit once for each object whose home
// cell is within maxRadius of box. If that range has more cells than the level has
// objects, it visits all objects instead.
func (l *gridLevel) visitCandidates(box *geom.AABB, m *trace.Meter, visit func(object int)) {
	var first, last Cell
	cellCount := 1.0
	for axis := range 3 {
		first[axis] = computeCellIndex(float64(box.Min[axis])-l.maxRadius, l.Edge)
		last[axis] = computeCellIndex(float64(box.Max[axis])+l.maxRadius, l.Edge)
		cellCount *= float64(last[axis] - first[axis] + 1)
	}
	if cellCount > float64(len(l.boxes)) {
		for object := range l.boxes {
			visit(object)
		}
		return
	}
	m.Count.Visits += int(cellCount)
	for c := range iterateCells(first, last) {
		for _, e := range l.Lookup(c) {
			// Another cell of the range may have the same hash.
			if !e.Phantom() && CellOf(l.footprints[e.Object()].Centre, l.Edge) == c {
				visit(e.Object())
			}
		}
	}
}

// newForwardingObserver returns an observer that forwards the level's trace events to
// m, with object indices mapped to ids. It returns nil if m has no observer.
func (l *gridLevel) newForwardingObserver(m *trace.Meter) trace.Observer {
	if !m.Observed() {
		return nil
	}
	getID := func(object int) int {
		if object == trace.None {
			return trace.None
		}
		return l.ids[object]
	}
	return func(s trace.Step) {
		s.A = getID(s.A)
		s.B = getID(s.B)
		m.Report(s)
	}
}
