// Package cases defines the test cases of the exercise ray-box.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// Each case has a hit and a miss. The time of a miss is ignored.
var rows = []struct {
	name            string
	from, direction geom.Vec3
	box             geom.AABB
	expectedTime    float64
	expectedHit     bool
}{
	{"a slanting ray hits, or passes by", geom.V(0, 1, 0), geom.V(2, 0.25, 1), cube, 1, true},
	{"a slanting ray hits, or passes by", geom.V(0, 1, 3), geom.V(2, 0.25, 1), cube, 0, false},
	{"a slanting ray hits, or passes by", geom.V(0, 1, 1), geom.V(1e8, 0, 1e8), cube, 0, false},

	{"a ray can run along an axis", geom.V(0, 1, 1), geom.V(2, 0, 0), cube, 1, true},
	{"a ray can run along an axis", geom.V(0, 3, 1), geom.V(2, 0, 0), cube, 0, false},
	{"a ray can run along an axis", geom.V(0, 1, 1), geom.V(2, 0, 0), geom.Box(2, 0, 0, 2, 2, 2), 1, true},
	{"a ray can run along an axis", geom.V(-4e12, 1, 1), geom.V(1, 0, 0), geom.Box(0, 0, 0, 2e12, 2, 2), 4e12, true},
	{"a ray can run along an axis", geom.V(0, 1, 1), geom.V(1, 0, 0), geom.Box(8e29, 0, 0, 9e29, 2, 2), 8e29, true},

	{"a ray can run backwards", geom.V(7, 1, 3), geom.V(-1, 0, -0.5), cube, 3, true},
	{"a ray can run backwards", geom.V(7, 1, 9), geom.V(-1, 0, -0.5), cube, 0, false},
	{"a ray can run backwards", geom.V(7, 1, 1), geom.V(-1, 0, 0), geom.Box(-1e30, 0, 0, 4, 2, 2), 3, true},
	{"a ray can run backwards", geom.V(7, 1, 1), geom.V(-1, negativeZero, negativeZero), cube, 3, true},

	{"a ray starts inside at time 0, and never looks behind", geom.V(3, 1, 1), geom.V(1, 0, 0), cube, 0, true},
	{"a ray starts inside at time 0, and never looks behind", geom.V(5, 1, 1), geom.V(1, 0, 0), cube, 0, false},
	{"a ray starts inside at time 0, and never looks behind", geom.V(4, 1, 1), geom.V(1, 0, 0), cube, 0, true},
	{"a ray starts inside at time 0, and never looks behind", geom.V(3, 1, 1), geom.V(0, 0, 0), cube, 0, true},
	{"a ray starts inside at time 0, and never looks behind", geom.V(0, 1, 1), geom.V(0, 0, 0), cube, 0, false},

	{"a ray along a face touches it", geom.V(0, 1, 2), geom.V(1, 0, 0), cube, 2, true},
	{"a ray along a face touches it", geom.V(0, 1, 2.5), geom.V(1, 0, 0), cube, 0, false},
	{"a ray along a face touches it", geom.V(0, 0, 0), geom.V(1, 0, 0), cube, 2, true},
	{"a ray along a face touches it", geom.V(0, 1, 0), geom.V(1, 0, 0), geom.Box(2, 0, 1e-30, 4, 2, 2e-30), 0, false},

	{"grazing an edge counts", geom.V(0, 1, 0), geom.V(1, 0, 1), cube, 2, true},
	{"grazing an edge counts", geom.V(0, 1, 0.5), geom.V(1, 0, 1), cube, 0, false},
	{"grazing an edge counts", geom.V(0, 1, -2e-5), geom.V(1, 0, 1), cube, 2, true},
	{"grazing an edge counts", geom.V(0, 1, 2e-5), geom.V(1, 0, 1), cube, 0, false},
	{"grazing an edge counts", geom.V(0, 0, 0), geom.V(1, 1, 1), geom.Box(2, 2, 2, 2, 2, 2), 2, true},
}

var (
	cube = geom.Box(2, 0, 0, 4, 2, 2)
	// negativeZero is the result of negating 0. It equals 0, but 1/negativeZero is −Inf.
	negativeZero = float32(math.Copysign(0, -1))
)

type enterFunc = func(from, direction geom.Vec3, box geom.AABB) (float64, bool)

// Table returns the fixed cases, then the random one.
func Table(enter enterFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkEnter(t, enter, row.from, row.direction, row.box, row.expectedTime, row.expectedHit)
		})
	}
	return append(cases, harness.Case{Name: "random rays agree with the reference", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for _, speed := range []float32{1, 1.0 / 4096} {
				for range 1000 {
					from, direction, box := harness.SmallBox(rng, 4).Min, harness.SmallBox(rng, 3).Min, harness.SmallBox(rng, 2)
					if !harness.Coincide(geom.AABB{Min: from, Max: from}, direction, box) {
						compareWithReference(t, enter, transform.Point(from), transform.Step(direction).Scale(speed), transform.Box(box))
					}
				}
			}
		}
	}})
}

func checkEnter(t *harness.T, enter enterFunc, from, direction geom.Vec3, box geom.AABB, expectedTime float64, expectedHit bool) {
	t.Call("Enter(%v, %v, %v)", from, direction, box)
	t.Show(harness.Picture{Boxes: []geom.AABB{box}, Arrows: []harness.Arrow{{From: from, To: from.Add(direction.Scale(4))}}})
	time, hit := enter(from, direction, box)
	isTimeClose := math.Abs(time-expectedTime) < 1e-4*max(1, expectedTime) // false for NaN
	switch {
	case hit && !expectedHit:
		t.Failf("= %g, true: hit is true, expected false", time)
	case expectedHit && !hit:
		t.Failf("= %g, false: hit is false, expected true, at time %g", time, expectedTime)
	case expectedHit && !isTimeClose:
		t.Failf("= %g, true: time is %[1]g, expected %g", time, expectedTime)
	}
}

func compareWithReference(t *harness.T, enter enterFunc, from, direction geom.Vec3, box geom.AABB) {
	time := aabbtree.TimeOfImpact(geom.AABB{Min: from, Max: from}, direction, box)
	checkEnter(t, enter, from, direction, box, time, !math.IsInf(time, 1))
}
