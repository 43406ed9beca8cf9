package trace

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// Work stores the operation counts of a structure. Unlike elapsed time, they are
// deterministic: the same on every machine and in every run.
type Work struct {
	Tests       int // overlap tests of an object against another object or a query
	Comparisons int // key comparisons while sorting or sweeping
	Visits      int // nodes, cells or list entries visited
}

// Total returns the sum of the three counts.
func (w Work) Total() int { return w.Tests + w.Comparisons + w.Visits }

// Add returns the sum of w and v.
func (w Work) Add(v Work) Work {
	return Work{w.Tests + v.Tests, w.Comparisons + v.Comparisons, w.Visits + v.Visits}
}

// Since returns the difference w − earlier: the operations counted after the snapshot
// earlier.
func (w Work) Since(earlier Work) Work {
	return Work{w.Tests - earlier.Tests, w.Comparisons - earlier.Comparisons, w.Visits - earlier.Visits}
}

// String formats the three counts with their names.
func (w Work) String() string {
	return fmt.Sprintf("%d tests, %d comparisons, %d visits", w.Tests, w.Comparisons, w.Visits)
}

// Meter stores a structure's operation counts and its observer. Structures embed
// one. The zero Meter has zero counts and no observer.
type Meter struct {
	Count    Work
	observer Observer
}

// Work returns the operation counts since the structure was created.
func (m *Meter) Work() Work { return m.Count }

// Observe sets the observer of all later steps. A nil o removes it.
func (m *Meter) Observe(o Observer) { m.observer = o }

// Observed reports whether an observer is set.
func (m *Meter) Observed() bool { return m.observer != nil }

// Report passes s to the observer. Without an observer, it costs one nil check.
func (m *Meter) Report(s Step) {
	if m.observer != nil {
		m.observer(s)
	}
}

// Test is an instrumented overlap test: it calls [geom.Meets] on a and b, whose
// ids are i and j, and counts and reports the test.
func (m *Meter) Test(i, j int, a, b *geom.AABB) bool {
	hit := geom.Meets(a, b)
	m.Tested(i, j, hit)
	return hit
}

// Tested counts and reports an overlap test of ids i and j that the caller
// performed, with the result hit.
func (m *Meter) Tested(i, j int, hit bool) {
	m.Count.Tests++
	if m.observer != nil {
		m.reportTest(i, j, hit)
	}
}

func (m *Meter) reportTest(i, j int, hit bool) {
	kind := Miss
	if hit {
		kind = Hit
	}
	m.observer(Step{Kind: kind, A: i, B: j})
}
