package fast

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// A worker is one thread's traversal stack and pair buffer.
type worker struct {
	collector *pairCollector
	stack     []*overlapBuffer // the traversal buffers, indexed by recursion depth
	pairs     []geom.Pair      // the pairs not yet flushed to collector
	testCount int              // node tests not yet added to collector
	_         cacheLinePadding
}

// A pairCollector accumulates the pairs and the test count of all workers in one search.
type pairCollector struct {
	filters    []broad.Filter // the collision filters by tableSlot; nil if no pair needs filtering
	testBudget int64

	mutex         sync.Mutex
	pairs         []geom.Pair
	overflowCount int          // pairs that were counted but did not fit in pairs
	testCount     atomic.Int64 // the node test count of all workers
}

const unlimitedBudget = math.MaxInt

// allocateBuffers allocates the buffers of w for a traversal of two trees with up to
// treeHeight levels each.
func (w *worker) allocateBuffers(treeHeight int) {
	if w.pairs == nil {
		w.pairs = make([]geom.Pair, 0, maxBatchOverlaps)
	}
	for len(w.stack) < 2*treeHeight {
		w.stack = append(w.stack, new(overlapBuffer))
	}
}

// reservePairs returns the n elements after the end of w.pairs, flushing first if they do not fit.
func (w *worker) reservePairs(n int) []geom.Pair {
	if len(w.pairs)+n > cap(w.pairs) {
		w.flushPairs()
	}
	return w.pairs[len(w.pairs) : len(w.pairs)+n]
}

// flushPairs moves the buffered pairs to the collector. Buffering amortizes the lock over hundreds of pairs.
func (w *worker) flushPairs() {
	if len(w.pairs) == 0 {
		return
	}
	c := w.collector
	c.mutex.Lock()
	switch {
	case len(c.pairs)+len(w.pairs) <= cap(c.pairs):
		c.pairs = append(c.pairs, w.pairs...)
	case len(c.pairs) < largePairCount:
		c.pairs = slices.Grow(c.pairs, len(c.pairs)) // doubles the capacity; append would add only 25%
		c.pairs = append(c.pairs, w.pairs...)
	default:
		c.overflowCount += len(w.pairs)
	}
	c.mutex.Unlock()
	w.pairs = w.pairs[:0]
}

// isOverBudget reports whether the search has exceeded its test budget.
// It updates the shared counter once per budgetCheckInterval tests.
func (w *worker) isOverBudget() bool {
	if w.testCount < budgetCheckInterval {
		return false
	}
	if w.collector.testCount.Add(int64(w.testCount)) > w.collector.testBudget {
		return true
	}
	w.testCount = 0
	return false
}

// collectPairs runs the queued jobs, and appends their pairs to dst. If testCount
// reaches testBudget, the search was aborted and pairs is incomplete.
// If the output overflows, it runs the jobs again with a large enough slice.
func (p *workerPool) collectPairs(dst []geom.Pair, filters []broad.Filter, treeHeight, testBudget int) (pairs []geom.Pair, testCount int) {
	workers := p.getActiveWorkers()
	c := &p.collector
	*c = pairCollector{filters: filters, testBudget: int64(testBudget), pairs: dst}
	for _, w := range workers {
		w.allocateBuffers(treeHeight)
	}
	jobs := p.runJobs()
	for _, w := range workers {
		w.flushPairs()
		c.testCount.Add(int64(w.testCount))
		w.testCount = 0
	}
	pairs = c.pairs
	c.pairs = nil // the caller owns the slice
	testCount = int(min(c.testCount.Load(), c.testBudget))
	if c.overflowCount == 0 || testCount == testBudget {
		return pairs, testCount
	}
	pairCount := len(pairs) + c.overflowCount
	resized := make([]geom.Pair, 0, pairCount+pairCount/pairHeadroomDivisor)
	p.jobs = jobs
	return p.collectPairs(append(resized, dst...), filters, treeHeight, testBudget)
}
