// Package cases defines the test cases of the exercise drag-to-a-stop.
package cases

import (
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	part     geom.AABB
	by       geom.Vec3
	fixed    []geom.AABB
	expected float64
}{
	{"a wall stops a part, however fast", cube, geom.V(1, 0, 0), []geom.AABB{wall}, 1},
	{"a wall stops a part, however fast", cube, geom.V(8, 0, 0), []geom.AABB{wall}, 0.25},
	{"a wall stops a part, however fast", cube, geom.V(8, 0, 0), []geom.AABB{geom.Box(3, -1e30, 0, 1e30, 1, 1e30)}, 0.25},
	{"the nearest box is the one that stops it", cube, geom.V(6, 0, 0), []geom.AABB{farWall, wall}, 2.0 / 6},
	{"a part slides along the floor", cube, geom.V(8, 0, 0), []geom.AABB{floor, wall}, 0.25},
	{"a part slides along the floor", cube, geom.V(0, 0, -2), []geom.AABB{floor, wall}, 1},
	{"a part lifts off the floor, but does not go through it", cube, geom.V(0, 2, 0), []geom.AABB{floor}, 1},
	{"a part lifts off the floor, but does not go through it", cube, geom.V(1, -2, 0), []geom.AABB{floor}, 0},
	{"a part slides into a slot that fits exactly", cube, geom.V(6, 0, 0),
		[]geom.AABB{geom.Box(2, 0, -1, 6, 1, 0), geom.Box(2, 0, 1, 6, 1, 2), geom.Box(5, 0, 0, 6, 1, 1)}, 4.0 / 6},
	{"grazing a corner does not stop it", cube, geom.V(8, 0, 4), []geom.AABB{post}, 1},
	{"grazing a corner does not stop it", cube, geom.V(4, 0, 4), []geom.AABB{post}, 0.5},
	{"the stop is exact, and not the last of some small steps", cube, geom.V(7, 0, 0), []geom.AABB{wall}, 2.0 / 7},
	{"the stop is exact, and not the last of some small steps", cube, geom.V(13, 0, 0), []geom.AABB{wall}, 2.0 / 13},
	{"the stop is exact, and not the last of some small steps", cube, geom.V(900, 0, 0), []geom.AABB{wall}, 2.0 / 900},

	// No motion, and no obstacles.
	{"random drags among random boxes", cube, geom.V(0, 0, 0), []geom.AABB{floor, wall}, 1},
	{"random drags among random boxes", cube, geom.V(8, 0, 0), nil, 1},
	// Inputs on which a tolerance produces an incorrect result.
	{"random drags among random boxes", cube, geom.V(8, 0, 3.9999), []geom.AABB{post}, 1},
	{"random drags among random boxes", cube, geom.V(8, 0, 4.0001), []geom.AABB{post}, 2 / 4.0001},
	{"random drags among random boxes", cube, geom.V(1e8, 0, 0), []geom.AABB{wall}, 2e-8},
}

// The arguments of geom.Box are the minimum x, y and z, then the maximum.
var (
	cube    = geom.Box(0, 0, 0, 1, 1, 1)
	floor   = geom.Box(-2, -1, -2, 9, 0, 3)
	wall    = geom.Box(3, 0, -2, 4, 3, 3)
	farWall = geom.Box(6, 0, -2, 9, 3, 3)
	post    = geom.Box(3, 0, 3, 4, 1, 4)
)

// tolerance is the largest accepted error of a result.
const tolerance = 1e-5

// Table returns the fixed cases. The last case also tests random scenes.
func Table(drag func(part geom.AABB, by geom.Vec3, fixed []geom.AABB) float64) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkDrag(t, drag, row.part, row.by, row.fixed, row.expected) })
	}
	return harness.AppendRow(cases, "random drags among random boxes", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 100 {
				part, by := harness.SmallBox(rng, 2), harness.SmallBox(rng, 4).Min
				part.Max = part.Max.Max(part.Min.Add(cube.Max))
				fixed := slices.DeleteFunc(harness.SmallBoxes(rng, 24, 5), func(b geom.AABB) bool {
					return b.Volume() == 0 || isPenetrating(part, b) || harness.Coincide(part, by, b)
				})
				harness.Shrink(t, fixed, func(fixed []geom.AABB) {
					checkDrag(t, drag, transform.Box(part), transform.Step(by), transform.Boxes(fixed), simulateDrag(part, by, fixed))
				})
			}
		}
		by := geom.V(6, 0, 0)
		harness.Shorten(t, append(slices.Repeat([]geom.AABB{farWall}, harness.Crowd), wall), func(fixed []geom.AABB) {
			checkDrag(t, drag, cube, by, fixed, simulateDrag(cube, by, fixed))
		})
	})
}

func checkDrag(t *harness.T, drag func(geom.AABB, geom.Vec3, []geom.AABB) float64, part geom.AABB, by geom.Vec3, fixed []geom.AABB, expected float64) {
	t.Call("Drag(%v, %v, %v)", part, by, fixed)
	actual := drag(part, by, slices.Clone(fixed))
	movePart := func(fraction float64) []geom.AABB { return []geom.AABB{part.Translate(by.Scale(float32(fraction)))} }
	t.Show(harness.Picture{
		Boxes: append(movePart(0), fixed...), Got: movePart(actual), Want: movePart(expected),
		Arrows: []harness.Arrow{{From: part.Centre(), To: part.Centre().Add(by)}},
	})
	if isClose := math.Abs(actual-expected) < tolerance; !isClose { // also fails for NaN
		t.Failf("= %.6g, expected %.6g", actual, expected)
	}
}

// isPenetrating reports whether the intersection of a and b has a positive volume.
func isPenetrating(a, b geom.AABB) bool { return geom.Overlap(a, b) && a.Intersection(b).Volume() > 0 }

// simulateDrag is the oracle: it moves part in 24 steps. Coordinates must be integers and each component
// of by must be 0 or divide 24, so that contacts begin and end at multiples of 1/24. It samples the middle
// of each step, with all coordinates scaled by 48 to avoid rounding.
func simulateDrag(part geom.AABB, by geom.Vec3, fixed []geom.AABB) float64 {
	scaleBox := func(b geom.AABB) geom.AABB { return geom.AABB{Min: b.Min.Scale(48), Max: b.Max.Scale(48)} }
	for step := range 24 {
		moved := scaleBox(part).Translate(by.Scale(float32(2*step + 1)))
		if slices.ContainsFunc(fixed, func(b geom.AABB) bool { return isPenetrating(moved, scaleBox(b)) }) {
			return float64(step) / 24
		}
	}
	return 1
}
