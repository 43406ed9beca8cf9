package variants

import (
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

// Lattice is a uniform grid with linear cell indices: x varies fastest, then y,
// then z. A box's home cell contains its minimum corner. No box is longer than a
// cell, so
//
//	if two boxes overlap, their home cells differ by at most 1 on each axis.
//
// A border of empty padding cells gives every home cell all 26 neighbours.
type Lattice struct {
	Origin geom.Vec3  // the minimum corner of cell (1, 1, 1)
	Edge   [3]float64 // the cell size on each axis
	Size   [3]int     // the cell count on each axis, including the padding
}

// FitLattice returns a uniform grid with the smallest cell size that fits every
// box. In a sparse world it enlarges the cells, so that the cell count is O(n).
func FitLattice(boxes []geom.AABB) Lattice {
	var world geom.AABB
	var longest [3]float64
	for axis := range 3 {
		world.Min[axis], world.Max[axis], longest[axis] = measureAxis(boxes, axis)
	}
	l := Lattice{Origin: world.Min}
	maxCellCount := float64(8*len(boxes) + 64)
	for axis, length := range longest { // the factor 1.001 exceeds any rounding error in Homes
		l.Edge[axis] = max(1.001*length, world.Extent(axis)/maxCellCount, math.SmallestNonzeroFloat32)
	}
	for {
		for axis, edge := range l.Edge {
			l.Size[axis] = int(world.Extent(axis)*(1/edge)) + 3 // one to round up, and two for the padding
		}
		if float64(l.Size[0])*float64(l.Size[1])*float64(l.Size[2]) <= maxCellCount {
			return l
		}
		longestAxis := slices.Index(l.Size[:], slices.Max(l.Size[:]))
		l.Edge[longestAxis] *= 2
	}
}

// measureAxis returns the range of the boxes' minimum coordinates on axis, and
// their largest extent on axis.
func measureAxis(boxes []geom.AABB, axis int) (lo, hi float32, longest float64) {
	lo = math.MaxFloat32
	hi = -math.MaxFloat32
	for i := range boxes {
		from, to := boxes[i].Min[axis], boxes[i].Max[axis]
		if from < lo {
			lo = from
		}
		if from > hi {
			hi = from
		}
		if length := float64(to) - float64(from); length > longest {
			longest = length
		}
	}
	return lo, max(lo, hi), longest
}

// Cells returns the number of cells.
func (l *Lattice) Cells() int { return l.Size[0] * l.Size[1] * l.Size[2] }

// Homes appends the index of each box's home cell to dst.
func (l *Lattice) Homes(boxes []geom.AABB, dst []int) []int {
	inverseCellSize := [3]float64{1 / l.Edge[0], 1 / l.Edge[1], 1 / l.Edge[2]}
	for i := range boxes {
		index := func(axis int) int {
			return 1 + int((float64(boxes[i].Min[axis])-float64(l.Origin[axis]))*inverseCellSize[axis])
		}
		dst = append(dst, index(0)+l.Size[0]*(index(1)+l.Size[1]*index(2)))
	}
	return dst
}

// RowsAhead returns the index offsets from a cell to the middle cells of the four
// neighbouring rows that have higher indices.
func (l *Lattice) RowsAhead() [4]int {
	row, layer := l.Size[0], l.Size[0]*l.Size[1]
	return [4]int{row, layer - row, layer, layer + row}
}

// Ahead returns the half stencil: the index offsets from a cell to its 13
// neighbours with higher indices. Each of the other 13 has this cell in its own
// half stencil.
func (l *Lattice) Ahead() (steps [13]int) {
	steps[0] = 1
	for i, row := range l.RowsAhead() {
		steps[3*i+1] = row - 1
		steps[3*i+2] = row
		steps[3*i+3] = row + 1
	}
	return steps
}
