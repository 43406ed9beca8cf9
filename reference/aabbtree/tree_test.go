package aabbtree_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

const noIndex = aabbtree.None

// newUnitCubes returns a unit cube at each x in xs.
func newUnitCubes(xs ...float32) (boxes []geom.AABB) {
	for _, x := range xs {
		boxes = append(boxes, geom.Box(x, 0, 0, x+1, 1, 1))
	}
	return boxes
}

// newSortedBoxes returns n boxes whose y extent is height, in ascending x and step
// apart.
func newSortedBoxes(n int, step, height float32) (boxes []geom.AABB) {
	for i := range n {
		boxes = append(boxes, geom.Box(step*float32(i), 0, 0, step*float32(i)+1, height, 1))
	}
	return boxes
}

func mustBuild(t require.TestingT, boxes []geom.AABB) *aabbtree.Tree {
	tree, err := aabbtree.Build(boxes)
	require.NoError(t, err)
	return tree
}

func mustInsertAll(t require.TestingT, tree *aabbtree.Tree, boxes []geom.AABB) *aabbtree.Tree {
	for i, box := range boxes {
		require.NoError(t, tree.Insert(i, box))
	}
	return tree
}

// listLeaves lists each leaf's objects, from left to right.
func listLeaves(tree *aabbtree.Tree) (all [][]int32) {
	tree.Walk(func(n int32, _ int) {
		if tree.Nodes[n].IsLeaf() {
			all = append(all, slices.Clone(tree.Block(n).List()))
		}
	})
	return all
}

func TestBuildSplitsAtMidpointOfVarianceAxis(t *testing.T) {
	long := geom.Box(0, 0, -50, 1, 1, 50)
	for toID, c := range map[string]struct {
		boxes    []geom.AABB
		expected [][]int32
	}{
		"four boxes are a leaf":                 {newUnitCubes(0, 2, 4, 6), [][]int32{{0, 1, 2, 3}}},
		"split at the midpoint, not the median": {newUnitCubes(0, 1, 2, 3, 20), [][]int32{{4}, {1, 2, 3, 0}}},
		"a centre on the plane goes to child 1": {newUnitCubes(0, 1, 2, 3, 4), [][]int32{{3, 4}, {2, 0, 1}}},
		"variance picks the axis, not length":   {append(newUnitCubes(8, 6, 2, 1), long), [][]int32{{0, 1}, {2, 3, 4}}},
		"identical boxes are halved, in order":  {newUnitCubes(0, 0, 0, 0, 0), [][]int32{{0, 1}, {2, 3, 4}}},
	} {
		t.Run(toID, func(t *testing.T) {
			tree := mustBuild(t, c.boxes)
			assert.Equal(t, c.expected, listLeaves(tree))
			assert.NoError(t, tree.Validate())
		})
	}
	diagonal := []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), geom.Box(1, 1, 1, 1, 1, 1), geom.Box(0, 1, 1, 0, 1, 1)}
	assert.Equal(t, geom.X, aabbtree.SplitAxis(diagonal, []int32{0, 1}), "ties prefer x")
	assert.Equal(t, geom.Y, aabbtree.SplitAxis(diagonal, []int32{0, 2}), "then y")
	assert.ErrorIs(t, new(aabbtree.Static).Build(nil), aabbtree.ErrNoBoxes)
	assert.True(t, mustBuild(t, nil).Empty())
}

func TestFlattenPreservesNodeFields(t *testing.T) {
	var s aabbtree.Static
	require.NoError(t, s.Build(scene.Boxes(scene.Mixed, 300, 1)))
	for n, packed := range s.Flatten() {
		actual := aabbtree.BuildNode{Box: packed.Box, Start: s.Nodes[n].Start, Count: s.Nodes[n].Count, Child: packed.Child()}
		if packed.IsLeaf() {
			actual.Start, actual.Count, actual.Child = packed.Start(), packed.Count(), noIndex
		}
		require.Equal(t, s.Nodes[n], actual)
	}
}

