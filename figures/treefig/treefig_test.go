package treefig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/treefig"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestLopsidedTriggersEachRotationCase(t *testing.T) {
	for _, c := range [][2]bool{{true, true}, {true, false}, {false, true}, {false, false}} {
		before, after := treefig.Lopsided(c[0], c[1]), treefig.Lopsided(c[0], c[1])
		treefig.Rotate(after, treefig.Larger)
		require.NoError(t, after.Validate())
		r := after.Rotation
		require.EqualValues(t, treefig.Larger, r.Larger, "one rotation is enough")
		fits := before.Block(r.Closest).Count+before.Block(r.Spot).Count <= aabbtree.LeafSize
		assert.Equal(t, c, [2]bool{before.Nodes[r.Remaining].IsLeaf(), fits})
		assert.EqualValues(t, 0, aabbtree.ByVolume(before.Nodes[r.Larger].Box, before.Nodes[r.Smaller].Box))
		assert.EqualValues(t, aabbtree.None, aabbtree.ByVolume(after.Nodes[r.Larger].Box, after.Nodes[r.Smaller].Box))
	}
}

func TestFigureTextMatchesTreeEvents(t *testing.T) {
	newExampleTree := func() *aabbtree.Tree { return treefig.Grow(scene.Letters(), aabbtree.ByVolume) }
	var static aabbtree.Static
	require.NoError(t, static.Build(scene.Letters()))
	for expected, figure := range map[string]figures.Figure{
		"A tree with the leaves":               treefig.Both(newExampleTree()),
		"Found: [B]":                           treefig.Query(newExampleTree(), geom.Box(6, 0, 5, 9, 1, 7)),
		"meets A at time 1":                    treefig.Raycast(newExampleTree(), geom.V(0, 1, 2), geom.V(1, 0, 0)),
		"meets nothing":                        treefig.Raycast(newExampleTree(), geom.V(0, 1, 2), geom.Vec3{}),
		"no room for E":                        treefig.Insert(aabbtree.NewTree(), scene.Letters()...),
		"Remove F":                             treefig.Remove(newExampleTree(), 0, 1, 2, 3, 4, 5),
		"Move A":                               treefig.Update(newExampleTree(), 0, geom.Box(20, 0, 0, 21, 1, 1)),
		"Frame 3: A":                           treefig.Creep(newExampleTree(), 0, geom.V(1, 0, 0), 3),
		"The cut at x = 8":                     treefig.Build(scene.Letters()),
		"D and E share the leaf":               treefig.Pairs(newExampleTree()),
		"part ways at #0":                      treefig.Pairs(newExampleTree()),
		"#2, leaf":                             treefig.Words(static.Flatten(), 2, 9),
		"#9 is not in this tree":               treefig.Words(static.Flatten(), 2, 9),
		"times as much, which breaks the rule": treefig.Insert(treefig.Lopsided(true, true), geom.Box(20, 0, 0, 21, 1, 1)),
		"LeafOf":                               treefig.Pools(newExampleTree()),
		"incremental, 64 bytes":                treefig.NodeBytes(),
		"Closest is a leaf":                    treefig.Names(),
		"its children change parent":           treefig.DetachCases(),
		"the spot node becomes a par":          treefig.MergeCases(),
		"flat: depth 9":                        treefig.Shape(treefig.Grow(treefig.Row(31, 0), aabbtree.ByVolume), "flat"),
		"Depth 1.":                             treefig.Levels(newExampleTree()),
		"start at 3":                           treefig.Words(static.Flatten(), 0, 2),
		"two children":                         treefig.FirstCut(treefig.Rods(8, true)),
		"The boxes from above, and":            treefig.FirstCut(treefig.Rods(4, true)),
		"Frame 96.":                            treefig.Decay(treefig.Drift(), 48),
	} {
		assert.Contains(t, figure.HTML(), expected)
	}
}

func TestShotReturnsHitAndWorkCounts(t *testing.T) {
	tree := treefig.Built(treefig.Yard())
	for name, c := range map[string]struct {
		from, direction      geom.Vec3
		first, tests, visits int
	}{
		"an early hit":            {geom.V(-2, 1, 15), geom.V(12, 0, 3), 14, 3, 5},
		"a miss between subtrees": {geom.V(17, 1, -2), geom.V(0, 0, 1), aabbtree.None, 0, 3},
	} {
		_, first, work := treefig.Around(tree.Boxes, 4).Shot(tree, c.from, c.direction)
		assert.Equal(t, []int{c.first, c.tests, c.visits}, []int{first.Index, work.Tests, work.Visits}, name)
	}
	assert.Zero(t, tree.Work().Tests, "the caller's tree is unmodified")
}

func TestGrowRotatesOnlyWhenEarlyCratesMove(t *testing.T) {
	causesRotation := func(id int, displacement geom.Vec3) bool {
		crates := treefig.Crates()
		crates[id] = crates[id].Translate(displacement)
		return treefig.Grow(crates, aabbtree.ByVolume).Rotation != aabbtree.Rotation{}
	}
	assert.False(t, causesRotation(0, geom.Vec3{}))
	assert.True(t, causesRotation(1, geom.V(5, 0, 0)), "B, outwards")
	assert.True(t, causesRotation(0, geom.V(3, 0, 3)), "A, towards C and E")
	for x := float32(-18); x <= 15; x++ {
		for z := float32(-16); z <= 6; z++ {
			assert.False(t, causesRotation(9, geom.V(x, 0, z)), "J, by %v and %v", x, z)
		}
	}
}
