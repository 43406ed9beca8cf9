// Package cases defines the test cases of the exercise first-contact.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name         string
	a, b         geom.AABB
	byA, byB     geom.Vec3
	expectedTime float64 // ignored if expectedHit is false
	expectedHit  bool
}{
	{"a fast box hits a wall, and a slow one stops short", cube, wall, geom.V(8, 0, 0), zero, 0.25, true},
	{"a fast box hits a wall, and a slow one stops short", cube, wall, geom.V(1, 0, 0), zero, 0, false},
	{"a fast box hits a wall, and a slow one stops short", cube, geom.Box(3, -1e30, 0, 1e30, 1, 1e30), geom.V(8, 0, 0), zero, 0.25, true},
	{"a box hits what lies ahead, not what lies behind", cube, geom.Box(-5, 0, 0, -4, 1, 1), geom.V(-8, 0, 0), zero, 0.5, true},
	{"a box hits what lies ahead, not what lies behind", cube, geom.Box(-5, 0, 0, -4, 1, 1), geom.V(8, 0, 0), zero, 0, false},
	{"a gap on an axis without motion never closes", cube, post, geom.V(4, 0, 4), zero, 0.5, true},
	{"a gap on an axis without motion never closes", cube, post, geom.V(8, 0, 0), zero, 0, false},
	{"the axes must meet at the same time", cube, post, geom.V(8, 0, 6), zero, 1.0 / 3, true},
	{"the axes must meet at the same time", cube, post, geom.V(16, 0, 3), zero, 0, false},
	{"a touch for one instant counts", cube, post, geom.V(8, 0, 4), zero, 0.5, true},
	{"a touch for one instant counts", cube, post, geom.V(9, 0, 4), zero, 0, false},
	{"both boxes may move", cube, wall, geom.V(8, 0, 0), geom.V(4, 0, 0), 0.5, true},
	{"both boxes may move", cube, wall, geom.V(4, 0, 0), geom.V(4, 0, 0), 0, false},

	// Contact at time 1 and at time 0.
	{"random motions, some overlapping from the start", cube, wall, geom.V(2, 0, 0), zero, 1, true},
	{"random motions, some overlapping from the start", cube, geom.Box(1, 0, 0, 2, 1, 1), geom.V(-2, 0, 0), zero, 0, true},
	// No relative motion.
	{"random motions, some overlapping from the start", cube, geom.Box(0.5, 0, 0, 2, 1, 1), zero, zero, 0, true},
	{"random motions, some overlapping from the start", cube, geom.Box(0.5, 0, 0, 2, 1, 1), geom.V(2, 0, 1), geom.V(2, 0, 1), 0, true},
	// Inputs on which a tolerance produces an incorrect result.
	{"random motions, some overlapping from the start", cube, post, geom.V(16e7, 0, 3e7), zero, 0, false},
	{"random motions, some overlapping from the start", cube, wall, geom.V(1.9999, 0, 0), zero, 0, false},
	{"random motions, some overlapping from the start", cube, wall, geom.V(2.0001, 0, 0), zero, 2 / 2.0001, true},
	{"random motions, some overlapping from the start", cube, post, geom.V(8, 0, 3.9999), zero, 0, false},
	{"random motions, some overlapping from the start", cube, post, geom.V(8, 0, 4.0001), zero, 2 / 4.0001, true},
}

// The arguments of geom.Box are the minimum x, y and z, then the maximum.
var (
	cube = geom.Box(0, 0, 0, 1, 1, 1)
	wall = geom.Box(3, -2, -2, 4, 3, 3)
	post = geom.Box(3, 0, 3, 4, 1, 4)
	zero = geom.V(0, 0, 0)
)

// timeTolerance is the largest accepted error of a time.
const timeTolerance = 1e-5

// Table returns the fixed cases. The last case also tests random motions.
func Table(firstContact func(a, b geom.AABB, byA, byB geom.Vec3) (float64, bool)) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkContact(t, firstContact, grid.Motion{Box: row.a, By: row.byA}, grid.Motion{Box: row.b, By: row.byB}, row.expectedTime, row.expectedHit)
		})
	}
	return harness.AppendRow(cases, "random motions, some overlapping from the start", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 1000 {
				a, b := harness.SmallBox(rng, 3), harness.SmallBox(rng, 3)
				byA, byB := harness.SmallBox(rng, 4).Min, harness.SmallBox(rng, 4).Min
				if harness.Coincide(a, byA.Sub(byB), b) {
					continue
				}
				motionA := grid.Motion{Box: transform.Box(a), By: transform.Step(byA)}
				motionB := grid.Motion{Box: transform.Box(b), By: transform.Step(byB)}
				expectedTime, expectedHit := grid.Collide(motionA, motionB)
				checkContact(t, firstContact, motionA, motionB, expectedTime, expectedHit)
			}
		}
	})
}

func checkContact(t *harness.T, firstContact func(a, b geom.AABB, byA, byB geom.Vec3) (float64, bool), a, b grid.Motion, expectedTime float64, expectedHit bool) {
	t.Call("FirstContact(%v, %v, %v, %v)", a.Box, b.Box, a.By, b.By)
	picture := harness.Picture{Boxes: []geom.AABB{a.Box, b.Box}}
	for _, motion := range []grid.Motion{a, b} {
		if motion.By != zero {
			picture.Arrows = append(picture.Arrows, harness.Arrow{From: motion.Box.Centre(), To: motion.At(1).Centre()})
		}
	}
	t.Show(picture)
	time, hit := firstContact(a.Box, b.Box, a.By, b.By)
	isClose := math.Abs(time-expectedTime) < timeTolerance // false for NaN
	switch {
	case hit && !expectedHit:
		t.Failf("returned hit = true at time %.6g, expected false: the boxes never overlap", time)
	case !hit && expectedHit:
		t.Failf("returned hit = false, expected true at time %.6g", expectedTime)
	case hit && !isClose:
		t.Failf("returned time = %.6g, expected %.6g", time, expectedTime)
	}
}
