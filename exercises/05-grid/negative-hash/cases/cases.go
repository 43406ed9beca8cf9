// Package cases defines the test cases of the exercise negative-hash.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	p        geom.Vec3
	edge     float32
	cell     grid.Cell // the cell that contains p
	expected uint32
}{
	{"just below zero is cell -1", geom.V(-0.5, 5.5, 7.5), 2, grid.Cell{-1, 2, 3}, 0xFF0203},
	{"a negative z leaves x and y alone", geom.V(6, 8, -2), 2, grid.Cell{3, 4, -1}, 0x0304FF},
	{"a point on a border belongs to the cell that starts there", geom.V(-4, -6, 2), 2, grid.Cell{-2, -3, 1}, 0xFEFD01},
	{"all three axes may be negative", geom.V(-1, -3, -5), 2, grid.Cell{-1, -2, -3}, 0xFFFEFD},
	{"cell 256 wraps round to 0 without carrying", geom.V(5, 1, 513), 2, grid.Cell{2, 0, 256}, 0x020000},
	{"random points on both sides of the origin", geom.V(-1e-7, 1.9999999, -2.0000002), 2, grid.Cell{-1, 0, -2}, 0xFF00FE},
	{"random points on both sides of the origin", geom.V(-140_001, 132_001, -2_000_005), 2, grid.Cell{-70_001, 66_000, -1_000_003}, 0x8FD0BD},
}

// Table returns the fixed cases. The last case also tests random points.
func Table(hash func(p geom.Vec3, edge float32) uint32) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkHash(t, hash, row.p, row.edge, row.cell, row.expected) })
	}
	return harness.AppendRow(cases, "random points on both sides of the origin", func(t *harness.T) {
		rng := t.Rand()
		lattices := harness.Lattices()
		for i := range int64(400) {
			generateIndex := func() int64 { return rng.Int64N(2*i+3) - i - 1 }
			lattice := lattices[rng.IntN(len(lattices))]
			corner := grid.Cell{generateIndex(), generateIndex(), generateIndex()}.Box(float64(lattice.Edge)).Min
			point := geom.Around(corner.Add(geom.V(1, 1, 1).Scale(float32(rng.IntN(4)))), geom.Vec3{})
			unscaled := lattice.Nudged(point).Min
			cell := grid.CellOf(grid.Point{float64(unscaled[0]), float64(unscaled[1]), float64(unscaled[2])}, float64(lattice.Edge))
			expected := grid.Cell{int64(int8(cell[0])), int64(int8(cell[1])), int64(int8(cell[2]))}.Hash()
			scaled, edge := lattice.Scaled(point)
			checkHash(t, hash, scaled.Min, edge, cell, uint32(expected))
		}
	})
}

func checkHash(t *harness.T, hash func(geom.Vec3, float32) uint32, p geom.Vec3, edge float32, cell grid.Cell, expected uint32) {
	t.Call("Hash(%v, %v)", p, edge)
	t.Show(harness.Picture{Boxes: []geom.AABB{{Min: p, Max: p}}, Regions: []geom.AABB{cell.Box(float64(edge))}})
	if actual := hash(p, edge); actual != expected {
		t.Failf("= 0x%06X, expected 0x%06X for cell %v", actual, expected, cell)
	}
}
