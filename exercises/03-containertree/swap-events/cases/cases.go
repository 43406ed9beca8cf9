// Package cases defines the test cases of the exercise swap-events.
package cases

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/exercises/03-containertree/swap-events/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. "A[3" is the start of interval 0
// at the value 3, and "B]6" is the end of interval 1 at 6. ends is in the previous frame's order.
var rows = []struct {
	name         string
	ends         string
	sorted       string      // the expected order; ends that are equal by End.Before may be permuted
	gained, lost []geom.Pair // the expected pairs, in any order
}{
	{
		name:   "one interval runs into another",
		ends:   "A[3 A]5 B[4 B]6",
		sorted: "A[3 B[4 A]5 B]6",
		gained: []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:   "one interval leaves another",
		ends:   "A[1 B[4 A]3 B]6",
		sorted: "A[1 A]3 B[4 B]6",
		lost:   []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:   "intervals come to touch",
		ends:   "A[2 A]4 B[4 B]6",
		sorted: "A[2 B[4 A]4 B]6",
		gained: []geom.Pair{{A: 0, B: 1}},
	},
	{
		name:   "intervals change order while they overlap",
		ends:   "A[3 B[2 A]7 B]6",
		sorted: "B[2 A[3 B]6 A]7",
	},
	{
		name:   "one interval jumps over another and into a third",
		ends:   "A[7 A]9 B[3 B]4 C[8 C]10",
		sorted: "B[3 B]4 A[7 C[8 A]9 C]10",
		gained: []geom.Pair{{A: 0, B: 2}},
	},
}

type resortFunc = func(ends []given.End) (gained, lost []geom.Pair)

type interval struct{ start, end float32 }

// An intervalMotion is the interval of one id in the previous frame and in the current frame.
type intervalMotion struct {
	id                int
	previous, current interval
}

// Table returns the fixed cases, then the random case and the budget case.
func Table(answer resortFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkResort(t, answer, parseEnds(row.ends), parseEnds(row.sorted), row.gained, row.lost)
		})
	}
	identity := harness.Place{Unit: 1}
	cases = harness.AppendRow(cases, "random moves agree with the oracle", func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.AllPlaces() {
			harness.Shrink(t, generateMoves(rng, 30), func(moves []intervalMotion) { compareWithOracle(t, answer, transform, moves) })
		}
		checkMoves := func(moves []intervalMotion) { compareWithOracle(t, answer, identity, moves) }
		checkMoves(nil)
		harness.Shorten(t, generateMoves(rng, harness.Crowd), checkMoves)
		moves := generateMoves(rng, 30)
		for i, id := range harness.IDs(rng, len(moves)) { // large ids, and lengths that change
			moves[i].id = id
			moves[i].current.end = moves[i].current.start + float32(rng.IntN(12))
		}
		harness.Shrink(t, moves, checkMoves)
		var gathering, scattering []intervalMotion // every pair is gained or lost, among ids whose pair keys collide
		for i, id := range projectcase.ListCollidingIDs(1_100_000) {
			apart, together := interval{float32(3 * i), float32(3*i + 1)}, interval{0, 1}
			gathering = append(gathering, intervalMotion{id, apart, together})
			scattering = append(scattering, intervalMotion{id, together, apart})
		}
		harness.Shrink(t, gathering, checkMoves)
		harness.Shrink(t, scattering, checkMoves)
	})
	return harness.AppendRow(cases, "one move among 600 long intervals takes little work", func(t *harness.T) {
		moves := make([]intervalMotion, 600)
		checkCost := func(description string, maxStatements int) {
			if cost := t.Cost(func() { compareWithOracle(t, answer, identity, moves) }); cost > maxStatements {
				t.Call("Resort on 1,200 ends, %s,", description)
				t.Failf("ran %d statements, expected at most %d", cost, maxStatements)
			}
		}
		for i := range moves {
			unchanged := interval{float32(i), float32(i) + 400.5}
			moves[i] = intervalMotion{i, unchanged, unchanged}
		}
		moves[0].current = interval{1, 401.5}
		checkCost("of which two have moved a little", 30000)
		for i := range moves {
			moves[i].current = interval{float32(i), float32(i) + 401.5}
		}
		checkCost("which need 199 swaps", 60000)
	})
}

