package figures_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/figures/containerfig"
	"example.com/broadphase/figures/enginefig"
	"example.com/broadphase/figures/gridfig"
	"example.com/broadphase/figures/treefig"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	sweepopenlist "example.com/broadphase/solutions/03-containertree/sweep-open-list"
	raybox "example.com/broadphase/solutions/04-aabbtree/ray-box"
	dragtoastop "example.com/broadphase/solutions/05-grid/drag-to-a-stop"
	areaswap "example.com/broadphase/solutions/07-engines/area-swap"
)

// drawCoordinate generates a snapped drag coordinate from low to high. Integer values make faces coincide.
func drawCoordinate(t *rapid.T, low, high int) float32 {
	steps := rapid.SampledFrom([]int{1, 16}).Draw(t, "steps per unit")
	return float32(rapid.IntRange(low*steps, high*steps).Draw(t, "steps")) / float32(steps)
}

func TestCheckEntryAcceptsOnlyCorrectResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := geom.V(drawCoordinate(t, -2, 17), 1, drawCoordinate(t, -1, 13))
		direction := geom.V(drawCoordinate(t, -9, 9), 0, drawCoordinate(t, -9, 9))
		for _, box := range scene.Letters() {
			time, hit := raybox.Enter(from, direction, box)
			assert.True(t, treefig.CheckEntry(time, hit, from, direction, box))
			assert.False(t, treefig.CheckEntry(time, !hit, from, direction, box))
			assert.Equal(t, !hit, treefig.CheckEntry(time+0.1, hit, from, direction, box))
		}
	})
}

func TestCheckDragAcceptsOnlyCorrectResults(t *testing.T) {
	part := geom.Box(0, 0, 0, 2, 2, 1)
	fixed := []geom.AABB{geom.Box(-1, -1, 0, 16, 0, 1), geom.Box(8, 0, 0, 8.25, 2, 1), geom.Box(5, 6, 0, 16, 7, 1)}
	rapid.Check(t, func(t *rapid.T) {
		by := geom.V(drawCoordinate(t, -2, 15), drawCoordinate(t, -3, 7), 0)
		share := dragtoastop.Drag(part, by, fixed)
		assert.True(t, gridfig.CheckDrag(share, part, by, fixed))
		assert.False(t, gridfig.CheckDrag(share+0.01, part, by, fixed))
		assert.False(t, gridfig.CheckDrag(share-0.01, part, by, fixed))
	})
}

func TestSearchNodesMarksOnlyWrongNodeLists(t *testing.T) {
	tree := containerfig.Plant(containertree.Config{ContainerLength: 8, TreeDepth: 3}, containertree.Level(200, 64, 0.05, 1))
	rapid.Check(t, func(t *rapid.T) {
		box := geom.Box(0, 0, 0, 6, 9, 6).Translate(geom.V(drawCoordinate(t, -4, 62), 0, drawCoordinate(t, -4, 62)))
		nodes := tree.CalculateNodeNumbers(box, nil)
		isMarked := func(nodes []int) bool {
			sketch, _ := containerfig.SearchNodes(tree, box, nodes)
			return strings.Contains(sketch.SVG(), "missed, or found twice")
		}
		_, found := containerfig.SearchNodes(tree, box, nodes)
		assert.False(t, isMarked(nodes))
		assert.Equal(t, len(found) > 0, isMarked(nil))
		assert.Equal(t, len(found) > 0, isMarked(append(nodes, nodes...)))
	})
}

func TestWatchSweepChecksTheReturnedPairs(t *testing.T) {
	assert.NotRegexp(t, "It missed|too many", containerfig.WatchSweep(scene.Letters(), sweepopenlist.Sweep).HTML())
	dropFirst := func(n int, ended func(earlier, later int) bool) []geom.Pair { return sweepopenlist.Sweep(n, ended)[1:] }
	assert.Contains(t, containerfig.WatchSweep(scene.Letters(), dropFirst).HTML(), "It missed 1 pair, such as AC.")
}

func TestCheckTreeRejectsWrongRotations(t *testing.T) {
	tree := (&engines.Tree{NoRotation: true}).Grow(treefig.Row(16, 0))
	areaswap.Rotate(tree.Root)
	require.NoError(t, enginefig.CheckTree(tree, 16))
	require.EqualError(t, enginefig.CheckTree(tree, 17), "box 16 is in 0 leaves, expected 1")
	tree.Root.Box = tree.Root.Child[0].Box
	assert.ErrorContains(t, enginefig.CheckTree(tree, 16), "not the union")
}
