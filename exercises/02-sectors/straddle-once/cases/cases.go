// Package cases defines the test cases of the exercise straddle-once.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. The planes cross at the origin. sharedSectors are the sectors that list
// both boxes. Reports must be true for exactly one of them, and any one is correct.
var rows = []struct {
	name          string
	a, b          geom.AABB
	sharedSectors []int
}{
	{"both boxes cross one plane", geom.Box(-3, 1, 1, 1, 2, 2), geom.Box(-1, 1, 1, 3, 2, 2), []int{0, 4}},
	{"neither box crosses a plane", geom.Box(1, 1, -4, 3, 2, -2), geom.Box(2, 1, -3, 4, 2, -1), []int{2}},
	{"neither box crosses a plane", geom.Box(1e-30, 1, 1, 3e-30, 2, 2), geom.Box(2e-30, 1, 1, 4e-30, 2, 2), []int{0}},
	{"only one box crosses a plane", geom.Box(-9, 1, 1, 2, 2, 3), geom.Box(1, 1, 2, 3, 2, 4), []int{0}},
	{"only one box crosses a plane", geom.Box(-1e30, 1, 1, 2, 2, 3), geom.Box(1, 1, 2, 1e30, 2, 4), []int{0}},
	{"only one box crosses a plane", geom.Box(-1e30, -1e30, -1e30, -1, -1, -1), geom.Box(-2, -2, -2, 1e30, 1e30, 1e30), []int{7}},
	{"each box crosses a different plane", geom.Box(-6, 1, 1, 3, 2, 2), geom.Box(1, 1, -6, 2, 2, 3), []int{0}},
	{"both boxes are in all eight sectors", geom.Box(-3, -3, -3, 1, 1, 1), geom.Box(-1, -1, -1, 3, 3, 3), []int{0, 1, 2, 3, 4, 5, 6, 7}},
	{"both boxes are in all eight sectors", geom.Box(-1, -1, -1, 1, 1, 1), geom.Box(-1, -1, -1, 1, 1, 1), []int{0, 1, 2, 3, 4, 5, 6, 7}},
	{"the boxes touch exactly on a plane", geom.Box(-2, 1, 1, 0, 2, 3), geom.Box(0, 1, 2, 4, 2, 4), []int{4}},
	{"the boxes touch exactly on a plane", geom.Box(0, 0, 0, 0, 0, 0), geom.Box(0, 0, 0, 2, 2, 2), []int{7}},
}

type reportsFunc = func(a, b geom.AABB, planes geom.Vec3, k int) bool

// Table returns the fixed cases, then the random one.
func Table(reports reportsFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkReports(t, reports, row.a, row.b, geom.Vec3{}, row.sharedSectors) })
	}
	return append(cases, harness.Case{Name: "random boxes and planes", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			for range 800 {
				boxes := harness.SmallBoxes(rng, 2, 2)
				if !geom.Overlap(boxes[0], boxes[1]) {
					continue
				}
				boxes = transform.Boxes(boxes)
				planes := transform.Point(harness.SmallBox(rng, 2).Min)
				var grid sectors.ExactGrid
				grid.Build([]int{0, 1}, boxes, planes)
				var sharedSectors []int
				grid.VisitPairs(func(_, _ *sectors.CollisionObject, k int) { sharedSectors = append(sharedSectors, k) })
				checkReports(t, reports, boxes[0], boxes[1], planes, sharedSectors)
			}
		}
	}})
}

func checkReports(t *harness.T, reports reportsFunc, a, b geom.AABB, planes geom.Vec3, sharedSectors []int) {
	t.Show(harness.Picture{
		Boxes:   []geom.AABB{a, b},
		Regions: harness.Planes(planes, geom.Around(planes, geom.V(4, 4, 4)).Union(a).Union(b)),
	})
	findOwner := func(a, b geom.AABB, callOrder []int) int {
		t.Call("Reports(%v, %v, %v, k), for k in %v,", a, b, planes, callOrder)
		owners := slices.DeleteFunc(slices.Clone(callOrder), func(k int) bool { return !reports(a, b, planes, k) })
		if len(owners) != 1 {
			t.Failf("is true for %v, expected exactly one of those sectors", owners)
		}
		return owners[0]
	}
	owner := findOwner(a, b, sharedSectors)
	if swappedOwner := findOwner(b, a, sharedSectors); swappedOwner != owner {
		t.Failf("chooses sector %d, but %d when a and b are swapped, expected the same sector", swappedOwner, owner)
	}
	reversed := slices.Clone(sharedSectors)
	slices.Reverse(reversed)
	if laterOwner := findOwner(a, b, reversed); laterOwner != owner {
		t.Failf("chooses sector %d, but %d when the sectors call in the opposite order, expected the same sector", laterOwner, owner)
	}
}
