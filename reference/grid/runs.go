package grid

import "slices"

// A CollisionCell is a run of sorted entries with the same hash that can contain
// a candidate pair.
type CollisionCell struct{ Start, Homes, Phantoms int }

// hasPair reports whether the run has a candidate pair under the paper's method.
func (c CollisionCell) hasPair() bool { return c.Homes+c.Phantoms >= 2 }

// hasPairWithHome reports whether the run has a candidate pair under Le Grand's rules.
func (c CollisionCell) hasPairWithHome() bool { return c.Homes >= 1 && c.hasPair() }

// FindCells lists the runs with a home entry and at least one other entry.
// It costs O(m) for m entries.
func (g *Grid) FindCells() { g.findCells(CollisionCell.hasPairWithHome) }

// findCells lists the runs for which isCollisionCell returns true. Each worker scans
// the runs that start in its index range, even if they end beyond that range.
func (g *Grid) findCells(isCollisionCell func(CollisionCell) bool) {
	outputs := g.runWorkers(len(g.Entries), func(out *workerOutput, from, to int) {
		for i := from; i < to; i++ {
			if i > 0 && g.Entries[i-1].Hash() == g.Entries[i].Hash() {
				continue
			}
			if c := g.scanRun(i); isCollisionCell(c) {
				out.cells = append(out.cells, c)
			}
		}
	})
	g.clearCells()
	for _, out := range outputs {
		for _, c := range out.cells {
			t := g.Entries[c.Start].Hash().Type()
			g.Cells[t] = append(g.Cells[t], c)
		}
	}
	g.Count.Visits += len(g.Entries)
}

// CollisionCells returns the collision cells of all types.
func (g *Grid) CollisionCells() []CollisionCell { return slices.Concat(g.Cells[:]...) }

// Run returns the entries of the collision cell c.
func (g *Grid) Run(c CollisionCell) []Entry { return g.Entries[c.Start : c.Start+c.Homes+c.Phantoms] }

// Lookup finds the entries with c's hash by binary search, home entries first.
// It costs O(log m + k) for k results among m entries.
func (g *Grid) Lookup(c Cell) []Entry {
	hash := c.Hash()
	start, _ := slices.BinarySearch(g.Entries, MakeEntry(hash, false, 0))
	if start == len(g.Entries) || g.Entries[start].Hash() != hash {
		return nil
	}
	return g.Run(g.scanRun(start))
}

// scanRun counts the home and phantom entries of the run that begins at index start.
func (g *Grid) scanRun(start int) CollisionCell {
	c := CollisionCell{Start: start}
	hash := g.Entries[start].Hash()
	for _, e := range g.Entries[start:] {
		switch {
		case e.Hash() != hash:
			return c
		case e.Phantom():
			c.Phantoms++
		default:
			c.Homes++
		}
	}
	return c
}

func (g *Grid) clearCells() {
	for t := range g.Cells {
		g.Cells[t] = g.Cells[t][:0]
	}
}
