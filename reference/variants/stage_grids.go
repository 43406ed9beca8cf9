package variants

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

// gridBase is the state that all grid stages share: a uniform grid, and the home
// cell of each slot.
type gridBase struct {
	Lattice
	homeCells []int
}

func (h *gridBase) assignHomeCells(boxes []geom.AABB) {
	h.Lattice = FitLattice(boxes)
	h.homeCells = h.Homes(boxes, h.homeCells[:0])
}

// mapGrid is a uniform grid whose cells are stored in a hash map.
type mapGrid struct{ gridBase }

// search stores each box in its home cell only, and tests it against that cell and
// the 13 neighbours with higher indices (a half stencil).
func (g *mapGrid) search(s *Stage) {
	g.assignHomeCells(s.Boxes)
	cells := make(map[int][]int32, s.Len())
	for slot, c := range g.homeCells {
		cells[c] = append(cells[c], int32(slot))
	}
	ahead := g.Ahead()
	for slot, c := range g.homeCells {
		own, _ := slices.BinarySearch(cells[c], int32(slot))
		s.testSlots(int32(slot), cells[c][own+1:])
		for _, step := range ahead {
			s.testSlots(int32(slot), cells[c+step])
		}
	}
}

// sortedGrid is a uniform grid in compressed sparse row (CSR) form: the slots of
// cell c are order[cellStarts[c]:cellStarts[c+1]].
type sortedGrid struct {
	gridBase
	sortedSlots, cellStarts []int32
}

// sort is a counting sort by home cell: a histogram, a prefix sum and a scatter.
// It makes no comparisons, and costs O(n + cells).
func (g *sortedGrid) sort(boxes []geom.AABB) {
	g.assignHomeCells(boxes)
	g.sortedSlots = resizeSlice(g.sortedSlots, len(boxes))
	g.cellStarts = resizeSlice(g.cellStarts, g.Cells()+1)
	clear(g.cellStarts)
	for _, c := range g.homeCells {
		g.cellStarts[c]++
	}
	sum := int32(0)
	for c, count := range g.cellStarts {
		sum += count
		g.cellStarts[c] = sum // the end offset of cell c
	}
	for slot, c := range slices.Backward(g.homeCells) {
		g.cellStarts[c]-- // filling backwards leaves the start offset
		g.sortedSlots[g.cellStarts[c]] = int32(slot)
	}
}

func (g *sortedGrid) search(s *Stage) {
	g.sort(s.Boxes)
	g.scanCells(s)
}

// scanCells finds the boxes of each neighbouring cell by two array reads instead
// of a map lookup.
func (g *sortedGrid) scanCells(s *Stage) {
	ahead := g.Ahead()
	for i, slot := range g.sortedSlots {
		c := g.homeCells[slot]
		s.testSlots(slot, g.sortedSlots[i+1:g.cellStarts[c+1]])
		for _, step := range ahead {
			s.testSlots(slot, g.sortedSlots[g.cellStarts[c+step]:g.cellStarts[c+step+1]])
		}
	}
}

// runGrid is a sortedGrid that scans cells adjacent on x as one contiguous range.
type runGrid struct{ sortedGrid }

// runs returns the five contiguous ranges of g.sortedSlots against which the box
// g.sortedSlots[i] is tested.
func (g *runGrid) runs(i int) (runs [5][]int32) {
	c := g.homeCells[g.sortedSlots[i]]
	runs[0] = g.sortedSlots[i+1 : g.cellStarts[c+2]] // the remainder of cell c, and cell c+1
	for k, row := range g.RowsAhead() {
		runs[k+1] = g.sortedSlots[g.cellStarts[c+row-1]:g.cellStarts[c+row+2]] // three cells adjacent on x
	}
	return runs
}

// search runs five inner loops for each box instead of fourteen.
func (g *runGrid) search(s *Stage) {
	g.sort(s.Boxes)
	for i, slot := range g.sortedSlots {
		for _, run := range g.runs(i) {
			s.testSlots(slot, run)
		}
	}
}

type branchlessGrid struct{ runGrid }

// search is [runGrid.search] with the branchless overlap test, which avoids branch
// mispredictions.
func (g *branchlessGrid) search(s *Stage) {
	g.sort(s.Boxes)
	for i, slot := range g.sortedSlots {
		box := &s.Boxes[slot]
		for _, run := range g.runs(i) {
			s.Count.Visits++
			s.Count.Tests += len(run)
			for _, other := range run {
				if geom.Meets(box, &s.Boxes[other]) {
					s.reportPair(slot, other)
				}
			}
		}
	}
}
