package gridfig_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures/gridfig"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/grid/assembly"
	"example.com/broadphase/reference/scene"
)

func TestAnimationsHaveOneStepPerAlgorithmStep(t *testing.T) {
	keys := []uint64{5, 2, 7, 1, 8, 3, 6, 4}
	assert.Equal(t, 1+6, gridfig.Flow(keys).Len())
	assert.Equal(t, 1+6, gridfig.Skyline(keys).Len())
	assert.Equal(t, 6, gridfig.SixSteps(keys, 4).Len())
	assert.Equal(t, []uint64{5, 2, 7, 1, 8, 3, 6, 4}, keys, "the caller's keys are unmodified")
	assert.Equal(t, 6, gridfig.Filling(scene.Letters(), 10).Len())
	assert.Equal(t, 6, gridfig.Entering(scene.Letters(), 10).Len())
	assert.Equal(t, 4, gridfig.Passes(scene.Letters()).Len())
}

func TestTiesAndLossDescribeComputedResults(t *testing.T) {
	assert.Contains(t, gridfig.Ties([]uint64{0, 1, 0, 0}).String(), "[0a 0d 0c 1b]")
	a, b := grid.Footprint{Centre: grid.Point{8.8, 5, 9.9}, Radius: 1}, grid.Footprint{Centre: grid.Point{10.1, 5, 11.2}, Radius: 1}
	assert.Contains(t, gridfig.Loss(a, b, 1, 10).String(), "lost")
	assert.Contains(t, gridfig.Loss(a, b, 1.5, 10).String(), "found")
	a.Centre[geom.X] = 8
	assert.Contains(t, gridfig.Loss(a, b, 1, 10).String(), "apart")
}

func TestAnimationCaptionsMatchEvents(t *testing.T) {
	six := gridfig.Flow([]uint64{1, 3, 8, 9, 5, 2}).HTML()
	assert.Contains(t, six, "The runs now go up, down, down.")
	assert.Contains(t, six, "Towards one run of 6")
	assert.NotContains(t, six, "runs of 8")

	written, refined := gridfig.Searching(scene.Letters(), 10), gridfig.Meetings(scene.Letters(), 10)
	assert.Equal(t, 11, written.Len())
	assert.Contains(t, written.HTML(), "cell 010001: D and E overlap, but another cell is their owner")
	for _, html := range []string{written.HTML(), refined.HTML()} {
		assert.Contains(t, html, "E and F are apart on y, which cannot be seen from above")
	}
	assert.Contains(t, gridfig.Searching(scene.Letters()[:1], 10).String(), "No cell has a pair")
}

func TestWiresRejectsTooManyKeys(t *testing.T) {
	assert.PanicsWithError(t, "gridfig: a wire diagram needs 2 to 16 keys, got 99", func() { gridfig.Wires(99) })
}

func TestThroughAppliesArbitraryNetworks(t *testing.T) {
	keys := []uint64{0, 1, 0, 1}
	for name, c := range map[string]struct {
		network  [][2]int
		expected []uint64
	}{
		"none":              {nil, keys},
		"no descending run": {[][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 1}, {2, 3}}, keys},
		"corrected":         {[][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}}, []uint64{0, 0, 1, 1}},
		"descending":        {[][2]int{{3, 0}}, []uint64{1, 1, 0, 0}},
		"order matters":     {[][2]int{{1, 2}, {2, 0}, {1, 0}}, []uint64{1, 0, 0, 1}},
	} {
		_, actual := gridfig.Through(keys, c.network)
		assert.Equal(t, c.expected, actual, name)
	}
	assert.PanicsWithError(t, "gridfig.Through: a comparator must join two different wires from 0 to 3, got [1 4]", func() { gridfig.Through(keys, [][2]int{{1, 4}}) })
}

func TestBenchTouchingListsBodiesInContact(t *testing.T) {
	bench := gridfig.NewBench(2)
	for lift, expected := range map[float32]string{
		1:  "It touches nothing.",
		0:  "It touches the memory slot.",
		-1: "It touches the board and the memory slot.",
	} {
		part := assembly.Parts()[0].Box.Translate(geom.V(0, lift, 0))
		contacts, _ := assembly.ParallelGrid(1)(slices.Concat(bench.Pieces, assembly.Pieces(part, 2)))
		assert.Equal(t, expected, bench.Touching(contacts))
	}
}
