// Package cases defines the test cases of the exercise build-split.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// treecase.Row returns a cube of size 2 at each x.
var rows = []struct {
	name                          string
	boxes                         []geom.AABB
	run                           []int32
	expectedFirst, expectedSecond []int32 // the expected object indices, each list in any order
}{
	{
		name:  "the cut halves the space, not the objects",
		boxes: treecase.Row(0, 1, 2, 3, 20),
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{4}, expectedSecond: []int32{0, 1, 2, 3},
	},
	{ // A point at the origin is a valid box.
		name:  "the cut halves the space, not the objects",
		boxes: []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), makeCube(8, 0, 0), makeCube(12, 0, 0), makeCube(16, 0, 0), makeCube(20, 0, 0)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{2, 3, 4}, expectedSecond: []int32{0, 1},
	},
	{
		name:  "a centre on the cut is not above it",
		boxes: treecase.Row(0, 3, 6, 9, 12),
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{3, 4}, expectedSecond: []int32{0, 1, 2},
	},
	{
		name:  "the axis can be z, far from the origin",
		boxes: []geom.AABB{makeCube(52, 0, 0), makeCube(50, 0, 9), makeCube(51, 0, 3), makeCube(50, 0, 12), makeCube(52, 0, 1)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{1, 3}, expectedSecond: []int32{0, 2, 4},
	},
	{
		name:  "one long box does not choose the axis",
		boxes: []geom.AABB{makeCube(0, 0, 0), makeCube(9, 0, 0), geom.Box(4, 0, -9, 5, 2, 11), makeCube(3, 0, 0), makeCube(7, 0, 0)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{1, 4}, expectedSecond: []int32{0, 2, 3},
	},
	{
		name:  "a tie prefers x to y, and y to z",
		boxes: []geom.AABB{makeCube(0, 0, 8), makeCube(0, 2, 6), makeCube(0, 4, 4), makeCube(0, 6, 2), makeCube(0, 8, 0)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{3, 4}, expectedSecond: []int32{0, 1, 2},
	},
	{
		name:  "a tie prefers x to y, and y to z",
		boxes: []geom.AABB{makeCube(0, 8, 0), makeCube(2, 6, 0), makeCube(4, 4, 0), makeCube(6, 2, 0), makeCube(8, 0, 0)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{3, 4}, expectedSecond: []int32{0, 1, 2},
	},
	{
		name:  "a tie prefers x to y, and y to z",
		boxes: []geom.AABB{makeCube(0, 0, 8), makeCube(2, 0, 6), makeCube(4, 0, 4), makeCube(6, 0, 2), makeCube(8, 0, 0)},
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{3, 4}, expectedSecond: []int32{0, 1, 2},
	},
	{
		name:  "identical boxes are halved by position",
		boxes: slices.Repeat([]geom.AABB{makeCube(1, 1, 1)}, 5),
		run:   []int32{0, 1, 2, 3, 4}, expectedFirst: []int32{0, 1}, expectedSecond: []int32{2, 3, 4},
	},
	{
		name:  "identical boxes are halved by position",
		boxes: slices.Repeat([]geom.AABB{makeCube(1, 1, 1)}, 7),
		run:   []int32{5, 0, 6, 2, 1, 3}, expectedFirst: []int32{5, 0, 6}, expectedSecond: []int32{2, 1, 3},
	},
	{ // Different boxes can also leave a side empty: no centre is above x = 10.
		name:  "identical boxes are halved by position",
		boxes: []geom.AABB{geom.Box(0, 0, 0, 20, 2, 2), makeCube(1, 0, 0), makeCube(4, 0, 0)},
		run:   []int32{2, 0, 1}, expectedFirst: []int32{2}, expectedSecond: []int32{0, 1},
	},
}

// makeCube returns the cube of size 2 whose Min is (x, y, z).
func makeCube(x, y, z float32) geom.AABB { return geom.Box(x, y, z, x+2, y+2, z+2) }

type divideFunc = func(boxes []geom.AABB, run []int32) (first, second []int32)

// Table returns the fixed cases, then the random one.
func Table(divide divideFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkDivide(t, divide, row.boxes, row.run, row.expectedFirst, row.expectedSecond)
		})
	}
	return append(cases, harness.Case{Name: "random runs, in scenes that hold other boxes too", Run: func(t *harness.T) {
		rng := t.Rand()
		checkRandomRun := func(transform harness.Place, boxCount, runLength int) {
			boxes := harness.SmallBoxes(rng, boxCount, 9)
			var run []int32
			for _, i := range rng.Perm(boxCount)[:runLength] {
				run = append(run, int32(i))
			}
			if selected := treecase.Pick(boxes, run); hasDominantAxis(selected) && (transform.Exact || !treecase.Cuts(selected)) {
				compareWithReference(t, divide, transform.Boxes(boxes), run)
			}
		}
		for _, transform := range harness.Places() {
			for i := range 150 {
				checkRandomRun(transform, 4+i/20, 2+i/20)
			}
		}
		for range 4 {
			checkRandomRun(harness.Place{Unit: 1, Exact: true}, 2*harness.Crowd, harness.Crowd)
		}
	}})
}

func checkDivide(t *harness.T, divide divideFunc, boxes []geom.AABB, run, expectedFirst, expectedSecond []int32) {
	bounds, axis := geom.Bounds(treecase.Pick(boxes, run)), aabbtree.SplitAxis(boxes, run)
	t.Call("Divide(boxes, %v) with the boxes (%v)", run, harness.Boxes(boxes))
	t.Show(harness.Picture{Boxes: boxes, Regions: treecase.Halves(bounds, axis)})
	first, second := divide(slices.Clone(boxes), slices.Clone(run))
	first = aliascase.Track(t, "slice first", first)
	second = aliascase.Track(t, "slice second", second)
	treecase.RequireSides(t, bounds, axis,
		treecase.Side{Name: "first", Actual: first, Expected: expectedFirst},
		treecase.Side{Name: "second", Actual: second, Expected: expectedSecond})
}

func compareWithReference(t *harness.T, divide divideFunc, boxes []geom.AABB, run []int32) {
	partitioned := slices.Clone(run)
	firstCount := aabbtree.Partition(boxes, partitioned, geom.Bounds(treecase.Pick(boxes, run)))
	checkDivide(t, divide, boxes, run, partitioned[:firstCount], partitioned[firstCount:])
}

// hasDominantAxis reports whether the variance of the centres on one axis exceeds the others by 1%, so
// that rounding cannot change the split axis.
func hasDominantAxis(boxes []geom.AABB) bool {
	var squaredDistances [3]float64 // summed over all pairs, which is proportional to the variance
	for i, a := range boxes {
		for _, b := range boxes[:i] {
			for axis, distance := range a.Centre().Sub(b.Centre()) {
				squaredDistances[axis] += float64(distance * distance)
			}
		}
	}
	slices.Sort(squaredDistances[:])
	return squaredDistances[2] > 1.01*squaredDistances[1]
}
