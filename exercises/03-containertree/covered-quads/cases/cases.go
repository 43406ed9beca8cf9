// Package cases defines the test cases of the exercise covered-quads.
package cases

import (
	"math/bits"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. The arguments of geom.Box are
// the minimum x, y and z, then the maximum x, y and z. With a side of 4, the quad numbers are:
//
//	row 3:  12 13 14 15
//	row 2:   8  9 10 11
//	row 1:   4  5  6  7
//	row 0:   0  1  2  3
var rows = []struct {
	name     string
	box      geom.AABB
	length   float32
	side     int
	expected []int
}{
	{"a box within one leaf", geom.Box(35, 0, 20, 40, 1, 25), 16, 4, []int{6}},
	{"a box over a corner covers four", geom.Box(12, 0, 28, 20, 1, 36), 16, 4, []int{4, 5, 8, 9}},
	{"a long box covers the leaves between its ends", geom.Box(5, 0, 20, 55, 1, 25), 16, 4, []int{4, 5, 6, 7}},
	{"a box that ends on a border", geom.Box(10, 0, 20, 16, 1, 32), 16, 4, []int{4, 5, 8, 9}},
	{"a box that ends on a border", geom.Box(16, 0, 32, 16, 0, 32), 16, 4, []int{9}}, // a point box
	{"a box beyond the last column", geom.Box(70, 0, 5, 80, 1, 9), 16, 4, []int{3}},
	{"a box before the first row", geom.Box(20, 0, -40, 25, 1, -20), 16, 4, []int{1}},
	{"a box too far away for an int", geom.Box(1e30, 0, 20, 2e30, 1, 25), 16, 4, []int{7}},
	{"random boxes and grids", geom.Box(15.999999, 0, 1, 31.999998, 1, 15.999999), 16, 4, []int{0, 1}}, // the last float32 before a border
	{"random boxes and grids", geom.Box(-2e30, 0, -2e30, 2e30, 1, -1e30), 16, 4, []int{0, 1, 2, 3}},
	{"random boxes and grids", geom.Box(5, 0, -2e30, 6, 1, 2e30), 16, 4, []int{0, 4, 8, 12}},
	{"random boxes and grids", geom.Box(1.5e-9, 0, 2.5e-9, 2.5e-9, 1, 2.5e-9), 1e-9, 4, []int{9, 10}},
	{"random boxes and grids", geom.Box(1.5e30, 0, 2.5e30, 2.5e30, 1, 2.5e30), 1e30, 4, []int{9, 10}},
	{"random boxes and grids", geom.Box(298.5, 0, 299.5, 400, 1, 400), 1, 300, []int{89998, 89999}},
}

type quadsFunc = func(box geom.AABB, length float32, side int) []int

// Table returns the fixed cases, and adds random inputs to the last case.
func Table(answer quadsFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkQuads(t, answer, row.box, row.length, row.side, row.expected) })
	}
	return harness.AppendRow(cases, "random boxes and grids", func(t *harness.T) {
		rng := t.Rand()
		for _, lattice := range harness.Lattices() {
			for i := range 60 {
				side := 1 + i/2
				maxOffset := int(lattice.Edge) * (side + 2) / 2
				box := harness.SmallBox(rng, maxOffset).Translate(geom.V(1, 0, 1).Scale(float32(maxOffset) - lattice.Edge))
				box.Max = box.Max.Add(geom.V(float32(rng.IntN(i+1)/2), 0, float32(rng.IntN(i+1)/2)))
				box, length := lattice.Scaled(box)
				checkQuads(t, answer, box, length, side, computeReferenceQuads(box, length, side))
			}
		}
	})
}

// computeReferenceQuads returns the leaves that box covers in the reference's layout. That layout's
// side is rounded up to a power of two, so its rows and columns are clamped to side.
func computeReferenceQuads(box geom.AABB, length float32, side int) (quads []int) {
	layout, err := containertree.NewLayout(containertree.Config{ContainerLength: length, TreeDepth: bits.Len(uint(side - 1))})
	if err != nil {
		panic(err)
	}
	layout.EachQuad(layout.GetQuadNumbers(box), func(quad int) {
		row, column := layout.RowAndColumn(quad)
		quads = append(quads, min(row, side-1)*side+min(column, side-1))
	})
	slices.Sort(quads)
	return slices.Compact(quads)
}

func checkQuads(t *harness.T, answer quadsFunc, box geom.AABB, length float32, side int, expected []int) {
	picture := harness.Picture{Boxes: []geom.AABB{box}}
	for _, quad := range expected {
		x, z := float32(quad%side)*length, float32(quad/side)*length
		picture.Regions = append(picture.Regions, geom.Box(x, 0, z, x+length, 1, z+length))
	}
	t.Call("Quads(%v, %g, %d)", box, length, side)
	t.Show(picture)
	harness.EqualSlices(t, aliascase.Track(t, "quads", answer(box, length, side)), expected)
}
