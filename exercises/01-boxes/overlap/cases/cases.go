// Package cases defines the test cases of the exercise overlap.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// geom.Box takes the minimum x, y and z, then the maximum x, y and z.
var rows = []struct {
	name     string
	a, b     geom.AABB
	expected bool
}{
	{"boxes overlap until a gap opens along x", cube, geom.Box(3, 1, 1, 7, 5, 5), true},
	{"boxes overlap until a gap opens along x", cube, geom.Box(5, 1, 1, 9, 5, 5), false},
	{"boxes overlap until a gap opens along y", cube, geom.Box(1, 3, 1, 5, 7, 5), true},
	{"boxes overlap until a gap opens along y", cube, geom.Box(1, 5, 1, 5, 9, 5), false},
	{"boxes overlap until a gap opens along z", cube, geom.Box(1, 1, -3, 5, 5, 1), true},
	{"boxes overlap until a gap opens along z", cube, geom.Box(1, 1, -5, 5, 5, -1), false},
	{"a box inside another overlaps it", cube, geom.Box(1, 1, 1, 2, 2, 2), true},
	{"a box inside another overlaps it", cube, geom.Box(6, 1, 1, 7, 2, 2), false},
	{
		"a box inside another overlaps it",
		cube, geom.Box(-3e38, -3e38, -3e38, 3e38, 3e38, 3e38), true,
	},
	{"boxes can cross with no corner inside", cube, geom.Box(-2, 1, 1, 6, 2, 2), true},
	{"boxes can cross with no corner inside", cube, geom.Box(-2, 1, 5, 6, 2, 6), false},
	{
		"faces that touch overlap, and the smallest gap does not",
		cube, geom.Box(4, 1, 1, 6, 3, 3), true,
	},
	{
		"faces that touch overlap, and the smallest gap does not",
		cube, geom.Box(4.000001, 1, 1, 6, 3, 3), false,
	},
	{"one shared corner is enough", cube, geom.Box(4, 4, 4, 6, 6, 6), true},
	{"one shared corner is enough", cube, geom.Box(4, 4, 5, 6, 6, 7), false},
	{"a flat box is not empty", cube, geom.Box(1, 2, 1, 6, 2, 3), true},
	{"a flat box is not empty", cube, geom.Box(1, 5, 1, 6, 5, 3), false},
}

var cube = geom.Box(0, 0, 0, 4, 4, 4)

type overlapFunc = func(a, b geom.AABB) bool

// Table returns the fixed cases, then the random one. Each case expects both true and false,
// so a constant answer passes none.
func Table(overlap overlapFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkOverlap(t, overlap, row.a, row.b, row.expected) })
	}
	return append(cases, harness.Case{Name: "random boxes agree with the reference", Run: func(t *harness.T) {
		checkOverlap(t, overlap, cube, cube, true)
		checkOverlap(t, overlap, cube, geom.AABB{}, true) // the zero value is a point at the origin
		// The product of two of these distances underflows to 0 in float32.
		checkOverlap(t, overlap, geom.Box(0, 0, 0, 1e-30, 4, 4), geom.Box(2e-30, 0, 0, 3e-30, 4, 4), false)
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			for range 500 {
				a := transform.Box(harness.SmallBox(rng, 2))
				b := transform.Box(harness.SmallBox(rng, 2))
				checkOverlap(t, overlap, a, b, geom.Overlap(a, b))
			}
		}
	}})
}

// checkOverlap calls overlap with a and b in both orders.
func checkOverlap(t *harness.T, overlap overlapFunc, a, b geom.AABB, expected bool) {
	for _, boxes := range [][]geom.AABB{{a, b}, {b, a}} {
		t.Call("Overlap(%v, %v)", boxes[0], boxes[1])
		t.Show(harness.Picture{Boxes: boxes})
		harness.Equal(t, overlap(boxes[0], boxes[1]), expected)
	}
}
