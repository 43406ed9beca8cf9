package grid

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Candidates calls visit for each candidate pair of c under Le Grand's rules:
// home-home and home-phantom pairs, except those that [Skip] assigns to an earlier
// pass. It returns their count, at most h(h−1)/2 + hp for h homes and p phantoms.
func (g *Grid) Candidates(c CollisionCell, visit func(a, b int)) (count int) {
	run := g.Run(c)
	pass := run[0].Hash().Type() // a cell is searched in the pass of its type
	for i, home := range run[:c.Homes] {
		a := home.Object()
		for _, other := range run[i+1:] {
			b := other.Object()
			if Skip(g.Controls[a], g.Controls[b], pass) {
				g.Report(trace.Step{Kind: Skipped, A: a, B: b, Place: int(pass)})
				continue
			}
			visit(a, b)
			count++
		}
	}
	return count
}

// Pass searches all collision cells of type t concurrently (§1.3.3), and appends
// to dst the candidate pairs for which test returns true.
//
// An object overlaps at most one cell of each type. Concurrent calls of test
// therefore never share an object, and test may modify objects a and b without a lock.
func (g *Grid) Pass(t Type, test func(a, b int) bool, dst []geom.Pair) []geom.Pair {
	return g.runPass(t, dst, func(c CollisionCell, out *workerOutput) { g.searchCell(c, test, out) })
}

// runPass calls search for each collision cell of type t, distributed over the workers.
func (g *Grid) runPass(t Type, dst []geom.Pair, search func(CollisionCell, *workerOutput)) []geom.Pair {
	g.reportStart(PassStarted, int(t))
	cells := g.Cells[t]
	outputs := g.runWorkers(len(cells), func(out *workerOutput, from, to int) {
		for _, c := range cells[from:to] {
			g.reportStart(CellStarted, c.Start)
			search(c, out)
		}
	})
	g.Count.Visits += len(cells)
	return mergeOutputs(outputs, &g.Meter, dst)
}

// searchCell tests the candidate pairs of c, and records the results in out, which
// is private to the calling worker.
func (g *Grid) searchCell(c CollisionCell, test func(a, b int) bool, out *workerOutput) {
	g.Candidates(c, func(a, b int) {
		hit := test(a, b)
		out.recordTest(&g.Meter, a, b, hit)
	})
}

// reportStart sends the observer the trace event for the start of a pass or a cell.
func (g *Grid) reportStart(kind trace.Kind, index int) {
	g.Report(trace.Step{Kind: kind, A: trace.None, B: trace.None, Place: index})
}

// Pairs runs [Grid.Pass] for each cell type, with a barrier between passes.
func (g *Grid) Pairs(test func(a, b int) bool, dst []geom.Pair) []geom.Pair {
	for t := range Type(Types) {
		dst = g.Pass(t, test, dst)
	}
	return dst
}

// Overlapping returns the AABB overlap test for objects that are indices into boxes.
func Overlapping(boxes []geom.AABB) func(a, b int) bool {
	return func(a, b int) bool { return geom.Meets(&boxes[a], &boxes[b]) }
}
