// Package cases defines the test cases of the exercise interval-order.
package cases

import (
	"math"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	a, b     interval
	expected bool
}{
	{"intervals that are apart go from left to right", interval{Start: 1, End: 2}, interval{Start: 4, End: 6}, true},
	{"intervals that are apart go from left to right", interval{Start: 4, End: 6}, interval{Start: 1, End: 2}, false},
	{"intervals that overlap go by their starts", interval{Start: 1, End: 5}, interval{Start: 3, End: 7}, true},
	{"intervals that overlap go by their starts", interval{Start: 3, End: 7}, interval{Start: 1, End: 5}, false},
	{"an interval comes before one that lies inside it", interval{Start: 1, End: 9}, interval{Start: 2, End: 3}, true},
	{"an interval comes before one that lies inside it", interval{Start: 2, End: 3}, interval{Start: 1, End: 9}, false},
	{"the ends decide between equal starts", interval{Start: 1, End: 4}, interval{Start: 1, End: 9}, true},
	{"the ends decide between equal starts", interval{Start: 1, End: 9}, interval{Start: 1, End: 4}, false},
	{"only a real difference puts one before another", interval{Start: 1, End: 4}, interval{Start: 1, End: 4}, false},
	{"only a real difference puts one before another", interval{Start: 1, End: 4}, interval{Start: 2, End: 2}, true},
	{"only a real difference puts one before another", interval{Start: 2, End: 2}, interval{Start: 1, End: 4}, false},
	{"only a real difference puts one before another", interval{Start: 1, End: 4}, interval{Start: 1, End: 4, MultipleQuads: true}, false},
	{"only a real difference puts one before another", interval{Start: 1, End: 4, MultipleQuads: true}, interval{Start: 1, End: 4}, false},
}

type interval = containertree.Interval

// Table returns the fixed cases, then the random case.
func Table(less func(a, b interval) bool) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkLess(t, less, row.a, row.b, row.expected) })
	}
	return harness.AppendRow(cases, "random intervals agree with the reference", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			var intervals []interval
			for id, box := range transform.Boxes(harness.SmallBoxes(rng, 30, 3)) {
				entity := containertree.NewEntity(id, box, rng.IntN(2) == 0)
				intervals = append(intervals, containertree.NewInterval(entity, geom.X, rng.IntN(2) == 0))
			}
			compareWithReference(t, less, intervals)
		}
		negativeZero := float32(math.Copysign(0, -1))
		compareWithReference(t, less, []interval{
			{Start: 1, End: 2e30}, {Start: 1.0000001, End: 2}, {Start: -2e30, End: 1}, {Start: -2e30, End: 1.0000001},
			{Start: 0, End: 1}, {Start: negativeZero, End: 2},
		})
	})
}

// compareWithReference checks every ordered pair of intervals.
func compareWithReference(t *harness.T, less func(a, b interval) bool, intervals []interval) {
	for _, a := range intervals {
		for _, b := range intervals {
			checkLess(t, less, a, b, a.Less(b))
		}
	}
}

func checkLess(t *harness.T, less func(a, b interval) bool, a, b interval, expected bool) {
	t.Call("Less(%v, %v)", a, b)
	t.Show(harness.Picture{Boxes: []geom.AABB{geom.Box(a.Start, 0, 2, a.End, 1, 3), geom.Box(b.Start, 0, 0, b.End, 1, 1)}})
	harness.Equal(t, less(a, b), expected)
}
