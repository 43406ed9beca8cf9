// Package cases defines the test cases of the exercise witness.
package cases

import (
	"cmp"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. The suspects are defined below.
// Where a witness is expected, any valid scene on which the suspect disagrees with the oracle is correct.
var rows = []struct {
	name           string
	suspect        phaseFunc
	expectsWitness bool
}{
	{"it catches a suspect that never looks at y", ignoreY, true},
	{"it catches a suspect that never looks at y", findAllPairs, false},
	{"it catches a suspect that forgets touching boxes", skipTouchingBoxes, true},
	{"it catches a suspect that forgets touching boxes", findAllPairs, false},
	{"it catches a suspect that takes flat boxes for empty", skipFlatBoxes, true},
	{"it catches a suspect that takes flat boxes for empty", findAllPairs, false},
	{"it catches a suspect that takes equal boxes for the same box", skipEqualBoxes, true},
	{"it catches a suspect that takes equal boxes for the same box", findAllPairs, false},
	{"it catches a suspect that loses pairs at negative x", skipNegativeX, true},
	{"it catches a suspect that loses pairs at negative x", findAllPairs, false},
	{"it catches a suspect that reports a pair twice in a crowd, and one that mixes up ids", repeatFirstPair, true},
	{"it catches a suspect that reports a pair twice in a crowd, and one that mixes up ids", findAllPairs, false},
	{"it catches a suspect that reports a pair twice in a crowd, and one that mixes up ids", renumberBoxes, true},
}

const maxBoxes, maxCalls = 8, 2000

type (
	phaseFunc   = func(boxes []geom.AABB) []geom.Pair
	witnessFunc = func(suspect phaseFunc) []geom.AABB
)

// Table returns the cases.
func Table(witness witnessFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkWitness(t, witness, row.suspect, row.expectsWitness) })
	}
	return cases
}

func checkWitness(t *harness.T, witness witnessFunc, suspect phaseFunc, expectsWitness bool) {
	if expectsWitness {
		t.Call("Witness(a suspect with a bug)")
	} else {
		t.Call("Witness(a correct suspect, whose pairs are not sorted)")
	}
	switch boxes := callWithLimits(t, witness, suspect); {
	case !expectsWitness && len(boxes) > 0:
		t.Failf("= (%v), expected nil", harness.Boxes(boxes))
	case expectsWitness && boxes == nil:
		t.Failf("= nil, expected a scene that shows the bug")
	case expectsWitness && slices.Equal(geom.SortPairs(suspect(boxes)), brute.Pairs(boxes)):
		t.Failf("= (%v), but the suspect agrees with the oracle on that scene", harness.Boxes(boxes))
	}
}

// callWithLimits returns the result of witness. It enforces maxCalls and maxBoxes, and validates the boxes.
func callWithLimits(t *harness.T, witness witnessFunc, suspect phaseFunc) []geom.AABB {
	callCount := 0
	boxes := witness(func(boxes []geom.AABB) []geom.Pair {
		if callCount++; callCount > maxCalls {
			t.Failf("called the suspect more than %d times", maxCalls)
		}
		return suspect(boxes)
	})
	if len(boxes) > maxBoxes {
		t.Failf("returned %d boxes, expected at most %d", len(boxes), maxBoxes)
	}
	for i, box := range boxes {
		if err := box.Check(); err != nil {
			t.Failf("returned box %d, %v: %v", i, box, err)
		}
	}
	t.Show(harness.Picture{Boxes: boxes})
	return boxes
}

// findAllPairs is the correct suspect.
func findAllPairs(boxes []geom.AABB) []geom.Pair { return filterPairs(boxes, geom.Overlap) }

func ignoreY(boxes []geom.AABB) []geom.Pair {
	return filterPairs(boxes, func(a, b geom.AABB) bool {
		a.Min[geom.Y], a.Max[geom.Y] = b.Min[geom.Y], b.Max[geom.Y]
		return geom.Overlap(a, b)
	})
}

func skipTouchingBoxes(boxes []geom.AABB) []geom.Pair {
	return filterPairs(boxes, func(a, b geom.AABB) bool { return geom.Overlap(a, b) && a.Intersection(b).Volume() > 0 })
}

func skipFlatBoxes(boxes []geom.AABB) []geom.Pair {
	return filterPairs(boxes, func(a, b geom.AABB) bool { return geom.Overlap(a, b) && a.Volume() > 0 && b.Volume() > 0 })
}

func skipEqualBoxes(boxes []geom.AABB) []geom.Pair {
	return filterPairs(boxes, func(a, b geom.AABB) bool { return geom.Overlap(a, b) && a != b })
}

func skipNegativeX(boxes []geom.AABB) []geom.Pair {
	return filterPairs(boxes, func(a, b geom.AABB) bool { return geom.Overlap(a, b) && a.Intersection(b).Min[geom.X] >= 0 })
}

// repeatFirstPair returns a duplicate if there are at least three pairs.
func repeatFirstPair(boxes []geom.AABB) []geom.Pair {
	pairs := brute.Pairs(boxes)
	if len(pairs) >= 3 {
		pairs = append(pairs, pairs[0])
	}
	return pairs
}

// renumberBoxes returns the correct number of pairs, but with ids that index boxes in
// x-sorted order.
func renumberBoxes(boxes []geom.AABB) []geom.Pair {
	compareMinX := func(a, b geom.AABB) int { return cmp.Compare(a.Min[geom.X], b.Min[geom.X]) }
	return brute.Pairs(slices.SortedStableFunc(slices.Values(boxes), compareMinX))
}

// filterPairs returns the pairs of boxes for which isPair is true, in descending order.
func filterPairs(boxes []geom.AABB, isPair func(a, b geom.AABB) bool) (pairs []geom.Pair) {
	for j := len(boxes) - 1; j > 0; j-- {
		for i := j - 1; i >= 0; i-- {
			if isPair(boxes[i], boxes[j]) {
				pairs = append(pairs, geom.Pair{A: i, B: j})
			}
		}
	}
	return pairs
}
