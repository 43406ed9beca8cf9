package variants

import (
	"runtime"
	"sync/atomic"

	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// GridMethod is the interface shared by [grid.LiuYang] and [grid.Grid], after
// Build.
type GridMethod interface {
	Len() int
	Observed() bool
	CollisionCells() []grid.CollisionCell
	Candidates(c grid.CollisionCell, visit func(a, b int)) int
	Pairs(test func(a, b int) bool, dst []geom.Pair) []geom.Pair
}

// GridCountAtOnce demonstrates the lost-update race condition of Liu and Yang's
// §1.3. It processes all collision cells of g concurrently, one goroutine each,
// and increments a counter on both objects of every candidate pair. It returns the
// sum of the counters, which is too low by the number of lost updates.
func GridCountAtOnce(g GridMethod) int { return countHitsConcurrently(g, yieldProcessor) }

// GridCountInPasses is [GridCountAtOnce] with the cells processed in passes, which
// prevents lost updates.
func GridCountInPasses(g GridMethod) int { return countHitsInPasses(g, yieldProcessor) }

// yieldProcessor simulates the duration of a collision response.
func yieldProcessor(int) { runtime.Gosched() }

func countHitsConcurrently(g GridMethod, pause func(object int)) int {
	counts := newObjectCounters(g, pause)
	cells := g.CollisionCells()
	workers := len(cells)
	if g.Observed() {
		workers = 1
	}
	bitonic.Share(workers, len(cells), func(_, from, to int) {
		for _, c := range cells[from:to] {
			g.Candidates(c, counts.incrementPairCounts)
		}
	})
	return counts.computeTotal()
}

func countHitsInPasses(g GridMethod, pause func(object int)) int {
	counts := newObjectCounters(g, pause)
	g.Pairs(func(a, b int) bool {
		counts.incrementPairCounts(a, b)
		return false
	}, nil)
	return counts.computeTotal()
}

// objectCounters has a counter for each object. Each load and each store is
// atomic, so the only error is a lost update: the read-modify-write as a whole is
// not atomic.
type objectCounters struct {
	counts   []atomic.Int64
	raceHook func(object int) // a hook that runs between the load and the store
}

func newObjectCounters(g GridMethod, pause func(object int)) objectCounters {
	return objectCounters{counts: make([]atomic.Int64, g.Len()), raceHook: pause}
}

func (c objectCounters) incrementPairCounts(a, b int) {
	for _, object := range [2]int{a, b} {
		count := c.counts[object].Load()
		c.raceHook(object)
		c.counts[object].Store(count + 1)
	}
}

func (c objectCounters) computeTotal() (total int) {
	for i := range c.counts {
		total += int(c.counts[i].Load())
	}
	return total
}
