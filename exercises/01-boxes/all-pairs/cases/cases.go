// Package cases defines the test cases of the exercise all-pairs.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case.
// A pair is two indices into boxes, and the order of the pairs is unspecified.
var rows = []struct {
	name     string
	boxes    []geom.AABB
	expected [][2]int
}{
	{"two boxes that overlap make one pair", newCubes(0, 1), [][2]int{{0, 1}}},
	{"two boxes that overlap make one pair", newCubes(0, 4), nil},
	{"the six lettered boxes make three", scene.Letters(), [][2]int{{0, 1}, {2, 3}, {3, 4}}},
	{"the first box can meet the last", newCubes(0, 4, 8, 1), [][2]int{{0, 3}}},
	{"a box can be in several pairs", newCubes(0, 0.5, 1, 1.5), [][2]int{{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}},
	{"a box can be in several pairs", newCubes(0, 2, 4), [][2]int{{0, 1}, {1, 2}}},
	{"no box, one box, then two equal boxes", nil, nil},
	{"no box, one box, then two equal boxes", newCubes(0), nil},
	{"no box, one box, then two equal boxes", newCubes(0, 0), [][2]int{{0, 1}}},
}

// newCubes returns a cube of edge length 2 for each of minXs. Two cubes overlap if
// their minimum x coordinates differ by at most 2.
func newCubes(minXs ...float32) (boxes []geom.AABB) {
	for _, x := range minXs {
		boxes = append(boxes, geom.Box(x, 0, x/2, x+2, 2, x/2+2))
	}
	return boxes
}

type allPairsFunc = func(n int, overlap func(i, j int) bool) []geom.Pair

// Table returns the fixed cases, then the random case, then the budget case.
func Table(allPairs allPairsFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			var expected []geom.Pair
			for _, ids := range row.expected {
				expected = append(expected, geom.MakePair(ids[0], ids[1]))
			}
			checkPairs(t, allPairs, row.boxes, expected)
		})
	}
	return append(cases,
		harness.Case{Name: "random scenes agree with the oracle", CPU: harness.CrowdCPU, Run: func(t *harness.T) {
			compareWithOracle := func(boxes []geom.AABB) { checkPairs(t, allPairs, boxes, brute.Pairs(boxes)) }
			harness.Shrink(t, harness.SmallBoxes(t.Rand(), 60, 6), compareWithOracle)
			harness.Shorten(t, harness.Pile(t.Rand()), compareWithOracle)
		}},
		harness.Case{Name: "no question is asked twice", Run: func(t *harness.T) {
			checkCallCount(t, allPairs, scene.Letters())
			harness.Shorten(t, harness.SmallBoxes(t.Rand(), 70, 4), func(boxes []geom.AABB) { checkCallCount(t, allPairs, boxes) })
		}})
}

func checkCallCount(t *harness.T, allPairs allPairsFunc, boxes []geom.AABB) {
	n := len(boxes)
	if callCount := checkPairs(t, allPairs, boxes, brute.Pairs(boxes)); callCount > n*(n-1)/2 {
		t.Failf("called overlap %d times, expected at most n(n − 1)/2 = %d", callCount, n*(n-1)/2)
	}
}

// checkPairs checks the result of allPairs, and returns the number of calls of overlap.
func checkPairs(t *harness.T, allPairs allPairsFunc, boxes []geom.AABB, expected []geom.Pair) (callCount int) {
	t.Call("AllPairs on (%v)", harness.Boxes(boxes))
	t.Show(harness.Picture{Boxes: boxes})
	actual := allPairs(len(boxes), func(i, j int) bool {
		if min(i, j) < 0 || max(i, j) >= len(boxes) {
			t.Failf("called overlap(%d, %d), expected ids from 0 to n − 1 with n = %d", i, j, len(boxes))
		}
		callCount++
		return geom.Overlap(boxes[i], boxes[j])
	})
	actual = aliascase.Track(t, "pairs", actual)
	harness.SamePairs(t, actual, expected)
	return callCount
}
