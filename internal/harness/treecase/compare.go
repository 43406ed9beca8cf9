package treecase

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Same fails the case unless actual is a valid tree with the shape, objects and boxes of
// expected. Pool indices and the order within a leaf may differ. The failure names the first wrong node
// and field, and adds them to picture.
func Same(t *harness.T, picture harness.Picture, actual, expected *aabbtree.Tree) {
	d := findDifference(actual, expected)
	if d == nil {
		return
	}
	picture.Trees = append(slices.Clip(picture.Trees), buildPictureTree(harness.LabelActual, actual, d.nodeIndex))
	if d.expectedBox != nil {
		picture.Regions, picture.Got, picture.Want = nil, []geom.AABB{actual.Nodes[d.nodeIndex].Box}, []geom.AABB{*d.expectedBox}
	} else {
		picture.Trees = append(picture.Trees, buildPictureTree(harness.LabelExpected, expected, aabbtree.None))
	}
	t.Show(picture)
	t.Failf("left a wrong tree:\n%s\nexpected tree: %v", d.message, treeFormatter{expected})
}

// A treeDifference is a wrong field of an answer's tree.
type treeDifference struct {
	nodeIndex   int32 // an index into the actual tree's Nodes, or None
	message     string
	expectedBox *geom.AABB // set only if the field is a node's Box
}

// newDifference formats a difference, with the index of node as a prefix unless node is None.
func newDifference(node int32, format string, args ...any) *treeDifference {
	message := fmt.Sprintf(format, args...)
	if node != aabbtree.None {
		message = fmt.Sprintf("node #%d: %s", node, message)
	}
	return &treeDifference{nodeIndex: node, message: message}
}

// findDifference returns the first difference of actual from the valid tree expected, or nil. It
// reports a cause before its effects: the links and blocks, then the map, the nodes' boxes from the
// leaves upwards, and the free lists. actual may be corrupt.
func findDifference(actual, expected *aabbtree.Tree) *treeDifference {
	c := treeComparison{actual: actual, expected: expected, actualIndexByExpected: make([]int32, len(expected.Nodes))}
	if d := cmp.Or(c.compareRoots(), c.compareBounds()); d != nil {
		return d
	}
	if d := cmp.Or(c.compareMaps(), c.firstBoxMismatch); d != nil {
		return d
	}
	if err := actual.Validate(); err != nil {
		return newDifference(aabbtree.None, "%v", err)
	}
	return nil
}

// treeComparison is the state of a simultaneous traversal of two trees.
type treeComparison struct {
	actual, expected      *aabbtree.Tree
	actualIndexByExpected []int32         // the node of actual that corresponds to each node of expected
	firstBoxMismatch      *treeDifference // the first wrong Box in post-order
}

// compareBounds compares the bounds arrays, which no answer may modify.
func (c *treeComparison) compareBounds() *treeDifference {
	if c.actual.Empty() && c.expected.Empty() {
		return nil // Release truncates Boxes
	}
	if len(c.actual.Boxes) != len(c.expected.Boxes) {
		return newDifference(aabbtree.None, "len(t.Boxes) is %d, expected %d", len(c.actual.Boxes), len(c.expected.Boxes))
	}
	for i, box := range c.actual.Boxes {
		if box != c.expected.Boxes[i] {
			return newDifference(aabbtree.None, "t.Boxes[%d] is %v, expected %v: only read t.Boxes", i, box, c.expected.Boxes[i])
		}
	}
	return nil
}

func (c *treeComparison) compareRoots() *treeDifference {
	if c.actual.Empty() != c.expected.Empty() {
		return newDifference(aabbtree.None, "t.Empty() is %t, expected %t", c.actual.Empty(), c.expected.Empty())
	}
	if c.expected.Empty() {
		return nil
	}
	return c.compareSubtrees(aabbtree.Root, aabbtree.Root, aabbtree.None)
}

// compareSubtrees compares node n of actual, a child of parent, with node expectedIndex of expected.
func (c *treeComparison) compareSubtrees(n, expectedIndex, parent int32) (d *treeDifference) {
	c.actualIndexByExpected[expectedIndex] = n
	node, expectedNode := &c.actual.Nodes[n], &c.expected.Nodes[expectedIndex]
	switch {
	case node.Parent != parent:
		return newDifference(n, "Parent is %s, expected %s", formatLink(node.Parent), formatLink(parent))
	case expectedNode.IsLeaf():
		d = c.compareLeaf(n, c.expected.Block(expectedIndex).List())
	case node.Child <= aabbtree.Root || node.Child%2 != 0 || int(node.Child)+1 >= len(c.actual.Nodes):
		return newDifference(n, "Child is %s, expected the first node of a pair, such as %d", formatLink(node.Child), expectedNode.Child)
	default:
		d = cmp.Or(c.compareSubtrees(node.Child, expectedNode.Child, n), c.compareSubtrees(node.Child+1, expectedNode.Child+1, n))
	}
	if c.firstBoxMismatch == nil && node.Box != expectedNode.Box {
		c.firstBoxMismatch = newDifference(n, "Box is %v, expected %v", node.Box, expectedNode.Box)
		c.firstBoxMismatch.expectedBox = &expectedNode.Box
	}
	return d
}

// compareLeaf checks that node n of actual is a leaf that stores expectedObjects, in any order.
func (c *treeComparison) compareLeaf(n int32, expectedObjects []int32) *treeDifference {
	node := &c.actual.Nodes[n]
	if !node.IsLeaf() {
		return newDifference(n, "Child is %d, expected None, for the leaf %s", node.Child, Spell(expectedObjects))
	}
	if node.Block < 0 || int(node.Block) >= len(c.actual.Blocks) {
		return newDifference(n, "Block is %s, expected a block that holds %s", formatLink(node.Block), Spell(expectedObjects))
	}
	block := c.actual.Block(n)
	if block.Count < 0 || block.Count > aabbtree.LeafSize {
		return newDifference(n, "its block's Count is %d, expected %d", block.Count, len(expectedObjects))
	}
	if !HasSameObjects(block.List(), expectedObjects) {
		return newDifference(n, "its block holds %s, expected %s", Spell(block.List()), Spell(expectedObjects))
	}
	return nil
}

// compareMaps compares the object-to-leaf maps. It requires actualIndexByExpected to be complete.
func (c *treeComparison) compareMaps() *treeDifference {
	if len(c.actual.LeafOf) != len(c.actual.Boxes) {
		return newDifference(aabbtree.None, "len(t.LeafOf) is %d, expected len(t.Boxes), which is %d", len(c.actual.LeafOf), len(c.actual.Boxes))
	}
	for i, leaf := range c.actual.LeafOf {
		expectedLeaf := int32(aabbtree.None)
		if c.expected.Has(i) {
			expectedLeaf = c.actualIndexByExpected[c.expected.LeafOf[i]]
		}
		if leaf != expectedLeaf {
			return newDifference(aabbtree.None, "object %s: t.LeafOf[%d] is %s, expected %s", scene.Letter(i), i, formatLink(leaf), formatLink(expectedLeaf))
		}
	}
	return nil
}

// formatLink formats a node or block index that may be None.
func formatLink(index int32) string {
	if index == aabbtree.None {
		return "None"
	}
	return fmt.Sprint(index)
}

// HasSameObjects reports whether a is a permutation of b.
func HasSameObjects(a, b []int32) bool {
	if slices.Equal(a, b) {
		return true
	}
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
