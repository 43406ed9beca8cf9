package cases

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"example.com/broadphase/exercises/04-aabbtree/own-tree/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// checkSearch compares the pairs that search finds with expected, which contains indices into tree.items.
func checkSearch(t *harness.T, search searchFunc, tree testTree, expected []geom.Pair) {
	t.Call("Search(the tree %v of %v)", formatTree(tree.root), projectcase.Items(tree.items))
	projectcase.Finds(t, buildPicture(tree.items, tree.root), tree.items, func(test func(a, b int)) { search(tree.root, test) }, expected)
}

func checkInsert(t *harness.T, insert editFunc, tree testTree, item project.Item, allowed []treeText) {
	leaf := &given.Node{Box: item.Box, ID: item.ID}
	items := append(slices.Clone(tree.items), item)
	t.Call("Insert(the tree %v, leaf %d), with the boxes %v", formatTree(tree.root), item.ID, projectcase.Items(items))
	t.Show(buildPicture(items, tree.root))
	root := insert(tree.root, leaf)
	checkInvariants(t, testTree{root, append(tree.leaves, leaf), items})
	if actual := formatTree(root); !slices.Contains(allowed, actual) {
		t.Failf("= %v, expected %v", actual, allowed[0])
	}
}

// listInsertResults returns every tree that inserting item under root may produce. The coordinates are
// integer multiples of unit, so two squared distances that differ do so by at least unit²/4.
func listInsertResults(root *given.Node, item project.Item, unit float64) (results []treeText) {
	if root == nil {
		return []treeText{treeText(strconv.Itoa(item.ID))}
	}
	var descend func(node *given.Node)
	descend = func(node *given.Node) {
		if node.IsLeaf() {
			results = append(results, formatEditedTree(root, node.ID, joinTexts(formatTree(node), treeText(strconv.Itoa(item.ID)))))
			return
		}
		var squaredDistances [2]float64
		for i, child := range node.Child {
			for _, difference := range child.Box.Centre().Sub(item.Box.Centre()) {
				squaredDistances[i] += float64(difference) * float64(difference) / unit / unit
			}
		}
		for i, child := range node.Child {
			if squaredDistances[i] < squaredDistances[1-i]+0.1 {
				descend(child)
			}
		}
	}
	descend(root)
	return results
}

func checkDetach(t *harness.T, detach editFunc, tree testTree, leafID int, expected treeText) {
	t.Call("Detach(the tree %v, leaf %d), with the boxes %v", formatTree(tree.root), leafID, projectcase.Items(tree.items))
	t.Show(buildPicture(tree.items, tree.root))
	i := slices.IndexFunc(tree.items, func(item project.Item) bool { return item.ID == leafID })
	root := detach(tree.root, tree.leaves[i])
	checkInvariants(t, testTree{root, slices.Delete(tree.leaves, i, i+1), slices.Concat(tree.items[:i], tree.items[i+1:])})
	harness.Equal(t, formatTree(root), expected)
}

func checkBuildRow(t *harness.T, build buildFunc, leafIDs []int, allowed []string) {
	var items []project.Item
	for _, id := range leafIDs {
		items = append(items, getLetteredItem(id))
	}
	actual := formatTree(checkBuild(t, build, items, true))
	if !slices.ContainsFunc(allowed, func(text string) bool { return normalizeTree(text) == actual }) {
		t.Failf("= %v, expected one of %q: divide the centres at the middle or at the median", actual, allowed)
	}
}

// checkBuild checks the tree that build constructs from items, and returns its root.
// The splits are checked only if isExact is true, which requires that they are
// independent of rounding.
func checkBuild(t *harness.T, build buildFunc, items []project.Item, isExact bool) *given.Node {
	leaves := newLeaves(items)
	t.Call("Build(%v)", projectcase.Items(items))
	t.Show(buildPicture(items, nil))
	root := build(slices.Clone(leaves))
	checkInvariants(t, testTree{root, leaves, items})
	t.Show(buildPicture(items, root))
	if isExact && root != nil {
		checkSplits(t, root)
	}
	return root
}