func TestInsertSplitsFullLeaf(t *testing.T) {
	for toID, c := range map[string]struct {
		boxes    []geom.AABB
		expected [][]int32
	}{
		"a centre on the plane goes to child 1": {newUnitCubes(0, 4, 6, 8, 1), [][]int32{{2, 3}, {0, 1, 4}}},
		"the new box moves the plane":           {newUnitCubes(0, 2, 4, 6, 20), [][]int32{{4}, {0, 1, 2, 3}}},
		"new box alone in child 1":              {newUnitCubes(0, 2, 4, 6, -20), [][]int32{{0, 1, 2, 3}, {4}}},
		"identical boxes still split":           {newUnitCubes(0, 0, 0, 0, 0), [][]int32{{4}, {0, 1, 2, 3}}},
	} {
		assert.Equal(t, c.expected, listLeaves(mustInsertAll(t, aabbtree.NewTree(), c.boxes)), toID)
	}
}

func TestRemoveCompactsBlockWithoutMergingLeaves(t *testing.T) {
	tree := mustBuild(t, newUnitCubes(20, 21, 22, 23, 0, 1))
	require.NoError(t, tree.Remove(0))
	assert.Equal(t, [][]int32{{3, 1, 2}, {4, 5}}, listLeaves(tree))
	for _, i := range []int{1, 2, 4} {
		require.NoError(t, tree.Remove(i))
	}
	assert.Equal(t, [][]int32{{3}, {5}}, listLeaves(tree))
	require.NoError(t, tree.Remove(3))
	require.NoError(t, tree.Remove(5))
	assert.True(t, tree.Empty())
	assert.NoError(t, tree.Validate())
}

// TestRotateTreeHandlesAllFourCases checks every rotation of a long run, and that all four cases arise.
func TestRotateTreeHandlesAllFourCases(t *testing.T) {
	type rotationCase struct{ remainingIsLeaf, fits bool }
	seen := map[rotationCase]int{}
	source := mustInsertAll(t, new(aabbtree.Tree), scene.Boxes(scene.Mixed, 400, 2))
	source.Walk(func(larger int32, depth int) {
		if depth == 0 || source.Nodes[larger].IsLeaf() {
			return
		}
		tree := source.Copy()
		tree.RotateTree(larger, false)
		require.NoError(t, tree.Validate())
		r := tree.Rotation
		moved, own := source.Block(r.Closest).List(), source.Block(r.Spot).List()
		c := rotationCase{source.Nodes[r.Remaining].IsLeaf(), len(moved)+len(own) <= aabbtree.LeafSize}
		seen[c]++
		assert.Equal(t, source.Nodes[r.Remaining].Box, tree.Nodes[source.Nodes[r.Closest].Parent].Box)
		if child := tree.Nodes[r.Spot].Child; c.fits {
			assert.Equal(t, slices.Concat(own, moved), tree.Block(r.Spot).List())
		} else {
			assert.Equal(t, [][]int32{own, moved}, [][]int32{tree.Block(child).List(), tree.Block(child + 1).List()})
		}
	})
	assert.Len(t, seen, 4)
}

func TestTreeMutatorsRejectInvalidArguments(t *testing.T) {
	tree := mustBuild(t, scene.Letters())
	before, valid, invalid := tree.Copy(), newUnitCubes(0)[0], geom.Box(1, 0, 0, 0, 1, 1)
	nan := geom.V(float32(math.NaN()), 0, 0)
	getError := func(_ any, err error) error { return err }
	for cause, errs := range map[error][]error{
		broad.ErrIDRange:    {tree.Insert(-1, valid), tree.Insert(broad.MaxID+1, valid)},
		broad.ErrRepeatedID: {tree.Insert(2, valid)},
		broad.ErrUnknownID:  {tree.Remove(6), tree.Update(-1, valid), tree.UpdateFast(6, valid)},
		geom.ErrBadBox: {
			tree.Insert(6, invalid), tree.Update(0, invalid), tree.UpdateFast(0, invalid), tree.ShiftOrigin(nan),
			getError(tree.Query(invalid, nil)), getError(aabbtree.Build([]geom.AABB{invalid})),
			getError(tree.Raycast(nan, geom.Vec3{})), getError(tree.Raycast(geom.Vec3{}, nan)),
		},
	} {
		for _, err := range errs {
			assert.ErrorIs(t, err, cause)
		}
	}
	assert.Equal(t, before.Nodes, tree.Nodes)
	assert.Equal(t, before.Boxes, tree.Boxes)
	assert.NoError(t, tree.Validate())
}

