package grid

import (
	"errors"
	"fmt"
	"math"

	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/trace"
)

// ErrCellSize is wrapped by every error that Fill returns for valid boxes.
var ErrCellSize = errors.New("invalid cell size")

// Fill writes each object's control bits and slots in parallel (§3.1.2). Objects
// have disjoint slots, so the workers need no lock. After an error the grid is empty.
func (g *Grid) Fill(footprints []Footprint) error {
	return g.fillSlotsInParallel(len(footprints), func(object int) error {
		f := &footprints[object]
		home := CellOf(f.Centre, g.Edge)
		first, last := f.computeCellRange(g.Edge)
		if !isValidCellRange(home, first, last) {
			return fmt.Errorf("%w: the footprint width of object %d must be from 0 to Edge (%g); use CellSize", ErrCellSize, object, g.Edge)
		}
		g.writeSlots(object, home, first, last, func(c Cell) bool { return f.overlapsCell(c, g.Edge) })
		return nil
	})
}

// fillSlotsInParallel calls insertObject for objects 0 to n−1, distributed over the workers.
func (g *Grid) fillSlotsInParallel(n int, insertObject func(object int) error) error {
	g.reset(0)
	if isValid := g.Edge > 0 && g.Edge <= math.MaxFloat64; !isValid && n > 0 {
		return fmt.Errorf("%w: Edge must be positive and finite, got %g", ErrCellSize, g.Edge)
	}
	g.reset(n)
	outputs := g.runWorkers(n, func(out *workerOutput, from, to int) {
		for i := from; i < to && out.err == nil; i++ {
			out.err = insertObject(i)
		}
	})
	for _, out := range outputs {
		if out.err != nil {
			g.reset(0)
			return out.err
		}
	}
	return nil
}

// reset resizes the per-object arrays for n objects, and clears the previous frame's results.
func (g *Grid) reset(n int) {
	g.Controls = resizeSlice(g.Controls, n)
	g.Slots = resizeSlice(g.Slots, n*Types)
	g.Entries = g.Entries[:0]
	g.clearCells()
}

// getSlots returns all slots of object, including the unused ones.
func (g *Grid) getSlots(object int) []Entry { return g.Slots[object*Types : (object+1)*Types] }

// isValidCellRange reports whether the range from first to last contains home, and is
// at most two cells wide on each axis. All cells of such a range have different types.
func isValidCellRange(home, first, last Cell) bool {
	for axis := range 3 {
		if last[axis]-first[axis] > 1 || home[axis] < first[axis] || last[axis] < home[axis] {
			return false
		}
	}
	return true
}

// writeSlots fills the slots of object: home, then a phantom entry for each other
// cell from first to last that overlapsCell accepts, then [NoEntry].
func (g *Grid) writeSlots(object int, home, first, last Cell, overlapsCell func(Cell) bool) {
	slots := g.getSlots(object)
	slots[0] = MakeEntry(home.Hash(), false, object)
	g.reportCell(HomeCell, object, home)
	control := Control{Home: home.Type(), Touches: 1 << home.Type()}
	usedCount := 1
	for c := range iterateCells(first, last) {
		if c.Type() != control.Home && overlapsCell(c) {
			slots[usedCount] = MakeEntry(c.Hash(), true, object)
			g.reportCell(PhantomCell, object, c)
			control.Touches |= 1 << c.Type()
			usedCount++
		}
	}
	for ; usedCount < Types; usedCount++ {
		slots[usedCount] = NoEntry
	}
	g.Controls[object] = control
}

func (g *Grid) reportCell(kind trace.Kind, object int, c Cell) {
	if g.Observed() {
		g.Report(trace.Step{Kind: kind, A: object, B: trace.None, Place: int(c.Type()), Box: c.Box(g.Edge)})
	}
}

// Compact is parallel stream compaction: it copies the used slots to Entries, in
// order (§3.1.2). Each worker counts its used slots, and an exclusive prefix sum of
// the counts determines each worker's output offset.
func (g *Grid) Compact() {
	outputs := g.runWorkers(len(g.Controls), func(out *workerOutput, from, to int) {
		for _, c := range g.Controls[from:to] {
			out.entryCount += c.countCells()
		}
	})
	total := 0
	for i := range outputs {
		outputs[i].entryOffset = total
		total += outputs[i].entryCount
	}
	g.Entries = resizeSlice(g.Entries, total)
	bitonic.Share(len(outputs), len(g.Controls), func(worker, from, to int) {
		offset := outputs[worker].entryOffset
		for i := from; i < to; i++ {
			used := g.getSlots(i)[:g.Controls[i].countCells()]
			copy(g.Entries[offset:], used)
			offset += len(used)
		}
	})
	g.Count.Visits += total
}
