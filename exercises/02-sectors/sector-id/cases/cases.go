// Package cases defines the test cases of the exercise sector-id.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name      string
	p, planes geom.Vec3
	expected  int
}{
	{"high on all axes is 0, and low on all is 7", geom.V(1, 2, 3), origin, 0},
	{"high on all axes is 0, and low on all is 7", geom.V(-1, -2, -3), origin, 7},
	{"the low side in x adds 4", geom.V(-2, 1, 3), origin, 4},
	{"the low side in z adds 2", geom.V(2, 1, -3), origin, 2},
	{"the low side in z adds 2", geom.V(-2, 1, -3), origin, 6},
	{"the low side in y adds 1", geom.V(2, -1, 3), origin, 1},
	{"the low side in y adds 1", geom.V(-2, -1, 3), origin, 5},
	{"the planes need not cross at the origin", geom.V(4, 1, -5), geom.V(10, 3, -7), 5},
	{"the planes need not cross at the origin", geom.V(11, 4, -9), geom.V(10, 3, -7), 2},
	{"a point on a plane is on its low side", geom.V(1, 5, 5), geom.V(1, 2, 3), 4},
	{"a point on a plane is on its low side", geom.V(5, 2, 5), geom.V(1, 2, 3), 1},
	{"a point on a plane is on its low side", geom.V(5, 5, 3), geom.V(1, 2, 3), 2},
	{"a point on a plane is on its low side", geom.V(1, 2, 3), geom.V(1, 2, 3), 7},
	{"a point on a plane is on its low side", geom.V(1.000001, 2, 3), geom.V(1, 2, 3), 3},
	{"random points and planes", origin, negativeZeros, 7},
	{"random points and planes", negativeZeros, origin, 7},
}

var (
	origin        = geom.V(0, 0, 0)
	negativeZeros = origin.Scale(-1) // −0 equals 0, but has another sign bit
)

// Table returns the fixed cases, then the random case.
func Table(sectorID func(p, planes geom.Vec3) int) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkSectorID(t, sectorID, row.p, row.planes, row.expected) })
	}
	return harness.AppendRow(cases, "random points and planes", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			for range 200 {
				p := transform.Point(harness.SmallBox(rng, 4).Min)
				planes := transform.Point(harness.SmallBox(rng, 2).Min)
				checkSectorID(t, sectorID, p, planes, sectors.Sector(p, planes))
			}
		}
	})
}

func checkSectorID(t *harness.T, sectorID func(p, planes geom.Vec3) int, p, planes geom.Vec3, expected int) {
	t.Call("SectorID(%v, %v)", p, planes)
	t.Show(harness.Picture{
		Balls:   []harness.Ball{{Centre: p, Radius: 0.3}},
		Regions: harness.Planes(planes, geom.Around(planes, geom.V(7, 7, 7))),
	})
	harness.Equal(t, sectorID(p, planes), expected)
}
