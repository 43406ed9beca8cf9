package containerfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/containerfig"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func newExampleTree() *containertree.ContainerTree {
	return containerfig.Plant(containertree.Config{ContainerLength: 8, TreeDepth: 1}, containertree.Entities(scene.Letters(), true))
}

func TestAnimationsHaveOneStepPerEvent(t *testing.T) {
	moving := newExampleTree()
	moving.Entities()[1].Velocity = geom.V(2, 0, 0)
	for name, row := range map[string]struct {
		player *figures.Player
		steps  int
	}{
		"6 opened, 7 met, 4 dropped":         {containerfig.Sweep(scene.Letters()), 17},
		"5 comparisons, 1 splice":            {containerfig.Sort(containerfig.Unsorted([]int{1, 3, 4, 2}), geom.X), 6},
		"before, 6 moved, 1 parked, 1 filed": {containerfig.Move(moving, 1), 9},
	} {
		assert.Equal(t, row.steps, row.player.Len(), name)
	}
}

func TestFigureTitlesMatchStructureState(t *testing.T) {
	for expected, figure := range map[string]figures.Figure{
		"z: meets 8, keeps 4":    containerfig.Sieve(scene.Letters()),
		"Stub: 5 nodes, 6 tests": containerfig.Searches(newExampleTree(), geom.Box(1, 0, 1, 2, 1, 2)),
		"Node 4, at depth 1":     containerfig.Corners(newExampleTree().Layout, geom.Box(9, 0, 9, 10, 1, 10)),
	} {
		assert.Contains(t, figure.SVG(), expected)
	}
}

func TestWatchSweepAndHolderAcceptIncorrectAnswers(t *testing.T) {
	stub := func(int, func(int, int) bool) []geom.Pair { return nil }
	assert.Contains(t, containerfig.WatchSweep(scene.Letters(), stub).HTML(), "no comparison yet")
	comparingSweep := func(_ int, ended func(int, int) bool) []geom.Pair {
		assert.False(t, ended(0, 1), "C starts inside A")
		assert.True(t, ended(0, 3), "D starts after A")
		assert.False(t, ended(1, 3), "D starts where C ends")
		return nil
	}
	assert.Equal(t, 3+1, containerfig.WatchSweep(scene.Letters(), comparingSweep).Len())
	assert.Contains(t, containerfig.Holder(newExampleTree().Layout, scene.Letters()[0], -1).SVG(), "your node")
}

func TestSearchNodesReadsOnlyListedNodes(t *testing.T) {
	everywhere := geom.Box(0, 0, 0, 16, 9, 16)
	for _, tc := range []struct{ nodes, expected []int }{
		{nil, nil},
		{[]int{1, -1, 99}, []int{0, 1}},
		{[]int{0, 1, 2, 3, 4}, []int{0, 1, 2, 3, 4, 5}},
	} {
		_, found := containerfig.SearchNodes(newExampleTree(), everywhere, tc.nodes)
		assert.ElementsMatch(t, tc.expected, found, tc.nodes)
	}
}

func TestShiftedListsSortToNewPositions(t *testing.T) {
	to := scene.Letters()
	to[5] = to[5].Translate(geom.V(-12, -4, 0))
	c := containerfig.Shifted(scene.Letters(), to)
	assert.Equal(t, 9, c.SortOneList(geom.X))
	c.SortLists()
	assert.ElementsMatch(t, brute.Pairs(to), containerfig.Pairs(c.GetOverlappingBoundingBoxes))
}
