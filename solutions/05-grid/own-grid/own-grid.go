package owngrid

import (
	"math"
	"slices"

	"example.com/broadphase/exercises/05-grid/own-grid/given"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// Fill returns an entry for each cell that each item touches.
func Fill(items []project.Item, edge float32) []given.Entry {
	var entries []given.Entry
	for _, item := range items {
		first, last := findCell(item.Box.Min, edge), findCell(item.Box.Max, edge)
		for x := first[geom.X]; x <= last[geom.X]; x++ {
			for y := first[geom.Y]; y <= last[geom.Y]; y++ {
				for z := first[geom.Z]; z <= last[geom.Z]; z++ {
					entries = append(entries, given.Entry{ID: item.ID, Cell: [...]int{x, y, z}, First: first})
				}
			}
		}
	}
	return entries
}

func findCell(p geom.Vec3, edge float32) (cell [3]int) {
	for axis, coordinate := range p {
		cell[axis] = int(math.Floor(float64(coordinate) / float64(edge)))
	}
	return cell
}

// Sort sorts the keys on n wires, for any n, without seeing them.
//
// It is a bitonic sort in which the smaller key always goes to the lower wire.
// Huge keys on the wires from n up would never move, so their calls are left out.
func Sort(n int, order func(low, high int)) {
	runStage := func(partnerMask int) {
		for low := range n {
			if high := low ^ partnerMask; low < high && high < n {
				order(low, high)
			}
		}
	}
	for half := 1; half < n; half *= 2 {
		runStage(2*half - 1)
		for gap := half / 2; gap > 0; gap /= 2 {
			runStage(gap)
		}
	}
}

// Scan tests every two boxes that share a cell, once. The entries are sorted by cell.
func Scan(entries []given.Entry, test func(a, b int)) {
	for i, a := range entries {
		for _, b := range entries[i+1:] {
			if b.Cell != a.Cell {
				break
			}
			if a.Cell == findLowestSharedCell(a.First, b.First) {
				test(a.ID, b.ID)
			}
		}
	}
}

func findLowestSharedCell(a, b [3]int) [3]int {
	return [...]int{max(a[geom.X], b[geom.X]), max(a[geom.Y], b[geom.Y]), max(a[geom.Z], b[geom.Z])}
}

// New returns an empty structure.
func New(world geom.AABB) project.Structure {
	return &grid{boxes: map[int]geom.AABB{}}
}

type grid struct{ boxes map[int]geom.AABB }

func (g *grid) Put(id int, box geom.AABB) {
	g.boxes[id] = box
}

func (g *grid) Remove(id int) {
	delete(g.boxes, id)
}

func (g *grid) Pairs(test func(a, b int)) {
	var items []project.Item
	var longestSide float64
	for id, box := range g.boxes {
		items = append(items, project.Item{ID: id, Box: box})
		longestSide = max(longestSide, box.Extent(geom.X), box.Extent(geom.Y), box.Extent(geom.Z))
	}
	edge := float32(1.5 * longestSide)
	if edge == 0 {
		edge = 1
	}
	entries := Fill(items, edge)
	slices.SortFunc(entries, given.Compare) // the network is faster only with many workers
	Scan(entries, test)
}
