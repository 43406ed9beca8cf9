// Package cases defines the test cases of the exercise phantom-cells.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case. The arguments of
// geom.Box are the minimum x, y and z, then the maximum.
var rows = []struct {
	name             string
	box              geom.AABB
	edge             float32
	expectedHome     [3]int
	expectedPhantoms [][3]int // the expected elements, in any order
}{
	{"a box inside a cell has a home and no phantoms", geom.Box(5, 1, 9, 7, 3, 11), 4,
		[3]int{1, 0, 2}, nil},
	{"a box across one border is at home where its centre is", geom.Box(3, 1, 1, 7, 3, 3), 4,
		[3]int{1, 0, 0}, [][3]int{{0, 0, 0}}},
	{"a box across two borders has three phantoms", geom.Box(1, 1, 3, 5, 3, 7), 4,
		[3]int{0, 0, 1}, [][3]int{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}}},
	{"a box round a corner has seven phantoms", geom.Box(3, 2, 3, 6, 5, 6), 4,
		[3]int{1, 0, 1}, [][3]int{{0, 0, 0}, {0, 0, 1}, {0, 1, 0}, {0, 1, 1}, {1, 0, 0}, {1, 1, 0}, {1, 1, 1}}},
	{"cells go on below zero", geom.Box(-3, 1, -6, 1, 2, -5), 4,
		[3]int{-1, 0, -2}, [][3]int{{0, 0, -2}}},
	{"a face on a border touches the cell that starts there", geom.Box(1, 4, 1, 4, 6, 3), 4,
		[3]int{0, 1, 0}, [][3]int{{1, 1, 0}}},
	{"a face on a border touches the cell that starts there", geom.Box(-4, 0, 4, -4, 0, 4), 4,
		[3]int{-1, 0, 1}, nil},
	{"random boxes in cells of several sizes", geom.Box(1, -1e-6, 3.9999998, 3.9999998, 3, 7), 4,
		[3]int{0, 0, 1}, [][3]int{{0, -1, 0}, {0, -1, 1}, {0, 0, 0}}},
	{"random boxes in cells of several sizes", geom.Box(-1_000_001, 1, 999_999, -999_999, 2, 1_000_002), 4,
		[3]int{-250_000, 0, 250_000}, [][3]int{{-250_001, 0, 249_999}, {-250_001, 0, 250_000}, {-250_000, 0, 249_999}}},
}

// Table returns the fixed cases. The last case also tests random boxes.
func Table(cells func(box geom.AABB, edge float32) ([3]int, [][3]int)) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkCells(t, cells, row.box, row.edge, row.expectedHome, row.expectedPhantoms)
		})
	}
	return harness.AppendRow(cases, "random boxes in cells of several sizes", func(t *harness.T) {
		rng := t.Rand()
		for _, maxOffset := range []int{7, 7000} {
			for _, lattice := range harness.Lattices() {
				for range 60 {
					integerBox := harness.SmallBox(rng, maxOffset)
					home, phantoms := searchCells(lattice.Nudged(integerBox), lattice.Edge)
					box, edge := lattice.Scaled(integerBox)
					checkCells(t, cells, box, edge, home, phantoms)
				}
			}
		}
	})
}

func checkCells(t *harness.T, cells func(geom.AABB, float32) ([3]int, [][3]int), box geom.AABB, edge float32, expectedHome [3]int, expectedPhantoms [][3]int) {
	regions := []geom.AABB{computeBounds(expectedHome, edge)}
	for _, cell := range expectedPhantoms {
		regions = append(regions, computeBounds(cell, edge))
	}
	t.Call("Cells(%v, %v)", box, edge)
	t.Show(harness.Picture{Boxes: []geom.AABB{box}, Regions: regions})
	home, phantoms := cells(box, edge)
	phantoms = aliascase.Track(t, "slice phantoms", phantoms)
	if home != expectedHome {
		t.Failf("has the home %v, expected %v", home, expectedHome)
	}
	if !slices.Equal(sortCells(phantoms), sortCells(expectedPhantoms)) {
		t.Failf("has the phantoms %v, expected %v in any order", sortCells(phantoms), expectedPhantoms)
	}
}

// sortCells returns a copy of cells in lexicographic order.
func sortCells(cells [][3]int) [][3]int {
	return slices.SortedFunc(slices.Values(cells), func(a, b [3]int) int { return slices.Compare(a[:], b[:]) })
}

func computeBounds(cell [3]int, edge float32) geom.AABB {
	return grid.Cell{int64(cell[0]), int64(cell[1]), int64(cell[2])}.Box(float64(edge))
}

// searchCells is the brute-force oracle: it tests box against the 5×5×5 cells around box.Min.
func searchCells(box geom.AABB, edge float32) (home [3]int, phantoms [][3]int) {
	overlapsCell := func(b geom.AABB, cell [3]int) bool {
		bounds := computeBounds(cell, edge)
		return geom.Overlap(b, bounds) && b.Min[0] < bounds.Max[0] && b.Min[1] < bounds.Max[1] && b.Min[2] < bounds.Max[2]
	}
	origin := box.Min.Scale(1 / edge)
	for i := range 5 * 5 * 5 {
		switch cell := [3]int{int(origin[0]) + i/25 - 2, int(origin[1]) + i/5%5 - 2, int(origin[2]) + i%5 - 2}; {
		case overlapsCell(geom.Around(box.Centre(), geom.Vec3{}), cell):
			home = cell
		case overlapsCell(box, cell):
			phantoms = append(phantoms, cell)
		}
	}
	return home, phantoms
}