func TestTimeOfImpactHandlesEdgeCases(t *testing.T) {
	box, never := geom.Box(2, 0, 0, 4, 2, 2), math.Inf(1)
	for toID, c := range map[string]struct {
		from, direction geom.Vec3
		expected        float64
	}{
		"head on":         {geom.V(0, 1, 1), geom.V(2, 0, 0), 1},
		"backwards":       {geom.V(9, 1, 1), geom.V(-1, 0, 0), 5},
		"behind":          {geom.V(9, 1, 1), geom.V(1, 0, 0), never},
		"from inside":     {geom.V(3, 1, 1), geom.V(1, 1, 1), 0},
		"along a face":    {geom.V(0, 2, 1), geom.V(1, 0, 0), 2},
		"beside a face":   {geom.V(0, 3, 1), geom.V(1, 0, 0), never},
		"through an edge": {geom.V(0, 0, 1), geom.V(1, 1, 0), 2},
		"past an edge":    {geom.V(0, 1, 1), geom.V(1, 1, 0), never},
		"standing still":  {geom.V(0, 1, 1), geom.Vec3{}, never},
	} {
		assert.Equal(t, c.expected, aabbtree.TimeOfImpact(geom.AABB{Min: c.from, Max: c.from}, c.direction, box), toID)
	}
	assert.Equal(t, 1.0, aabbtree.TimeOfImpact(geom.Box(0, 2, 2, 1, 3, 3), geom.V(1, 0, 0), box), "a box, edge to edge")
}

func TestRaycastPrunesNodesBeyondClosestHit(t *testing.T) {
	tree := mustBuild(t, newSortedBoxes(1000, 2, 1))
	first, err := tree.Raycast(geom.V(-5, 1, 1), geom.V(1, 0, 0))
	require.NoError(t, err)
	assert.Equal(t, aabbtree.Impact{Index: 0, Time: 5}, first)
	assert.LessOrEqual(t, tree.Work().Tests, aabbtree.LeafSize)
}

// TestXE7_RandomEditsPreserveInvariants also checks every kind of search against brute force.
func TestXE7_RandomEditsPreserveInvariants(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(conformance.AnyBox(), 0, 40).Draw(t, "boxes")
		tree, oracle := mustBuild(t, boxes), brute.New()
		require.NoError(t, broad.Load(oracle, boxes))
		tree.Observe(func(trace.Step) { tree.Walk(func(int32, int) {}) })
		edit := func(editTree, editOracle func(int, geom.AABB) error) func(*rapid.T) {
			return func(t *rapid.T) {
				i, box := rapid.IntRange(0, 50).Draw(t, "index"), conformance.AnyBox().Draw(t, "box")
				require.Equal(t, editOracle(i, box), editTree(i, box))
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"insert":      edit(tree.Insert, oracle.Insert),
			"update":      edit(tree.Update, oracle.Update),
			"update fast": edit(tree.UpdateFast, oracle.Update),
			"remove":      edit(func(i int, _ geom.AABB) error { return tree.Remove(i) }, func(i int, _ geom.AABB) error { return oracle.Remove(i) }),
			"shift": func(t *rapid.T) {
				if origin := conformance.AnyBox().Draw(t, "origin").Min; tree.ShiftOrigin(origin) == nil {
					for slot, box := range oracle.Boxes {
						oracle.Boxes[slot] = box.Translate(origin.Scale(-1))
					}
				}
			},
			"search": func(t *rapid.T) {
				requireSearchesMatchOracle(t, tree, oracle, conformance.AnyBox().Draw(t, "box"), conformance.AnyBox().Draw(t, "direction").Max)
			},
			"": func(t *rapid.T) { require.NoError(t, tree.Validate()) },
		})
		require.Equal(t, geom.SortPairs(oracle.Pairs(nil)), geom.SortPairs(tree.Pairs(nil)))
	})
}

