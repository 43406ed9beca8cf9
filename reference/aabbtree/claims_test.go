package aabbtree_test

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// countSteps counts the steps of each kind that tree reports after this call.
func countSteps(tree *aabbtree.Tree) map[trace.Kind]int {
	counts := map[trace.Kind]int{}
	tree.Observe(func(s trace.Step) { counts[s.Kind]++ })
	return counts
}

func TestXC1_InsertLimitsLeafToFourObjects(t *testing.T) {
	boxes := scene.Boxes(scene.Clustered, 500, 1)
	for _, tree := range []*aabbtree.Tree{mustBuild(t, boxes), mustInsertAll(t, aabbtree.NewTree(), boxes)} {
		assert.Len(t, slices.MaxFunc(listLeaves(tree), func(a, b []int32) int { return len(a) - len(b) }), 4)
	}
}

func TestXC2_NodeSizesMatchNotes(t *testing.T) {
	assert.EqualValues(t, 28, unsafe.Sizeof(aabbtree.RuntimeNode{}))
	assert.EqualValues(t, 36, unsafe.Sizeof(aabbtree.Node{}))
	type physxNode struct { // the PhysX node layout with 64-bit pointers
		Min, Max [4]float32
		Parent   uint64
		Union    [2]uint64
	}
	const alignment = 16 // the alignment of the SIMD (SSE) vectors in which PhysX stores Min and Max
	assert.EqualValues(t, 56, unsafe.Sizeof(physxNode{}))
	assert.EqualValues(t, 64, (unsafe.Sizeof(physxNode{})+alignment-1)/alignment*alignment)
}

func TestXC3_ByVolumeAcceptsRatioOfThree(t *testing.T) {
	unit, three, more := geom.Box(0, 0, 0, 1, 1, 1), geom.Box(0, 0, 0, 3, 1, 1), geom.Box(0, 0, 0, 3.001, 1, 1)
	assert.EqualValues(t, noIndex, aabbtree.ByVolume(unit, three))
	assert.EqualValues(t, noIndex, aabbtree.ByVolume(three, unit))
	assert.EqualValues(t, 0, aabbtree.ByVolume(more, unit))
	assert.EqualValues(t, 1, aabbtree.ByVolume(unit, more))
}

func TestXC4_TraversalDirectionSelectsNearerCentre(t *testing.T) {
	tree := mustBuild(t, newUnitCubes(20, 0, 2, 4, 8)) // centres: 20.5 in node 2, and 4.5 in node 3
	for x, expected := range map[float32]int32{13: 2, 12: 2, 11.9: 3} {
		nearer, larger := tree.TraversalDirection(aabbtree.Root, newUnitCubes(x)[0], true)
		assert.Equal(t, [2]int32{expected, 3}, [2]int32{nearer, larger}, "x = %g", x)
	}
	_, larger := tree.TraversalDirection(aabbtree.Root, newUnitCubes(0)[0], false)
	assert.EqualValues(t, noIndex, larger)
}

func TestXC5_RemoveReplacesParentWithSibling(t *testing.T) {
	tree := mustBuild(t, newUnitCubes(20, 0, 2, 4, 8))
	sibling := tree.Nodes[3]
	require.NoError(t, tree.Remove(0))
	sibling.Parent = noIndex
	assert.Equal(t, sibling, tree.Nodes[aabbtree.Root])
	assert.Equal(t, []int32{noIndex, 0, 0, 0, 0}, tree.LeafOf)
}

func TestXC6_UpdateIsRemoveThenInsert(t *testing.T) {
	s := scene.Generate(scene.Uniform, 200, 1, 1)
	one, two := mustBuild(t, s.Frames[0]), mustBuild(t, s.Frames[0])
	for i, box := range s.Frames[1] {
		require.NoError(t, one.Update(i, box))
		require.NoError(t, two.Remove(i))
		require.NoError(t, two.Insert(i, box))
	}
	assert.Equal(t, listLeaves(one), listLeaves(two))
}

func TestXC7_UpdateFastRefitsIfBoxOverlapsLeaf(t *testing.T) {
	for x, stays := range map[float32]bool{20.5: true, 19: true, 18.99: false} {
		tree := mustBuild(t, newUnitCubes(20, 0, 2, 4, 8))
		steps := countSteps(tree)
		require.NoError(t, tree.UpdateFast(0, newUnitCubes(x)[0]))
		assert.Equal(t, stays, steps[aabbtree.Descended] == 0, "x = %g", x)
		assert.NoError(t, tree.Validate(), "the leaf's box is exact, with no margin")
	}
}

func TestXE1_NilBalanceDisablesRotation(t *testing.T) {
	for _, rule := range []aabbtree.Rule{nil, aabbtree.ByVolume} {
		tree := &aabbtree.Tree{Balance: rule}
		steps := countSteps(tree)
		require.NoError(t, mustInsertAll(t, tree, newSortedBoxes(100, 2, 1)).Validate())
		assert.Equal(t, rule != nil, steps[aabbtree.Rotating] > 0)
	}
}

func TestXE2_InsertRotatesAtMostTwice(t *testing.T) {
	tree, maxRotations := aabbtree.NewTree(), 0
	steps := countSteps(tree)
	for i, box := range scene.Boxes(scene.Uniform, 2000, 1) {
		clear(steps)
		require.NoError(t, tree.Insert(i, box))
		maxRotations = max(maxRotations, steps[aabbtree.Rotating])
	}
	assert.Equal(t, 2, maxRotations)
}

