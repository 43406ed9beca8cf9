package cases

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/exercises/04-aabbtree/own-tree/given"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// A testTree is a tree with its leaves. items[i] is the original id and box of leaves[i].
type testTree struct {
	root   *given.Node
	leaves []*given.Node
	items  []project.Item
}

func getLetteredItem(id int) project.Item { return project.Item{ID: id, Box: scene.Letters()[id]} }

func newLeaves(items []project.Item) (leaves []*given.Node) {
	for _, item := range items {
		leaves = append(leaves, &given.Node{Box: item.Box, ID: item.ID})
	}
	return leaves
}

func newParent(a, b *given.Node) *given.Node {
	parent := &given.Node{Box: a.Box.Union(b.Box), Child: [2]*given.Node{a, b}}
	a.Parent, b.Parent = parent, parent
	return parent
}

// newBalancedTree returns a tree that splits items recursively at the middle index,
// regardless of their boxes.
func newBalancedTree(items []project.Item) testTree {
	if len(items) == 0 {
		return testTree{}
	}
	var buildSubtree func(leaves []*given.Node) *given.Node
	buildSubtree = func(leaves []*given.Node) *given.Node {
		if len(leaves) == 1 {
			return leaves[0]
		}
		return newParent(buildSubtree(leaves[:len(leaves)/2]), buildSubtree(leaves[len(leaves)/2:]))
	}
	leaves := newLeaves(items)
	return testTree{buildSubtree(leaves), leaves, items}
}

// newChain returns a degenerate tree of maximum depth. items[0] is deepest, and
// Child[side] leads to that leaf.
func newChain(items []project.Item, side int) testTree {
	leaves := newLeaves(items)
	root := leaves[0]
	for _, leaf := range leaves[1:] {
		children := [2]*given.Node{root, leaf}
		root = newParent(children[side], children[1-side])
	}
	return testTree{root, leaves, items}
}

// parseTree returns the tree of the example boxes A to F that text describes, with its
// items in order of id.
func parseTree(text string) (tree testTree) {
	var stack []*given.Node
	for _, symbol := range text {
		switch top := len(stack) - 1; {
		case symbol == ')':
			stack = append(stack[:top-1], newParent(stack[top-1], stack[top]))
		case '0' <= symbol && symbol <= '9':
			item := getLetteredItem(int(symbol - '0'))
			stack = append(stack, &given.Node{Box: item.Box, ID: item.ID})
			tree.leaves = append(tree.leaves, stack[top+1])
		}
	}
	slices.SortFunc(tree.leaves, func(a, b *given.Node) int { return a.ID - b.ID })
	for _, leaf := range tree.leaves {
		tree.root = stack[0]
		tree.items = append(tree.items, getLetteredItem(leaf.ID))
	}
	return tree
}

// A treeText is a tree in the notation of the statement, in a canonical order of
// children. It is empty for an empty tree. String truncates a long text.
type treeText string

func (text treeText) String() string {
	switch {
	case text == "":
		return "nil"
	case len(text) > 150:
		return string(text[:150]) + "…"
	}
	return string(text)
}

func formatTree(root *given.Node) treeText { return formatEditedTree(root, -1, "") }

func normalizeTree(text string) treeText { return formatTree(parseTree(text).root) }

// formatEditedTree formats a valid tree with replacement in place of the leaf leafID. An empty
// replacement removes that leaf.
func formatEditedTree(node *given.Node, leafID int, replacement treeText) treeText {
	switch {
	case node == nil:
		return ""
	case node.IsLeaf() && node.ID == leafID:
		return replacement
	case node.IsLeaf():
		return treeText(strconv.Itoa(node.ID))
	}
	return joinTexts(formatEditedTree(node.Child[0], leafID, replacement), formatEditedTree(node.Child[1], leafID, replacement))
}

// joinTexts returns the text of a node with the children a and b, the shorter one first.
func joinTexts(a, b treeText) treeText {
	if a == "" || b == "" {
		return a + b
	}
	if len(a) > len(b) || len(a) == len(b) && a > b {
		a, b = b, a
	}
	return "(" + a + " " + b + ")"
}

// A nodePath stores the child indices that lead from the root to a node.
type nodePath []int

func (path nodePath) String() string {
	var text strings.Builder
	text.WriteString("root")
	for _, side := range path {
		fmt.Fprintf(&text, ".Child[%d]", side)
	}
	return text.String()
}

// describeNode identifies node without following its links, which may be wrong.
func describeNode(node *given.Node) string {
	switch {
	case node == nil:
		return "nil"
	case node.IsLeaf():
		return fmt.Sprintf("leaf %d", node.ID)
	}
	return fmt.Sprintf("an inner node with the box %v", node.Box)
}
