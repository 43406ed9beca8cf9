package grid

import (
	"math"
	"slices"

	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase is a hierarchical grid that implements [broad.Phase]. In the paper's uniform
// grid, one huge object enlarges every cell. Here each size class has its own [Grid],
// with half the cell size of the previous level.
//
// A box's size is its longest edge. Many long, thin boxes can therefore still share
// a few cells, which costs O(n²). Use a BVH for such scenes.
//
// Insert, Update and Remove cost O(1), because Pairs rebuilds the grids.
type Phase struct {
	trace.Meter
	broad.VersionedTable
	threadCount int

	radii        []float64    // the bounding radii, indexed by table slot
	levelsBySize []*gridLevel // level k has the radii up to (largest radius) / 2^k
	levels       []*gridLevel // the non-empty levels, largest first
	builtVersion uint64       // the table's Version at the last rebuild
}

// New returns an empty Phase that uses up to threadCount goroutines.
func New(threadCount int) *Phase { return &Phase{threadCount: threadCount} }

func (p *Phase) isStale() bool { return p.builtVersion != p.Version() }

// Pairs rebuilds the grids and appends every overlapping pair to dst, in an order
// that is independent of the thread count. With k levels it costs
// O(n log² n + kn log n), plus one test per candidate pair.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair {
	p.assignLevels()
	for i, l := range p.levels {
		l.Count = trace.Work{}
		l.Observe(l.newForwardingObserver(&p.Meter))
		l.build(p.Table(), p.radii, p.threadCount)
		dst = l.appendPairs(dst)
		for _, larger := range p.levels[:i] {
			dst = l.appendCrossLevelPairs(larger, &p.Meter, dst)
		}
		p.Count = p.Count.Add(l.Count)
	}
	p.builtVersion = p.Version()
	return dst
}

// assignLevels assigns each box to the level of its size class.
func (p *Phase) assignLevels() {
	for _, l := range p.levels {
		l.tableSlots = l.tableSlots[:0]
	}
	p.levels = p.levels[:0]
	if p.Table().Len() == 0 {
		return
	}
	p.computeRadii()
	largest := slices.Max(p.radii)
	for slot, r := range p.radii {
		k := math.Ilogb(largest / r) // log₂, rounded down
		for len(p.levelsBySize) <= k {
			p.levelsBySize = append(p.levelsBySize, &gridLevel{})
		}
		p.levelsBySize[k].tableSlots = append(p.levelsBySize[k].tableSlots, slot)
	}
	for k, l := range p.levelsBySize {
		if len(l.tableSlots) > 0 {
			l.maxRadius = math.Ldexp(largest, -k) // largest / 2^k
			p.levels = append(p.levels, l)
		} else {
			*l = gridLevel{} // releases the buffers, which would otherwise accumulate in every level as boxes resize
		}
	}
}

// computeRadii fills p.radii in parallel.
func (p *Phase) computeRadii() {
	boxes := p.Table().Boxes
	n := len(boxes)
	p.radii = resizeSlice(p.radii, n)
	bitonic.Share(min(p.threadCount, n/minBoxesPerWorker), n, func(_, from, to int) {
		for slot := from; slot < to; slot++ {
			p.radii[slot] = computePaddedRadius(&boxes[slot])
		}
	})
}

// Query appends the ids of the boxes that overlap box to dst, using the grids from
// the last call of Pairs. If the grids are stale it makes a linear scan, which is
// cheaper than a rebuild. Alternating updates and queries thus costs O(n) each:
// apply all of a frame's updates, call Pairs, and then query.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	testBox := func(id int, other *geom.AABB) {
		if p.Test(id, trace.None, other, &box) {
			dst = append(dst, id)
		}
	}
	if p.isStale() {
		for slot, id := range p.Table().IDs {
			testBox(id, &p.Table().Boxes[slot])
		}
		return dst, nil
	}
	for _, l := range p.levels {
		l.visitCandidates(&box, &p.Meter, func(object int) { testBox(l.ids[object], &l.boxes[object]) })
	}
	return dst, nil
}
