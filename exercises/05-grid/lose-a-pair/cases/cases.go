// Package cases defines the test cases of the exercise lose-a-pair.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case. Any two centres are
// accepted if their cubes overlap and neither footprint overlaps the home cell of the
// other cube.
var rows = []struct {
	name        string
	scale, edge float32
}{
	{"a pair is lost at scale 1 in cells of 10", 1, 10},
	{"a pair is lost at scale 1.41 in cells of 10", 1.4142135, 10},
	{"a pair is lost at scale 1.5 in cells of 4", 1.5, 4},
	{"a pair is lost at scale 1.9 in cells of 7", 1.9, 7},
	{"a pair is lost at scale 1.99 in cells of 6", 1.99, 6},
	{"a pair is lost at random scales and edges", 1, 4},
	{"a pair is lost at random scales and edges", 1.99, 4},
	{"a pair is lost at random scales and edges", 1.99, 100},
}

// Table returns the fixed cases. The last case also tests random arguments.
func Table(losePair func(scale, edge float32) (a, b geom.Vec3)) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkPairIsLost(t, losePair, row.scale, row.edge) })
	}
	return harness.AppendRow(cases, "a pair is lost at random scales and edges", func(t *harness.T) {
		rng := t.Rand()
		for range 100 {
			checkPairIsLost(t, losePair, 1+float32(rng.IntN(100))/100, 4+float32(rng.IntN(200))/4)
		}
	})
}

// checkPairIsLost asserts that the cubes from losePair overlap, and that the reference grid stores each
// alone in its home cell.
func checkPairIsLost(t *harness.T, losePair func(scale, edge float32) (a, b geom.Vec3), scale, edge float32) {
	t.Call("LosePair(%v, %v)", scale, edge)
	a, b := losePair(scale, edge)
	var picture harness.Picture
	var footprints []grid.Footprint
	for _, centre := range []geom.Vec3{a, b} {
		cube := geom.Around(centre, geom.V(1, 1, 1))
		if !geom.Box(-1001, -1001, -1001, 1001, 1001, 1001).Contains(cube) {
			t.Failf("= %v, %v, expected coordinates within 1,000 of the origin", a, b)
		}
		footprint := grid.Footprint{
			Centre: grid.Point{float64(centre[0]), float64(centre[1]), float64(centre[2])},
			Half:   [3]float64{float64(scale), float64(scale), float64(scale)},
		}
		footprints = append(footprints, footprint)
		picture.Boxes = append(picture.Boxes, cube)
		picture.Regions = append(picture.Regions, grid.CellOf(footprint.Centre, float64(edge)).Box(float64(edge)))
		picture.Got = append(picture.Got, geom.Around(centre, geom.V(scale, scale, scale)))
	}
	t.Show(picture)
	if !geom.Overlap(picture.Boxes[0], picture.Boxes[1]) {
		t.Failf("= %v, %v, but those cubes do not overlap", a, b)
	}
	g := grid.NewGrid(float64(edge), 1)
	if err := g.Build(footprints); err != nil {
		t.Failf("= %v, %v: %v", a, b, err)
	}
	for i, reason := range []string{"B's footprint touches A's home", "A's footprint touches B's home"} {
		if home := grid.CellOf(footprints[i].Centre, g.Edge); len(g.Lookup(home)) > 1 {
			t.Failf("= %v, %v, but the grid finds that pair: %s, cell %v", a, b, reason, home)
		}
	}
}
