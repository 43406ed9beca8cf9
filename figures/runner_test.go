package figures_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// newPartialBruteForce returns a brute-force search that skips the boxes whose id is below first.
func newPartialBruteForce(first int) func(int, func(i, j int) bool) []geom.Pair {
	return func(n int, overlap func(i, j int) bool) (pairs []geom.Pair) {
		for j := range n {
			for i := first; i < j; i++ {
				if overlap(i, j) {
					pairs = append(pairs, geom.Pair{A: i, B: j})
				}
			}
		}
		return pairs
	}
}

func TestSteadyWorkCountsRunnerTests(t *testing.T) {
	s := scene.Generate(scene.Heap, 30, 1, 1)
	assert.Equal(t, 435, figures.SteadyWork(figures.Runner("mine", newPartialBruteForce(0)), s).Tests)
	assert.Equal(t, 435, figures.SteadyWork(figures.Runner("mine", func() broad.Phase { return brute.New() }), s).Tests)
	assert.Panics(t, func() { figures.SteadyWork(figures.Runner("mine", newPartialBruteForce(9)), s) }, "the runner misses pairs")
	assert.Panics(t, func() { figures.Runner("Grid", brute.Pairs) })
	assert.Panics(t, func() { figures.Runner("mine", brute.New()) })
	assert.Panics(t, func() { figures.Runner("mine", 3) })
}

func TestReplayReportsMissedPair(t *testing.T) {
	assert.Contains(t, figures.Replay(project.Asking(newPartialBruteForce(1)), scene.Letters()).HTML(), "Done: 2 pairs from 10 tests. It missed 1 pair, such as AB.")
}

func TestWorkAgainstNOmitsIncorrectRunner(t *testing.T) {
	chart := figures.WorkAgainstN(scene.Heap, []int{20, 40}, "brute", figures.Runner("mine", newPartialBruteForce(9))).String()
	assert.Contains(t, chart, "No line for mine: it disagrees with the oracle in frame 0 of the heap scene with 20 boxes. It missed")
	assert.Contains(t, figures.WorkAgainstN(scene.Heap, []int{20}, "mine").SVG(), "No line for mine", "a chart with no line at all")
	assert.NotContains(t, figures.WorkAgainstN(scene.Heap, []int{20, 40}, figures.Runner("mine", newPartialBruteForce(0))).String(), "No line")
}

func TestPairDiffDescribesAndMarksEachKindOfError(t *testing.T) {
	correct := brute.Pairs(scene.Letters())
	for _, test := range []struct {
		reported    []geom.Pair
		expected    string
		markedCount int
	}{
		{correct, "", 0},
		{nil, "It missed 3 pairs, such as AB.", 3},
		{slices.Concat(correct, []geom.Pair{{A: 0, B: 1}}), "It has 1 pair too many, such as AB.", 1},
		{slices.Concat(correct, []geom.Pair{{A: 2, B: 2}}), "It has 1 pair too many, such as CC.", 0},
		{slices.Concat(correct, []geom.Pair{{A: -1, B: 0}, {A: 0, B: 6}}), "It has 2 pairs too many, such as (-1,0).", 0},
	} {
		diff := figures.CheckPairs(test.reported, scene.Letters())
		assert.Equal(t, test.expected, diff.Describe(figures.ListBoxNames(6)...))
		assert.Len(t, diff.ListWrongPairs(6), test.markedCount)
	}
	repeated := figures.CheckPairs([]geom.Pair{{A: 0, B: 1}, {A: 0, B: 1}}, scene.Letters())
	assert.Contains(t, figures.PairMatrix(6).MarkDiff(repeated).String(), "2 missed, 1 wrong or repeated")
	large := scene.Boxes(scene.Uniform, 2001, 1)
	assert.Len(t, figures.CheckPairs(brute.Pairs(large)[1:], large).Missed, 1)
}
