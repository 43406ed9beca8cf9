// Package cases defines the test cases of the exercise lane-mask.
package cases

import (
	"example.com/broadphase/exercises/06-capstone/lane-mask/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/reference/geom"
)

// hitsRows are the fixed cases of Hits. Lane 0 is the rightmost bit of expected.
var hitsRows = []struct {
	name     string
	box      geom.AABB
	lanes    [8]geom.AABB
	from     int
	expected uint8
}{
	{"lane k is bit k", geom.Box(4, 1, 1, 7, 3, 3), cubes, 0, 0b00000110},
	{"lane k is bit k", geom.Box(22, 1, 1, 25, 3, 3), cubes, 0, 0b10000000},
	{"touching counts, and a gap on any axis does not", geom.Box(2, 2, 2, 3, 4, 4), cubes, 0, 0b00000011},
	{"touching counts, and a gap on any axis does not", geom.Box(1, 3, 1, 9, 4, 2), cubes, 0, 0b00000000},
	{"touching counts, and a gap on any axis does not", geom.Box(1, 1, -4, 9, 2, -1), cubes, 0, 0b00000000},
	// Every lane is a point at the origin. The product of two of these distances underflows to 0 in float32.
	{"touching counts, and a gap on any axis does not", geom.Box(1e-30, 0, 0, 2e-30, 2, 2), [8]geom.AABB{}, 0, 0b00000000},
	{"lanes below from are left out", longBox, cubes, 0, 0b11111111},
	{"lanes below from are left out", longBox, cubes, 1, 0b11111110},
	{"lanes below from are left out", longBox, cubes, 2, 0b11111100},
	{"lanes below from are left out", longBox, cubes, 3, 0b11111000},
	{"lanes below from are left out", longBox, cubes, 4, 0b11110000},
	{"lanes below from are left out", longBox, cubes, 5, 0b11100000},
	{"lanes below from are left out", longBox, cubes, 6, 0b11000000},
	{"lanes below from are left out", longBox, cubes, 7, 0b10000000},
	{"lanes below from are left out", longBox, cubes, 8, 0b00000000},
	{"random nodes agree with the overlap test", geom.AABB{}, [8]geom.AABB{}, 2, 0b11111100}, // all are points at the origin
}

// lanesRows are the fixed cases of Lanes.
var lanesRows = []struct {
	name     string
	mask     uint8
	expected []int
}{
	{"every mask gives its lanes", 0b00110000, []int{4, 5}},
	{"every mask gives its lanes", 0b10000001, []int{0, 7}},
	{"every mask gives its lanes", 0b00000000, nil},
}

var (
	// cubes is a node whose lane k spans x[3k,3k+2].
	cubes = [8]geom.AABB{
		geom.Box(0, 0, 0, 2, 2, 2), geom.Box(3, 0, 0, 5, 2, 2), geom.Box(6, 0, 0, 8, 2, 2), geom.Box(9, 0, 0, 11, 2, 2),
		geom.Box(12, 0, 0, 14, 2, 2), geom.Box(15, 0, 0, 17, 2, 2), geom.Box(18, 0, 0, 20, 2, 2), geom.Box(21, 0, 0, 23, 2, 2),
	}
	longBox = geom.Box(1, 1, 1, 22, 3, 3) // overlaps all the cubes
)

type hitsFunc = func(box geom.AABB, node *given.Node, from int) uint8

// Table returns the cases of Hits, then the case of Lanes.
func Table(hits hitsFunc, lanes func(mask uint8) []int) []harness.Case {
	var cases []harness.Case
	for _, row := range hitsRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkHits(t, hits, row.box, row.lanes[:], row.from, row.expected) })
	}
	cases = harness.AppendRow(cases, "random nodes agree with the overlap test", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			for range 150 {
				compareWithOverlap(t, hits, transform.Boxes(harness.SmallBoxes(rng, 9, 2)), rng.IntN(9))
			}
		}
		for range 150 {
			compareWithOverlap(t, hits, boxcase.StretchBoxes(rng, harness.SmallBoxes(rng, 9, 2)), rng.IntN(9))
		}
	})
	for _, row := range lanesRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkLanes(t, lanes, row.mask, row.expected) })
	}
	return harness.AppendRow(cases, "every mask gives its lanes", func(t *harness.T) {
		for mask := range 256 {
			var expected []int
			for k := range 8 {
				if mask>>k&1 == 1 {
					expected = append(expected, k)
				}
			}
			checkLanes(t, lanes, uint8(mask), expected)
		}
	})
}

// compareWithOverlap tests boxes[8] against a node of the first eight boxes.
func compareWithOverlap(t *harness.T, hits hitsFunc, boxes []geom.AABB, from int) {
	var expected uint8
	for k := from; k < 8; k++ {
		expected |= geom.Bit(geom.Overlap(boxes[8], boxes[k])) << k
	}
	checkHits(t, hits, boxes[8], boxes[:8], from, expected)
}

func checkHits(t *harness.T, hits hitsFunc, box geom.AABB, laneBoxes []geom.AABB, from int, expected uint8) {
	var node given.Node
	for k, laneBox := range laneBoxes {
		for axis := range 3 {
			node.Min[axis][k] = laneBox.Min[axis]
			node.Max[axis][k] = laneBox.Max[axis]
		}
	}
	t.Call("Hits(%v, node, %d), where the lanes are (%v)", box, from, harness.Boxes(laneBoxes))
	t.Show(harness.Picture{Boxes: laneBoxes, Regions: []geom.AABB{box}})
	actual := hits(box, &node, from)
	for k := range 8 {
		if actual>>k&1 != expected>>k&1 {
			t.Failf("= %#08b, expected %#08b\nthe bit of lane %d is %d, expected %d", actual, expected, k, actual>>k&1, expected>>k&1)
		}
	}
}

func checkLanes(t *harness.T, lanes func(mask uint8) []int, mask uint8, expected []int) {
	t.Call("Lanes(%#08b)", mask)
	harness.EqualSlices(t, aliascase.Track(t, "lanes", lanes(mask)), expected)
}
