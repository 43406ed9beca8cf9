// Package nodecase parses, formats and draws the trees of [engines.Node] that the cases of the engines
// chapter pass to an answer.
package nodecase

import (
	"math/rand/v2"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Boxes returns n random boxes of mixed sizes around centre, with coordinates that are inexact
// in float32.
func Boxes(rng *rand.Rand, n int, centre geom.Vec3) []geom.AABB {
	boxes := harness.SmallBoxes(rng, n, 30)
	for i, b := range boxes {
		boxes[i] = geom.AABB{Min: b.Min.Scale(0.3), Max: b.Max.Scale(0.3)}.Translate(centre)
	}
	return boxes
}

// Parse builds the tree for a shape such as "((A B) C)", whose letters index boxes. It is the
// inverse of [Spell].
func Parse(shape string, boxes []geom.AABB) *engines.Node {
	var stack []*engines.Node
	for _, letter := range shape {
		switch letter {
		case '(', ' ':
		case ')':
			top := len(stack) - 2
			stack = append(stack[:top], newParent(stack[top], stack[top+1]))
		default:
			id := int(letter - 'A')
			stack = append(stack, &engines.Node{Box: boxes[id], ID: id})
		}
	}
	return stack[0]
}

// BuildChain returns the deepest tree of boxes: child leafSide of every inner node is a leaf, and
// boxes[0] is at the bottom.
func BuildChain(boxes []geom.AABB, leafSide int) *engines.Node {
	root := &engines.Node{Box: boxes[0]}
	for id := 1; id < len(boxes); id++ {
		children := [2]*engines.Node{root, root}
		children[leafSide] = &engines.Node{Box: boxes[id], ID: id}
		root = newParent(children[0], children[1])
	}
	return root
}

func newParent(a, b *engines.Node) *engines.Node {
	n := &engines.Node{Box: a.Box.Union(b.Box), Child: [2]*engines.Node{a, b}}
	a.Parent = n
	b.Parent = n
	return n
}

// Nodes returns the subtree of n in preorder.
func Nodes(n *engines.Node) (nodes []*engines.Node) {
	(&engines.Tree{Root: n}).Walk(func(n *engines.Node, _ int) { nodes = append(nodes, n) })
	return nodes
}

// Copy returns a deep copy of the subtree of n.
func Copy(n *engines.Node) *engines.Node {
	if n.IsLeaf() {
		return &engines.Node{Box: n.Box, ID: n.ID}
	}
	return newParent(Copy(n.Child[0]), Copy(n.Child[1]))
}

// Spell returns the shape of the subtree of n, such as "((A B) C)".
func Spell(n *engines.Node) string {
	if n.IsLeaf() {
		return scene.Letter(n.ID)
	}
	return "(" + Spell(n.Child[0]) + " " + Spell(n.Child[1]) + ")"
}

// Draw converts the subtree of root to a [harness.Tree], and highlights wrongNode unless wrongNode is
// nil. It follows only Child links, so Parent links may be wrong.
func Draw(label string, root, wrongNode *engines.Node) harness.Tree {
	tree := harness.Tree{Label: label}
	parentIndices := map[*engines.Node]int{}
	for i, n := range Nodes(root) {
		for _, child := range n.Child {
			parentIndices[child] = i
		}
		node := harness.Node{Parent: parentIndices[n], Wrong: n == wrongNode}
		if n.IsLeaf() {
			node.Label = scene.Letter(n.ID)
		}
		tree.Nodes = append(tree.Nodes, node)
	}
	return tree
}