// generateMoves returns count short intervals with the ids 0 to count − 1, each translated by at most 4.
func generateMoves(rng *rand.Rand, count int) []intervalMotion {
	moves := make([]intervalMotion, count)
	for id := range moves {
		start, offset, length := float32(rng.IntN(30)), float32(rng.IntN(9)-4), float32(rng.IntN(4))
		moves[id] = intervalMotion{id, interval{start, start + length}, interval{start + offset, start + offset + length}}
	}
	return moves
}

// compareWithOracle checks moves against a brute-force comparison of the two frames.
func compareWithOracle(t *harness.T, answer resortFunc, transform harness.Place, moves []intervalMotion) {
	var ends []given.End
	var gained, lost []geom.Pair
	currentIntervals := map[int]interval{}
	for i, a := range moves {
		ends = append(ends, given.End{ID: a.id, Value: a.previous.start, IsStart: true}, given.End{ID: a.id, Value: a.previous.end})
		currentIntervals[a.id] = a.current
		for _, b := range moves[:i] {
			switch overlappedBefore, overlapsNow := hasOverlap(a.previous, b.previous), hasOverlap(a.current, b.current); {
			case overlapsNow && !overlappedBefore:
				gained = append(gained, geom.MakePair(a.id, b.id))
			case overlappedBefore && !overlapsNow:
				lost = append(lost, geom.MakePair(a.id, b.id))
			}
		}
	}
	slices.SortStableFunc(ends, compareEnds)
	for i, end := range ends {
		value := currentIntervals[end.ID].end
		if end.IsStart {
			value = currentIntervals[end.ID].start
		}
		ends[i].Value = transform.Point(geom.V(value, 0, 0))[geom.X]
	}
	checkResort(t, answer, ends, slices.SortedStableFunc(slices.Values(ends), compareEnds), gained, lost)
}

func checkResort(t *harness.T, answer resortFunc, ends, sorted []given.End, expectedGained, expectedLost []geom.Pair) {
	t.Call("Resort(%v)", ends)
	actual := slices.Clone(ends)
	gained, lost := answer(actual)
	gained = aliascase.Track(t, "slice gained", gained)
	lost = aliascase.Track(t, "slice lost", lost)
	var picture harness.Picture
	if len(ends) <= 24 {
		picture.Rows = []harness.Row{
			harness.RowOf(harness.LabelGiven, ends), harness.RowOf(harness.LabelActual, actual), harness.RowOf(harness.LabelExpected, sorted),
		}
	}
	t.Show(picture)
	if !slices.EqualFunc(actual, sorted, func(a, b given.End) bool { return compareEnds(a, b) == 0 }) {
		t.Failf("left ends = %v, expected %v", actual, sorted)
	}
	for _, end := range ends {
		if !slices.Contains(actual, end) {
			t.Failf("left ends = %v, in which %v is missing", actual, end)
		}
	}
	checkPairs := func(name string, actualPairs, expectedPairs []geom.Pair) {
		if missing, extra := geom.DiffPairs(actualPairs, expectedPairs); len(missing)+len(extra) > 0 {
			t.Failf("returned %s = %v, expected %v in any order\nmissing: %v\nextra or repeated: %v", name, actualPairs, expectedPairs, missing, extra)
		}
	}
	checkPairs("gained", gained, expectedGained)
	checkPairs("lost", lost, expectedLost)
}

func hasOverlap(a, b interval) bool { return a.start <= b.end && b.start <= a.end }

// compareEnds is End.Before as a three-way comparison.
func compareEnds(a, b given.End) int {
	switch {
	case a.Before(b):
		return -1
	case b.Before(a):
		return +1
	}
	return 0
}

// parseEnds parses the notation of rows.
func parseEnds(text string) (ends []given.End) {
	for _, word := range strings.Fields(text) {
		value, err := strconv.ParseFloat(word[2:], 32)
		if err != nil {
			panic(err)
		}
		ends = append(ends, given.End{ID: int(word[0] - 'A'), Value: float32(value), IsStart: word[1] == '['})
	}
	return ends
}
