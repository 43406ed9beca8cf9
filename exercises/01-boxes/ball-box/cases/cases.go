// Package cases defines the test cases of the exercise ball-box.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	centre   geom.Vec3
	radius   float32
	box      geom.AABB
	expected bool
}{
	{"a ball in front of a face", geom.V(7, 2, 2), 3.5, testBox, true},
	{"a ball in front of a face", geom.V(7, 2, 2), 2.5, testBox, false},
	{"a ball in front of a face", geom.V(7, 2, 2), 3.5, geom.Box(-1e30, 0, 0, 4, 4, 4), true},
	{"a ball in front of a face", geom.V(7, 2, 2), 2.5, geom.Box(-1e30, 0, 0, 4, 4, 4), false},
	{"a ball on the low side", geom.V(2, 2, -3), 3.5, testBox, true},
	{"a ball on the low side", geom.V(2, 2, -3), 2.5, testBox, false},
	{"a ball that just touches a face", geom.V(2, 6, 2), 2, testBox, true},
	{"a ball that just touches a face", geom.V(2, 6, 2), 1.5, testBox, false},
	{"off an edge, overlapping bounding boxes are not enough", geom.V(7, 2, 8), 5.5, testBox, true},
	{"off an edge, overlapping bounding boxes are not enough", geom.V(7, 2, 8), 4.5, testBox, false},
	{"off an edge, overlapping bounding boxes are not enough", geom.V(7, 2, 8), 5, testBox, true},
	{"a ball that just touches a corner", geom.V(6, 7, 10), 7, testBox, true},
	{"a ball that just touches a corner", geom.V(6, 7, 10), 6.5, testBox, false},
	{"a ball that just touches a corner", geom.V(6, 7, 10), 7.00005, testBox, true},
	{"a ball that just touches a corner", geom.V(6, 7, 10), 6.99995, testBox, false},
	{"a radius below 1", geom.V(4.5, 2, 2), 0.75, testBox, true},
	{"a radius below 1", geom.V(4.5, 2, 2), 0.375, testBox, false},
	{"a radius below 1", geom.V(4, 2, 2), 0, testBox, true},
	{"a ball inside the box overlaps it", geom.V(1, 2, 3), 0.5, testBox, true},
	{"a ball inside the box overlaps it", geom.V(1, 2, 5), 0.5, testBox, false},
	{"a ball inside the box overlaps it", geom.V(1, 2, 3), 50, testBox, true},                   // the box is inside the ball
	{"a ball inside the box overlaps it", geom.V(1, 0, 0), 2, geom.Box(0, 0, 0, 0, 0, 0), true}, // a point box inside the ball
}

var testBox = geom.Box(0, 0, 0, 4, 4, 4)

type touchesFunc = func(centre geom.Vec3, radius float32, box geom.AABB) bool

// Table returns the fixed cases, then the random case. Each case expects both true and false.
func Table(touches touchesFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkTouches(t, touches, row.centre, row.radius, row.box, row.expected) })
	}
	return append(cases, harness.Case{Name: "random balls and boxes", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 400 {
				centre, radius, box := harness.SmallBox(rng, 4).Min, float32(rng.IntN(7)), harness.SmallBox(rng, 3)
				d := measureAxisDistances(centre, box)
				if d.Dot(d) == radius*radius && (!transform.Exact || max(d[0], d[1], d[2]) < radius) {
					continue // the ball is tangent to the box, so rounding could decide the result
				}
				checkTouches(t, touches, transform.Point(centre), transform.Length(radius), transform.Box(box), d.Dot(d) <= radius*radius)
			}
		}
	}})
}

func checkTouches(t *harness.T, touches touchesFunc, centre geom.Vec3, radius float32, box geom.AABB, expected bool) {
	t.Call("Touches(%v, %v, %v)", centre, radius, box)
	t.Show(harness.Picture{Boxes: []geom.AABB{box}, Balls: []harness.Ball{{Centre: centre, Radius: radius}}})
	harness.Equal(t, touches(centre, radius, box), expected)
}

// measureAxisDistances returns the distance from centre to box on each axis, by exhaustive search
// over the integer coordinates of box. The coordinates of centre and box must be integers.
func measureAxisDistances(centre geom.Vec3, box geom.AABB) (distances geom.Vec3) {
	for axis, c := range centre {
		distances[axis] = math.MaxFloat32
		for coordinate := box.Min[axis]; coordinate <= box.Max[axis]; coordinate++ {
			distances[axis] = min(distances[axis], max(coordinate-c, c-coordinate))
		}
	}
	return distances
}
