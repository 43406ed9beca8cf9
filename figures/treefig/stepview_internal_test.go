package treefig

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/scene"
)

func TestDrawStepAcceptsInconsistentTrees(t *testing.T) {
	for name, c := range map[string]struct {
		edit     func(*aabbtree.Tree)
		expected string
	}{
		"valid tree":           {func(*aabbtree.Tree) {}, "n: node #2."},
		"empty tree":           {(*aabbtree.Tree).Release, "The tree is empty."},
		"leaf without a block": {func(t *aabbtree.Tree) { t.Nodes[2].Block = aabbtree.None }, "Leaf #2 holds []."},
		"stale parent link":    {func(t *aabbtree.Tree) { t.Nodes[3].Parent = 9 }, "Leaf #3 holds ["},
		"cycle":                {func(t *aabbtree.Tree) { t.Nodes[3].Child = 2 }, "Leaf #3 holds []."},
		"child out of range":   {func(t *aabbtree.Tree) { t.Nodes[0].Child = 8 }, "The root is a leaf."},
	} {
		t.Run(name, func(t *testing.T) {
			tree := Built(scene.Letters())
			c.edit(tree)
			before := tree.Copy()
			view := newTreeView(copyConsistentTree(tree), scene.Letters()...)
			assert.Contains(t, view.drawStep(view.drawTopView(), []figures.Label{{Index: 2, Text: "n"}}).HTML(), c.expected)
			assert.Equal(t, before.Nodes, tree.Nodes, "drawing must not modify the tree")
		})
	}
}

func TestListRotationVariablesOmitsReusedNodes(t *testing.T) {
	const closest = "r.Closest as closest"
	tree := Lopsided(false, false)
	assert.Equal(t, []string{"RotateTree:larger"}, listRotationVariables(tree, Larger), "before Rotation is initialized")
	rotated := tree.Copy()
	rotated.RotateTree(Larger, false)
	tree.Rotation = rotated.Rotation
	assert.Contains(t, listRotationVariables(tree, Larger), closest, "before Detach")
	assert.NotContains(t, listRotationVariables(rotated, Larger), closest, "after Merge")
}

func TestDrawPartialBuildWaitsForBothChildren(t *testing.T) {
	for nodeCount, expected := range map[int]string{1: "1 node on 1 level", 2: "1 node on 1 level", 3: "3 nodes on 2 levels"} {
		var static aabbtree.Static
		require.NoError(t, static.Build(scene.Letters()))
		static.Nodes = static.Nodes[:nodeCount]
		_, _, diagram := drawPartialBuild(&static)
		assert.Contains(t, diagram.HTML(), expected)
	}
}

func TestViewsLabelNodesWithVariables(t *testing.T) {
	tree := Lopsided(false, false)
	tree.Nodes[Larger].Child = aabbtree.Root // a cycle
	tree.Rotation = aabbtree.Rotation{Larger: Larger, Smaller: 3, Closest: aabbtree.None, Remaining: aabbtree.None, Spot: 4}
	var static aabbtree.Static
	require.NoError(t, static.Build(scene.Letters()))
	r, n := &tree.Rotation, int32(Larger)
	for function, c := range map[string]struct {
		view      figures.View
		names     string
		addresses []any
		expected  string
	}{
		"Tree.RotateTree":       {TreeView(tree), "larger r", []any{&n, &r}, "larger: node #2. smaller: node #3. Leaf #4 holds [A C I]. spot: node #4."},
		"Tree.stay":             {TreeView(tree), "leaf", []any{&n}, "leaf: node #2."},
		"Static.buildHierarchy": {BuildView(&static), "n", []any{&n}, "n is node #2."},
	} {
		stepper := figures.StepThrough("", func() { steptrace.Enter(function, "file.go", 1, 1, c.names, c.addresses...) }, c.view)
		assert.Contains(t, stepper.HTML(), c.expected, function)
	}
}
