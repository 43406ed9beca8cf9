package ownbroadphase

import (
	"math"
	"sort"

	"example.com/broadphase/reference/geom"
)

// Pairs returns every pair of boxes that overlap, once each and in any order.
//
// It is a hashed grid with cells for the typical box. A box goes into every cell
// that it touches, unless those are so many that testing it against all is cheaper.
func Pairs(boxes []geom.AABB) []geom.Pair {
	if len(boxes) < 2 {
		return nil
	}
	g := grid{boxes: boxes, edge: chooseEdge(boxes), cells: map[cell][]int{}, first: make([]cell, len(boxes))}
	var hugeIDs []int
	isTested := make([]bool, len(boxes))
	for id, b := range boxes {
		lo, hi := g.findCell(b.Min), g.findCell(b.Max)
		if float64(hi[0]-lo[0]+1)*float64(hi[1]-lo[1]+1)*float64(hi[2]-lo[2]+1) > float64(len(boxes))/4 {
			hugeIDs = append(hugeIDs, id)
		} else {
			g.insert(id, lo, hi)
		}
	}
	for _, id := range hugeIDs {
		isTested[id] = true
		for other := range boxes {
			if !isTested[other] && overlap(&boxes[id], &boxes[other]) {
				g.pairs = append(g.pairs, geom.MakePair(id, other))
			}
		}
	}
	return g.pairs
}

type cell [3]int

type grid struct {
	boxes []geom.AABB
	edge  float64
	cells map[cell][]int
	first []cell // by id: the cell of its lower corner
	pairs []geom.Pair
}

func (g *grid) findCell(p geom.Vec3) cell {
	return cell{g.findIndex(p[0]), g.findIndex(p[1]), g.findIndex(p[2])}
}

// findIndex returns the cell index of v. It is monotonic, which is sufficient for exact pairs.
func (g *grid) findIndex(v float32) int {
	return int(max(-1e9, min(1e9, math.Floor(float64(v)/g.edge))))
}

// insert tests box id against the boxes in the cells from lo to hi, and adds it to those cells.
// Of the cells that two boxes share, only the lowest reports their pair.
func (g *grid) insert(id int, lo, hi cell) {
	g.first[id] = lo
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for z := lo[2]; z <= hi[2]; z++ {
				current := cell{x, y, z}
				for _, other := range g.cells[current] {
					if current == findLowestSharedCell(lo, g.first[other]) && overlap(&g.boxes[id], &g.boxes[other]) {
						g.pairs = append(g.pairs, geom.MakePair(id, other))
					}
				}
				g.cells[current] = append(g.cells[current], id)
			}
		}
	}
}

func findLowestSharedCell(a, b cell) cell {
	return cell{max(a[0], b[0]), max(a[1], b[1]), max(a[2], b[2])}
}

// chooseEdge estimates the mean spacing of boxes from a sample, and clamps it to
// between an eighth of the median box length and twice that length.
func chooseEdge(boxes []geom.AABB) float64 {
	var lengths []float64
	world := boxes[0]
	for i := 0; i < len(boxes); i += 1 + len(boxes)/64 {
		b := boxes[i]
		lengths, world = append(lengths, max(b.Extent(0), b.Extent(1), b.Extent(2))), world.Union(b)
	}
	sort.Slice(lengths, func(i, j int) bool { return lengths[i] < lengths[j] })
	median, spacing := lengths[len(lengths)/2], math.Cbrt(world.Volume()/float64(len(boxes)))
	return max(min(spacing, 2*median), median/8, 1e-9)
}

// overlap is geom.Overlap, copied here so that each test is counted.
func overlap(a, b *geom.AABB) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] &&
		a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] &&
		a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}
