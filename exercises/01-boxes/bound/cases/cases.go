// Package cases defines the test cases of the exercise bound.
package cases

import (
	"math"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// The arguments of geom.Box are the minimum x, y and z, then the maximum x, y and z.
var rows = []struct {
	name     string
	points   []geom.Vec3
	expected geom.AABB
}{
	{"two opposite corners give their box", []geom.Vec3{{-1, -2, -3}, {3, 2, 1}}, geom.Box(-1, -2, -3, 3, 2, 1)},
	{"two opposite corners give their box", []geom.Vec3{{0, 0, 0}, {1, 2, 3}}, geom.Box(0, 0, 0, 1, 2, 3)},
	{"the box's corners need not be among the points", []geom.Vec3{{-2, 1, 3}, {4, -1, 1}, {1, 2, -2}}, geom.Box(-2, -1, -2, 4, 2, 3)},
	{"the box's corners need not be among the points", []geom.Vec3{{1, 2, 6}, {0, 0, 0}, {4, 5, 3}}, geom.Box(0, 0, 0, 4, 5, 6)},
	{"a shape far from the origin does not reach back to it", []geom.Vec3{{11, 10, 12}, {14, 10, 11}, {13, 12, 15}}, geom.Box(11, 10, 11, 14, 12, 15)},
	{"all coordinates may be negative", []geom.Vec3{{-5, -1, -7}, {-2, -4, -3}}, geom.Box(-5, -4, -7, -2, -1, -3)},
	{"one point gives a box of no size", []geom.Vec3{{2, 3, 4}}, geom.Box(2, 3, 4, 2, 3, 4)},
	{"one point gives a box of no size", []geom.Vec3{{2, 3, 4}, {2, 3, 4}}, geom.Box(2, 3, 4, 2, 3, 4)},
	{"coordinates may be very large", []geom.Vec3{{2e30, -3e30, 1e30}, {3e30, -2e30, 2e30}}, geom.Box(2e30, -3e30, 1e30, 3e30, -2e30, 2e30)},
	{"coordinates may be very large", []geom.Vec3{{hugeCoordinate, -hugeCoordinate, 0}, {3e38, -3e38, 0}}, geom.Box(3e38, -hugeCoordinate, 0, hugeCoordinate, -3e38, 0)},
}

const hugeCoordinate = math.MaxFloat32

type boundFunc = func(points []geom.Vec3) geom.AABB

// Table returns the fixed cases, then the random case.
func Table(bound boundFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkBound(t, bound, row.points, row.expected) })
	}
	return append(cases, harness.Case{Name: "random clouds of points", Run: func(t *harness.T) { checkRandomPoints(t, bound) }})
}

func checkRandomPoints(t *harness.T, bound boundFunc) {
	compareWithReference := func(points []geom.Vec3) {
		if len(points) > 0 {
			checkBound(t, bound, points, geom.Bounds(toPointBoxes(points)))
		}
	}
	rng := t.Rand()
	for _, transform := range harness.AllPlaces() {
		for pointCount := 20; pointCount > 0; pointCount-- {
			var points []geom.Vec3
			for _, box := range harness.SmallBoxes(rng, pointCount, 9) {
				points = append(points, transform.Point(box.Min))
			}
			harness.Shrink(t, points, compareWithReference)
		}
	}
	var diagonal []geom.Vec3 // every point enlarges the box
	for i := range harness.Crowd {
		diagonal = append(diagonal, geom.V(float32(i), float32(-i), 1))
	}
	harness.Shorten(t, diagonal, compareWithReference)
}

// checkBound checks the result of bound, and that bound does not modify points.
func checkBound(t *harness.T, bound boundFunc, points []geom.Vec3, expected geom.AABB) {
	t.Call("Bound(%v)", points)
	argument := slices.Clone(points)
	actual := bound(argument)
	t.Show(harness.Picture{Boxes: toPointBoxes(points), Got: []geom.AABB{actual}, Want: []geom.AABB{expected}})
	for axis, axisName := range "xyz" {
		if actual.Min[axis] != expected.Min[axis] || actual.Max[axis] != expected.Max[axis] {
			t.Failf("= %v, expected %v\nthe interval on %c is wrong", actual, expected, axisName)
		}
	}
	if !slices.Equal(argument, points) {
		t.Failf("changed its points to %v", argument)
	}
}

func toPointBoxes(points []geom.Vec3) (boxes []geom.AABB) {
	for _, point := range points {
		boxes = append(boxes, geom.AABB{Min: point, Max: point})
	}
	return boxes
}