func TestXE3_DescendCanMissNearestLeaf(t *testing.T) {
	tree := aabbtree.NewTree()
	var rotations, notNearest, deep int
	tree.Observe(func(s trace.Step) {
		if s.Kind != aabbtree.FoundClosest {
			return
		}
		r := tree.Rotation
		require.False(t, tree.Nodes[r.Larger].IsLeaf())
		rotations++
		if tree.Nodes[r.Remaining].Parent != r.Larger {
			deep++
		}
		if d := tree.Nodes[r.Closest].Box.Centre().Sub(tree.Nodes[r.Smaller].Box.Centre()); d.Dot(d) > findNearestLeafDistance(tree, r.Larger, r.Smaller) {
			notNearest++
		}
	})
	mustInsertAll(t, tree, scene.Boxes(scene.Uniform, 2000, 1))
	t.Log(notNearest, "of", rotations)
	assert.Positive(t, notNearest)
	assert.Less(t, notNearest, rotations/4)
	assert.Positive(t, deep, "the remaining node need not be the larger node's child")
}

// findNearestLeafDistance returns the least squared distance from the centre of target to that of a leaf below n.
func findNearestLeafDistance(tree *aabbtree.Tree, n, target int32) float32 {
	if child := tree.Nodes[n].Child; child != noIndex {
		return min(findNearestLeafDistance(tree, child, target), findNearestLeafDistance(tree, child+1, target))
	}
	d := tree.Nodes[n].Box.Centre().Sub(tree.Nodes[target].Box.Centre())
	return d.Dot(d)
}

func TestXE4_InsertDoesNotBoundDepth(t *testing.T) {
	for toID, c := range map[string]struct {
		boxes                    []geom.AABB
		plainDepth, rotatedDepth int
	}{
		"sorted":    {newSortedBoxes(1000, 2, 1), 332, 83},
		"flat":      {newSortedBoxes(1000, 2, 0), 332, 332},
		"identical": {newSortedBoxes(1000, 0, 1), 249, 249},
	} {
		plain, rotated := mustInsertAll(t, new(aabbtree.Tree), c.boxes), mustInsertAll(t, aabbtree.NewTree(), c.boxes)
		assert.Equal(t, [2]int{c.plainDepth, c.rotatedDepth}, [2]int{plain.Stats().Depth, rotated.Stats().Depth}, toID)
		assert.NoError(t, rotated.Validate(), toID)
		assert.True(t, slices.Equal(brute.Pairs(c.boxes), geom.SortPairs(rotated.Pairs(nil))), toID)
	}
	s := mustInsertAll(t, aabbtree.NewTree(), scene.Boxes(scene.Uniform, 2000, 1)).Stats()
	assert.Greater(t, s.Unbalanced, s.Inner/4, "the 3× rule is a trigger, not an invariant")
}

func TestXE5_UpdateFastDegradesTreeQuality(t *testing.T) {
	s := scene.Generate(scene.Uniform, 1000, 100, 1)
	fast, slow := mustBuild(t, s.Frames[0]), mustBuild(t, s.Frames[0])
	initialVisits, steps := fast.VisitsPerQuery(), countSteps(fast)
	for _, frame := range s.Frames[1:] {
		for i, box := range frame {
			require.NoError(t, fast.UpdateFast(i, box))
			require.NoError(t, slow.Update(i, box))
		}
	}
	assert.Zero(t, steps[aabbtree.Descended], "nothing is ever reinserted")
	assert.Greater(t, fast.VisitsPerQuery(), 8*initialVisits)
	assert.Less(t, slow.VisitsPerQuery(), 1.2*initialVisits)
}

func TestXE6_DescendFlagsOnlyUnbalancedNodes(t *testing.T) {
	tree := aabbtree.NewTree()
	checked := 0
	tree.Observe(func(s trace.Step) {
		if n := int32(s.Place); s.Kind == aabbtree.Unbalanced {
			require.Greater(t, s.Box.Volume(), 3*tree.Nodes[aabbtree.Sibling(n)].Box.Volume())
			checked++
		}
	})
	mustInsertAll(t, tree, scene.Boxes(scene.Mixed, 2000, 1))
	assert.Positive(t, checked)
}

func TestXE7_ValidateDetectsStaleLeafMap(t *testing.T) {
	for toID, edit := range map[string]func(*aabbtree.Tree){
		"split":    func(tree *aabbtree.Tree) { require.NoError(t, tree.Insert(7, newUnitCubes(1)[0])) },
		"collapse": func(tree *aabbtree.Tree) { require.NoError(t, tree.Remove(0)) },
		"rotation": func(tree *aabbtree.Tree) { tree.RotateTree(3, false) },
	} {
		tree := mustBuild(t, newUnitCubes(40, 12, 14, 0, 1, 2, 3))
		old := slices.Clone(tree.LeafOf)
		edit(tree)
		require.NoError(t, tree.Validate(), toID)
		copy(tree.LeafOf, old)
		assert.ErrorContains(t, tree.Validate(), "map", toID)
	}
}

func TestXE8_PairsVisitsFewerNodesThanQueries(t *testing.T) {
	boxes := scene.Boxes(scene.Uniform, 2000, 1)
	tree := mustBuild(t, boxes).Copy()
	assert.Equal(t, brute.Pairs(boxes), geom.SortPairs(tree.Pairs(nil)))
	assert.Less(t, float64(tree.Work().Visits), tree.VisitsPerQuery()*float64(len(boxes))/2)
}
