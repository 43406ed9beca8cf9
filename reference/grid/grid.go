package grid

import (
	"slices"

	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/trace"
)

// The trace events of a [Grid] or a [LiuYang], in addition to hits and misses.
const (
	HomeCell    trace.Kind = "home"      // Box, of type Place, is the home cell of object A
	PhantomCell trace.Kind = "phantom"   // Box, of type Place, is a phantom cell of object A
	PassStarted trace.Kind = "pass"      // the pass over the cells of type Place starts
	CellStarted trace.Kind = "cell"      // the search of the collision cell at entry Place starts
	Skipped     trace.Kind = "skip"      // pass Place skips A and B, by the rule of [Skip]
	NotOwned    trace.Kind = "not owned" // replaces a hit: A and B overlap, but their owner is not in pass Place
)

// A Grid is a sort-based parallel uniform grid (§3) with Le Grand's rules, for
// objects indexed from 0. [LiuYang] is the same grid without those rules. The
// results, their order and the operation counts are independent of MaxWorkers.
// With an observer, all work runs on the caller's goroutine.
//
// Each step fills one of the arrays, which are read-only and reused on the next frame.
type Grid struct {
	trace.Meter
	Edge       float64 // the cell size; [Footprint] specifies its lower bounds
	MaxWorkers int     // the maximum number of concurrent goroutines

	Controls []Control              // the control bits, indexed by object
	Slots    []Entry                // Types slots for object i, starting with its home at i·Types
	Entries  []Entry                // the slots in use
	Cells    [Types][]CollisionCell // the collision cells by type, in the order of Entries

	workerOutputs []workerOutput // the output buffers, indexed by worker
}

// NewGrid returns an empty grid with cells of edge length cellSize and up to
// workerCount workers.
func NewGrid(cellSize float64, workerCount int) *Grid {
	return &Grid{Edge: cellSize, MaxWorkers: workerCount}
}

// Len returns the number of objects.
func (g *Grid) Len() int { return len(g.Controls) }

// Build runs Fill, Compact, Sort and FindCells. With m entries, at most eight per
// object, it costs O(m log² m).
func (g *Grid) Build(footprints []Footprint) error {
	if err := g.Fill(footprints); err != nil {
		return err
	}
	g.Compact()
	g.Sort()
	g.FindCells()
	return nil
}

// Sort groups the entries by cell with a bitonic sort, home entries first (§3.2).
func (g *Grid) Sort() {
	net := bitonic.NewNetwork(len(g.Entries))
	bitonic.Run(net, g.Entries, g.getWorkerCount())
	g.Count.Comparisons += net.Comparisons()
}

func (g *Grid) getWorkerCount() int {
	if g.Observed() {
		return 1
	}
	return max(g.MaxWorkers, 1)
}

// resizeSlice returns s with length n, reusing its memory if the capacity allows.
func resizeSlice[E any](s []E, n int) []E { return slices.Grow(s[:0], n)[:n] }