// checkSplits checks every split under node, and returns the centres of its leaves, as point boxes.
func checkSplits(t *harness.T, node *given.Node) []geom.AABB {
	if node.IsLeaf() {
		return []geom.AABB{geom.Around(node.Box.Centre(), geom.Vec3{})}
	}
	centresA, centresB := checkSplits(t, node.Child[0]), checkSplits(t, node.Child[1])
	centres := slices.Concat(centresA, centresB)
	a, b := geom.Bounds(centresA), geom.Bounds(centresB)
	bounds := a.Union(b)
	maxExtent := max(bounds.Extent(geom.X), bounds.Extent(geom.Y), bounds.Extent(geom.Z))
	isDivided := false
	for axis := range 3 {
		gapMin, gapMax := min(a.Max[axis], b.Max[axis]), max(a.Min[axis], b.Min[axis])
		if bounds.Extent(axis) < maxExtent || gapMin > gapMax {
			continue
		}
		isDivided = true
		if slices.ContainsFunc(listAllowedSplitPositions(node.Box, centres, axis), func(cut float32) bool { return gapMin <= cut && cut <= gapMax }) {
			return centres
		}
	}
	if isDivided {
		t.Failf("made the node %v, whose children are divided neither at the middle nor at the median: their centres span %v and %v", formatTree(node), a, b)
	}
	t.Failf("made the node %v, whose children are not divided across the axis on which their centres spread most: those span %v and %v", formatTree(node), a, b)
	return nil
}

// listAllowedSplitPositions returns, on axis, the middle of box, the middle of centres, and their two medians.
func listAllowedSplitPositions(box geom.AABB, centres []geom.AABB, axis int) []float32 {
	var coordinates []float32
	for _, centre := range centres {
		coordinates = append(coordinates, centre.Min[axis])
	}
	slices.Sort(coordinates)
	last := len(coordinates) - 1
	return []float32{box.Centre()[axis], (coordinates[0] + coordinates[last]) / 2, coordinates[last/2], coordinates[(last+1)/2]}
}

// checkInvariants fails the case unless tree.root has correct links, exact boxes, and exactly the leaves
// in tree.leaves. Its messages identify a node by its path from the root, since the tree may be cyclic.
func checkInvariants(t *harness.T, tree testTree) {
	unvisited := map[*given.Node]project.Item{}
	for i, leaf := range tree.leaves {
		unvisited[leaf] = tree.items[i]
	}
	var visit func(node, parent *given.Node, path nodePath)
	visit = func(node, parent *given.Node, path nodePath) {
		switch item, isUnvisited := unvisited[node]; {
		case node.Parent != parent:
			t.Failf("left %v with a wrong Parent: it is %s, expected %s", path, describeNode(node.Parent), describeNode(parent))
		case (node.Child[0] == nil) != (node.Child[1] == nil):
			t.Failf("left %v with one child: Child[0] is %s, and Child[1] is %s", path, describeNode(node.Child[0]), describeNode(node.Child[1]))
		case node.IsLeaf() && !isUnvisited:
			t.Failf("left a leaf with the id %d at %v that is a copy, is there twice, or should not be there", node.ID, path)
		case node.IsLeaf() && item != project.Item{ID: node.ID, Box: node.Box}:
			t.Failf("changed a leaf: ID is %d and Box is %v, expected %d and %v", node.ID, node.Box, item.ID, item.Box)
		case node.IsLeaf():
			delete(unvisited, node)
		default:
			for side, child := range node.Child {
				visit(child, node, append(path, side))
			}
			if expected := node.Child[0].Box.Union(node.Child[1].Box); node.Box != expected {
				t.Failf("left the node %v with a wrong Box: it is %v, expected %v", formatTree(node), node.Box, expected)
			}
		}
	}
	if tree.root != nil {
		visit(tree.root, nil, nil)
	}
	for _, leaf := range tree.leaves {
		if item, isMissing := unvisited[leaf]; isMissing {
			t.Failf("= %v, which lacks the leaf with the id %d", formatTree(tree.root), item.ID)
		}
	}
}

