package sectors

import (
	"errors"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Phase adapts an [ExactGrid] to [broad.Phase]. Insert, Update and Remove cost O(1).
// The first query after a change refits the planes and rebuilds the lists in O(n).
type Phase struct {
	broad.VersionedTable
	grid         ExactGrid
	builtVersion uint64 // the table's Version at the last rebuild
}

// New returns an empty Phase.
func New() *Phase { return &Phase{} }

// Grid returns the grid, rebuilt if stale. The caller must not modify the grid.
func (p *Phase) Grid() *ExactGrid {
	if p.builtVersion != p.Version() {
		p.builtVersion = p.Version() // set first, because an observer may call Grid during Build
		table := p.Table()
		p.grid.Build(table.IDs, table.Boxes, FitPlanes(table.Boxes))
	}
	return &p.grid
}

// Pairs appends every overlapping pair to dst. It makes about n²/16 tests on
// small, uniformly distributed boxes, and never more than n(n−1)/2.
func (p *Phase) Pairs(dst []geom.Pair) []geom.Pair { return p.Grid().Pairs(dst) }

// Query appends the ids of the boxes that overlap box to dst. A small box
// requires about n/8 tests.
func (p *Phase) Query(box geom.AABB, dst []int) ([]int, error) {
	if err := box.Check(); err != nil {
		return dst, err
	}
	return p.Grid().Query(box, dst), nil
}

// Validate checks the invariants of the table and of the most recently built lists.
func (p *Phase) Validate() error { return errors.Join(p.Table().Validate(), p.grid.Validate()) }

// Work returns the operation counts since New. Each list append counts as one visit.
func (p *Phase) Work() trace.Work { return p.grid.Work() }

// Observe sends all subsequent trace events to o. A nil o disables tracing.
func (p *Phase) Observe(o trace.Observer) { p.grid.Observe(o) }
