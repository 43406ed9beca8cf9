package treecase

import (
	"fmt"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/aabbtree"
)

// Call calls [harness.T.Call] and [harness.T.Show] for a call on a valid tree, and returns the
// picture. tree is formatted only after a failure, so pass the answer a copy of it.
func Call(t *harness.T, tree *aabbtree.Tree, format string, args ...any) harness.Picture {
	t.Call(format+" on %v with the boxes (%v)", append(slices.Clip(args), treeFormatter{tree}, harness.Boxes(tree.Boxes))...)
	picture := harness.Picture{Boxes: tree.Boxes, Trees: []harness.Tree{buildPictureTree(harness.LabelGiven, tree, aabbtree.None)}}
	leaves, _ := Nodes(tree)
	for _, n := range leaves {
		picture.Regions = append(picture.Regions, tree.Nodes[n].Box)
	}
	t.Show(picture)
	return picture
}

// buildPictureTree converts tree to a [harness.Tree]. It highlights wrongNode, and every node with a wrong Parent
// or LeafOf entry. It tolerates invalid indices and cycles.
func buildPictureTree(label string, tree *aabbtree.Tree, wrongNode int32) harness.Tree {
	const maxNodes = 63
	drawing := harness.Tree{Label: label}
	var addNode func(n, parentNode int32, parent int)
	addNode = func(n, parentNode int32, parent int) {
		if n < 0 || int(n) >= len(tree.Nodes) || len(drawing.Nodes) >= maxNodes {
			return
		}
		node, index := tree.Nodes[n], len(drawing.Nodes)
		drawing.Nodes = append(drawing.Nodes, harness.Node{Label: fmt.Sprint("#", n), Parent: parent, Wrong: n == wrongNode || node.Parent != parentNode})
		if !node.IsLeaf() {
			addNode(node.Child, n, index)
			addNode(node.Child+1, n, index)
		} else if 0 <= node.Block && int(node.Block) < len(tree.Blocks) {
			block := tree.Block(n)
			objects := block.Index[:min(max(block.Count, 0), aabbtree.LeafSize)]
			drawing.Nodes[index].Label += " " + Spell(objects)
			if slices.ContainsFunc(objects, func(i int32) bool { return !tree.Has(int(i)) || tree.LeafOf[i] != n }) {
				drawing.Nodes[index].Wrong = true
			}
		}
	}
	addNode(aabbtree.Root, aabbtree.None, 0)
	return drawing
}