func requireSearchesMatchOracle(t *rapid.T, tree *aabbtree.Tree, oracle *brute.Phase, box geom.AABB, direction geom.Vec3) {
	actual, err := tree.Query(box, nil)
	require.NoError(t, err)
	expected, err := oracle.Query(box, nil)
	require.NoError(t, err)
	require.ElementsMatch(t, expected, actual)

	first := aabbtree.Impact{Index: noIndex, Time: math.Inf(1)}
	for _, id := range slices.Sorted(slices.Values(oracle.IDs)) {
		if time := aabbtree.TimeOfImpact(box, direction, oracle.Boxes[oracle.Slot(id)]); time < first.Time {
			first = aabbtree.Impact{Index: id, Time: time}
		}
	}
	impact, err := tree.Sweep(box, direction)
	require.NoError(t, err)
	require.Equal(t, first, impact)
}

func TestValidateReportsEachCorruption(t *testing.T) {
	for expected, corrupt := range map[string]func(*aabbtree.Tree){
		"has Parent":            func(t *aabbtree.Tree) { t.Nodes[2].Parent = 3 },
		"start a pair":          func(t *aabbtree.Tree) { t.Nodes[0].Child = 99 },
		"union of its children": func(t *aabbtree.Tree) { t.Nodes[0].Box.Max[0]++ },
		"union of its objects":  func(t *aabbtree.Tree) { t.Nodes[2].Box.Max[0]++ },
		"not in the pool":       func(t *aabbtree.Tree) { t.Nodes[2].Block = noIndex },
		"holds 0 objects":       func(t *aabbtree.Tree) { t.Block(2).Count = 0 },
		"not in the map":        func(t *aabbtree.Tree) { t.LeafOf[0] = noIndex },
		"a second time":         func(t *aabbtree.Tree) { t.Block(2).Add(0) },
		"stale":                 func(t *aabbtree.Tree) { t.LeafOf[0] = 0 },
		"no leaf holds it":      func(t *aabbtree.Tree) { t.Block(2).Count--; t.Refit(2) },
		"leaked":                func(t *aabbtree.Tree) { t.NewPair(0) },
		"freed 2 times":         func(t *aabbtree.Tree) { t.FreeBlock(0) },
		"was freed":             func(t *aabbtree.Tree) { t.FreeBlock(noIndex) },
	} {
		tree := mustBuild(t, newUnitCubes(20, 21, 22, 0, 1))
		corrupt(tree)
		assert.ErrorContains(t, tree.Validate(), expected)
	}
}

func TestStatsMeasuresSmallTrees(t *testing.T) {
	cube, far := geom.Box(0, 0, 0, 1, 1, 1), geom.Box(8, 0, 0, 12, 1, 1)
	for toID, c := range map[string]struct {
		boxes    []geom.AABB
		expected aabbtree.Stats
	}{
		"empty":   {},
		"a point": {[]geom.AABB{{}}, aabbtree.Stats{Objects: 1, Leaves: 1}},
		"unbalanced": {
			[]geom.AABB{cube, cube, cube, cube, far},
			aabbtree.Stats{Objects: 5, Leaves: 2, Inner: 1, Depth: 1, Unbalanced: 1, Area: (50 + 18 + 6) / 50.0},
		},
	} {
		tree, err := aabbtree.Build(c.boxes)
		require.NoError(t, err)
		actual := tree.Stats()
		assert.InDelta(t, c.expected.Area, actual.Area, 1e-9, toID)
		actual.Area = c.expected.Area
		assert.Equal(t, c.expected, actual, toID)
	}
}
