// Package cases defines the test cases of the exercise sweep-nemesis.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Many scenes are correct, so a row states a property: of the n disjoint
// boxes, at least minPairCount pairs overlap on each axis. That is a third of n(n − 1)/2.
var rows = []struct {
	name            string
	n, minPairCount int
}{
	{"six boxes defeat the sweep", 6, 5},
	{"so do three", 3, 1},
	{"so do thirty", 30, 145},
	{"so do nine, twelve, and so on", 9, 12},
	{"so do nine, twelve, and so on", 12, 22},
	{"so do nine, twelve, and so on", 15, 35},
	{"so do nine, twelve, and so on", 18, 51},
	{"so do nine, twelve, and so on", 21, 70},
	{"so do nine, twelve, and so on", 24, 92},
	{"so do nine, twelve, and so on", 27, 117},
	{"so do hundreds", 999, 166_167},
}

// Table returns the fixed cases. The last case also tests a random n.
func Table(nemesis func(n int) []geom.AABB) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkNemesis(t, nemesis, row.n, row.minPairCount) })
	}
	return harness.AppendRow(cases, "so do hundreds", func(t *harness.T) {
		n := 3 * (40 + t.Rand().IntN(100))
		checkNemesis(t, nemesis, n, n*(n-1)/6)
	})
}

func checkNemesis(t *harness.T, nemesis func(n int) []geom.AABB, n, minPairCount int) {
	t.Call("Nemesis(%d)", n)
	t.Show(harness.Picture{})
	boxes := aliascase.Track(t, "boxes", nemesis(n))
	if len(boxes) != n {
		t.Failf("returned %d boxes, expected %d", len(boxes), n)
	}
	for i, box := range boxes {
		if err := box.Check(); err != nil {
			t.Failf("returned %v as box %d: %v", box, i, err)
		}
	}
	if pairs := brute.Pairs(boxes); len(pairs) > 0 {
		a, b := pairs[0].A, pairs[0].B
		t.Show(harness.Picture{Boxes: boxes, Regions: []geom.AABB{boxes[a].Intersection(boxes[b])}})
		t.Failf("has boxes that overlap, expected none: box %d is %v and box %d is %v", a, boxes[a], b, boxes[b])
	}
	t.Show(harness.Picture{Boxes: boxes})
	for axis := range 3 {
		if pairCount := countAxisOverlaps(boxes, axis); pairCount < minPairCount {
			t.Failf("has %d of its %d pairs overlapping on %s, expected at least %d", pairCount, n*(n-1)/2, geom.AxisName(axis), minPairCount)
		}
	}
}

// countAxisOverlaps returns the number of pairs of boxes whose intervals on axis overlap.
func countAxisOverlaps(boxes []geom.AABB, axis int) (pairCount int) {
	for j, b := range boxes {
		for _, a := range boxes[:j] {
			if a.Min[axis] <= b.Max[axis] && b.Min[axis] <= a.Max[axis] {
				pairCount++
			}
		}
	}
	return pairCount
}