// listMilestones returns the direct calls that construct a tree from items, with Build
// or else with Insert, and the call of Search on that tree.
func listMilestones(search searchFunc, insert editFunc, build buildFunc, items []project.Item) []projectcase.Milestone {
	var root *given.Node
	callBuild := func(func(a, b int)) { root = build(newLeaves(items)) }
	callInsert := func(func(a, b int)) {
		root = nil
		for _, leaf := range harness.Shuffled(rand.New(rand.NewPCG(1, 1)), newLeaves(items)) { // sorted insertion would produce a degenerate tree
			root = insert(root, leaf)
		}
	}
	const advice = "Make the tree with Build or Insert, and in Pairs pass its root and test to Search."
	return []projectcase.Milestone{
		{Name: "Build or Insert", Advice: advice, Calls: []projectcase.Search{callBuild, callInsert}},
		{Name: "Search", Advice: advice, Calls: []projectcase.Search{func(test func(a, b int)) { search(root, test) }}},
	}
}

// forEachRandomScene runs check on the example boxes A to F, on random boxes at every
// scale, on coplanar and collinear boxes, and on mutually overlapping boxes. It shrinks
// a failing scene.
func forEachRandomScene(t *harness.T, check func([]project.Item, harness.Place)) {
	rng, identity := t.Rand(), harness.Places()[0]
	harness.Shorten(t, projectcase.Numbered(scene.Letters()...), func(items []project.Item) { check(items, identity) })
	for _, transform := range harness.Places() {
		items := projectcase.Scattered(rng, transform.Boxes(harness.SmallBoxes(rng, 30, 6)))
		harness.Shrink(t, items, func(items []project.Item) { check(items, transform) })
	}
	for _, boxes := range boxcase.GenerateFlatScenes(rng, 12, 12) {
		harness.Shrink(t, projectcase.Scattered(rng, boxes), func(items []project.Item) { check(items, identity) })
	}
	harness.Shorten(t, projectcase.Scattered(rng, harness.Pile(rng)), func(items []project.Item) { check(items, identity) })
}

// forEachExtremeScene runs check on boxes whose centres may be rounded: very long
// boxes, boxes that are one ULP apart, and boxes of huge magnitude. It shrinks a
// failing scene.
func forEachExtremeScene(t *harness.T, check func([]project.Item)) {
	rng := t.Rand()
	boxes := harness.SmallBoxes(rng, 30, 3)
	adjacentFloats := harness.Place{Unit: 1, Origin: [3]float64{1e7, -1e7, 1e7}}
	for _, extremeBoxes := range [][]geom.AABB{boxcase.StretchBoxes(rng, boxes), adjacentFloats.Boxes(boxes), harness.Place{Unit: 1e29}.Boxes(boxes)} {
		harness.Shrink(t, projectcase.Scattered(rng, extremeBoxes), check)
	}
}

// generateGeometricRow returns points at x = 1, 4, 16 and so on. Midpoint splits produce a deep tree from these points.
func generateGeometricRow(t *harness.T) []project.Item {
	var boxes []geom.AABB
	for x := float32(1); x < 1e30; x *= 4 {
		boxes = append(boxes, geom.Box(x, 0, 0, x, 0, 0))
	}
	return harness.Shuffled(t.Rand(), projectcase.Numbered(boxes...))
}

// generateLongRow returns a long row in which each box overlaps only its neighbours.
func generateLongRow(t *harness.T) []project.Item {
	var boxes []geom.AABB
	for i := range longRowLength {
		x := float32(3 * (i - longRowLength/2))
		boxes = append(boxes, geom.Box(x, 0, 0, x+4, 1, 1))
	}
	return projectcase.Scattered(t.Rand(), boxes)
}

// buildPicture returns the boxes of items, and those of the first 30 inner nodes in breadth-first order.
func buildPicture(items []project.Item, root *given.Node) harness.Picture {
	picture := harness.Picture{Boxes: projectcase.BoxesOf(items)}
	for queue := []*given.Node{root}; len(queue) > 0 && len(picture.Regions) < 30; queue = queue[1:] {
		if node := queue[0]; node != nil && !node.IsLeaf() {
			picture.Regions = append(picture.Regions, node.Box)
			queue = append(queue, node.Child[:]...)
		}
	}
	return picture
}
