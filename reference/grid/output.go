package grid

import (
	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// A workerOutput is one worker's results for one step. Each worker writes only to
// its own, so no counter or list needs a lock.
type workerOutput struct {
	err         error           // the first error in Fill
	entryCount  int             // the number of used slots that Compact counted
	entryOffset int             // the index in Entries of the worker's first used slot
	cells       []CollisionCell // the collision cells that FindCells found
	testCount   int             // the number of overlap tests in a search
	pairs       pairList        // the overlapping pairs that a search found

	// Padding of one cache line prevents false sharing, in which cores that write
	// to the same line invalidate each other's caches.
	_ [64]byte
}

// runWorkers is [bitonic.Share] with an empty workerOutput for each worker. The
// outputs are in the order of their ranges, so their concatenation equals the
// output of a single worker.
func (g *Grid) runWorkers(n int, work func(out *workerOutput, from, to int)) []workerOutput {
	g.workerOutputs = resizeSlice(g.workerOutputs, min(g.getWorkerCount(), n))
	bitonic.Share(len(g.workerOutputs), n, func(worker, from, to int) {
		out := &g.workerOutputs[worker]
		*out = workerOutput{cells: out.cells[:0], pairs: out.pairs.reuseBlocks()} // reuses the buffers
		work(out, from, to)
	})
	return g.workerOutputs
}

// recordTest counts a test of a and b, stores the pair if hit is true, and notifies
// m's observer. It does not update m's counters, which would be a data race.
func (out *workerOutput) recordTest(m *trace.Meter, a, b int, hit bool) {
	out.testCount++
	kind := trace.Miss
	if hit {
		kind = trace.Hit
		out.pairs.add(a, b)
	}
	m.Report(trace.Step{Kind: kind, A: a, B: b})
}

// mergeOutputs adds the workers' test counts to m, and appends their pairs to dst.
func mergeOutputs(outputs []workerOutput, m *trace.Meter, dst []geom.Pair) []geom.Pair {
	for _, out := range outputs {
		m.Count.Tests += out.testCount
		dst = out.pairs.appendTo(dst)
	}
	return dst
}
