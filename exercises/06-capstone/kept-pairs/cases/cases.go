// Package cases defines the test cases of the exercise kept-pairs.
package cases

import (
	"math/rand/v2"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Box i is 2 wide, and starts at x = previousX[i] in the
// previous frame and at x = currentX[i] in the current frame. All boxes overlap on y
// and z. The expected pairs may be in any order.
var rows = []struct {
	name                string
	previousX, currentX []float32
	expected            []geom.Pair
}{
	{
		name:      "a box leaves one resting box for another",
		previousX: []float32{0, 1, 6, 8},
		currentX:  []float32{0, 5, 6, 8},
		expected:  []geom.Pair{{A: 1, B: 2}, {A: 2, B: 3}},
	},
	{
		name:      "a box lands between resting boxes of smaller and larger id",
		previousX: []float32{0, 9, 3},
		currentX:  []float32{0, 1.5, 3},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 1, B: 2}},
	},
	{
		name:      "a box slides along a resting one, and they stay one pair",
		previousX: []float32{0, 1},
		currentX:  []float32{0.5, 1},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:      "two boxes land on a resting one and on each other",
		previousX: []float32{4, 0, 8},
		currentX:  []float32{4, 3, 5},
		expected:  []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}},
	},
	{
		name:      "a box leaves a resting pair, which stays",
		previousX: []float32{0, 1, 2},
		currentX:  []float32{0, 1, 7},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:      "random frames agree with the oracle", // no box moves
		previousX: []float32{0, 1},
		currentX:  []float32{0, 1},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:      "random frames agree with the oracle", // every box moves
		previousX: []float32{0, 1, 2},
		currentX:  []float32{1, 2, 7},
		expected:  []geom.Pair{{A: 0, B: 1}},
	},
}

type refreshFunc = func(last []geom.Pair, moved []int, touching func(id int) []int) []geom.Pair

// A boxMotion stores the AABB of one object in the previous frame and in the current
// frame.
type boxMotion struct{ previous, current geom.AABB }

// Table returns the fixed cases, then the random case.
func Table(refresh refreshFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			var motions []boxMotion
			for id, x := range row.previousX {
				box := geom.Box(0, 0, 0, 2, 2, 4).Translate(geom.V(0, 0, float32(id)/2)) // staggered for the picture
				motions = append(motions, boxMotion{box.Translate(geom.V(x, 0, 0)), box.Translate(geom.V(row.currentX[id], 0, 0))})
			}
			checkRefresh(t, refresh, motions, row.expected, nil)
		})
	}
	cases = harness.AppendRow(cases, "random frames agree with the oracle", func(t *harness.T) {
		rng := t.Rand()
		compareWithOracle := func(motions []boxMotion) {
			var boxes []geom.AABB
			for _, m := range motions {
				boxes = append(boxes, m.current)
			}
			checkRefresh(t, refresh, motions, brute.Pairs(boxes), t.Rand())
		}
		harness.Shrink(t, generateMotions(rng, harness.SmallBoxes(rng, 60, 4)), compareWithOracle)
		harness.Shorten(t, generateMotions(rng, harness.Pile(rng)), compareWithOracle)
		checkLargeIDs(t, refresh)
		harness.Shrink(t, projectcase.ListCollidingIDs(1_100_000), func(ids []int) { checkAllOverlapping(t, refresh, ids) })
	})
	cases[len(cases)-1].CPU = harness.CrowdCPU
	return cases
}

// generateMotions moves every third of boxes to a random position.
func generateMotions(rng *rand.Rand, boxes []geom.AABB) (motions []boxMotion) {
	for i, box := range boxes {
		motions = append(motions, boxMotion{box, box})
		if i%3 == 1 {
			motions[i].current = harness.SmallBox(rng, 4)
		}
	}
	return motions
}

// checkAllOverlapping moves the boxes with the ascending ids so that they all overlap.
func checkAllOverlapping(t *harness.T, refresh refreshFunc, ids []int) {
	var expected []geom.Pair
	for i, a := range ids {
		for _, b := range ids[i+1:] {
			expected = append(expected, geom.Pair{A: a, B: b})
		}
	}
	t.Call("Refresh([], %v, touching), where touching returns all those ids,", ids)
	t.Show(harness.Picture{})
	actual := refresh(nil, slices.Clone(ids), func(int) []int { return slices.Clone(ids) })
	if missing, extra := geom.DiffPairs(actual, expected); len(missing)+len(extra) > 0 {
		t.Failf("= %v, expected %v in any order", actual, expected)
	}
}

// checkLargeIDs uses ids that are equal in their lowest 16 bits. Box 65,537 moves from box 2 to box 1.
func checkLargeIDs(t *harness.T, refresh refreshFunc) {
	const movedID = 1<<16 + 1
	last := []geom.Pair{{A: 0, B: 1}, {A: 2, B: movedID}}
	t.Call("Refresh(%v, [%d], touching), where touching(%[2]d) is [1 %[2]d],", last, movedID)
	t.Show(harness.Picture{})
	actual := refresh(slices.Clone(last), []int{movedID}, func(int) []int { return []int{1, movedID} })
	expected := []geom.Pair{{A: 0, B: 1}, {A: 1, B: movedID}}
	if missing, extra := geom.DiffPairs(actual, expected); len(missing)+len(extra) > 0 {
		t.Failf("= %v, expected %v in any order", actual, expected)
	}
}

// checkRefresh calls refresh for motions. The lists that refresh receives are sorted if rng is nil,
// and shuffled otherwise.
func checkRefresh(t *harness.T, refresh refreshFunc, motions []boxMotion, expected []geom.Pair, rng *rand.Rand) {
	var previous, current []geom.AABB
	var moved []int
	var arrows []harness.Arrow
	for id, m := range motions {
		previous = append(previous, m.previous)
		current = append(current, m.current)
		if m.previous != m.current {
			moved = append(moved, id)
			arrows = append(arrows, harness.Arrow{From: m.previous.Centre(), To: m.current.Centre()})
		}
	}
	last := brute.Pairs(previous)
	if rng != nil {
		last = harness.Shuffled(rng, last)
		moved = harness.Shuffled(rng, moved)
	}
	t.Call("Refresh(%v, %v, touching), where the boxes are now (%v)", last, moved, harness.Boxes(current))
	t.Show(harness.Picture{Boxes: current, Arrows: arrows})
	isQueried := map[int]bool{}
	actual := refresh(slices.Clone(last), slices.Clone(moved), func(id int) (ids []int) {
		if !slices.Contains(moved, id) {
			t.Failf("called touching(%d), expected calls only for the boxes that moved", id)
		}
		if isQueried[id] {
			t.Failf("called touching(%d) twice, expected at most once", id)
		}
		isQueried[id] = true
		for other, box := range current {
			if geom.Overlap(current[id], box) {
				ids = append(ids, other)
			}
		}
		if rng != nil {
			return harness.Shuffled(rng, ids)
		}
		return ids
	})
	actual = aliascase.Track(t, "pairs", actual)
	harness.SamePairs(t, actual, expected)
}
