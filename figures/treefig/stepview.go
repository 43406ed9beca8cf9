package treefig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// stepViewWidth is the width of a stepper's top view, in pixels. With the smallest tree diagram beside it, the
// picture is wide enough that the stepper displays it above the code, at full size.
const stepViewWidth = 410

// A fixedSizeView is a top view that ignores the available width, so that its scale is the same at every step,
// however wide the tree diagram beside it is.
type fixedSizeView struct{ *figures.Sketch }

// Draw implements [figures.Figure].
func (v fixedSizeView) Draw(float64) figures.Picture {
	return v.Size(stepViewWidth, topViewHeight).Draw(stepViewWidth)
}

// widenViewport extends viewport along x, so that its top view fills stepViewWidth.
func widenViewport(viewport geom.AABB) geom.AABB {
	const minAspectRatio = 1.6
	margin := float32(max(0, minAspectRatio*viewport.Extent(geom.Z)-viewport.Extent(geom.X)) / 2)
	viewport.Min[geom.X] -= margin
	viewport.Max[geom.X] += margin
	return viewport
}

// nodeVariables lists the variables of package aabbtree that store a node index. It omits named results,
// whose initial value 0 would label the root.
var nodeVariables = []string{
	"n", "Descend:nearer", "insert:larger", "Detach:parent",
	"insert:leaf", "AddToLeaf:leaf", "Fork:leaf", "remove:leaf", "stay:leaf", "Detach:leaf",
}

// TreeView returns a view for [figures.StepThrough] that draws a top view of t beside its tree diagram.
// Variables that store a node index label that node, and a box that is not yet in a leaf is dashed. The
// viewport contains the current boxes of t and futureBoxes, those that the traced call will insert or move to.
func TreeView(t *aabbtree.Tree, futureBoxes ...geom.AABB) figures.View {
	boxes := slices.Concat(t.Boxes, futureBoxes)
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		paths := nodeVariables
		if larger, ok := scope.Int("RotateTree:larger"); ok {
			paths = slices.Concat(listRotationVariables(t, int32(larger)), paths)
			paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, "insert:") })
		}
		view := newTreeView(copyConsistentTree(t), slices.Concat(boxes, t.Boxes)...)
		index, box, isPending := findPendingBox(t, scope)
		if isPending {
			view.viewport = view.viewport.Union(box)
		}
		view.viewport = widenViewport(view.viewport)
		topView := view.drawTopView()
		if isPending {
			topView.Box(box, figures.Focus).Dashed().Bold().Label(scene.Letter(index))
		}
		return view.drawStep(topView, scope.Labels(paths...))
	}, &t.Nodes, &t.Blocks, &t.Boxes, &t.LeafOf, &t.Rotation)
}

// listRotationVariables returns the paths of the fields of t.Rotation that are valid in the rotation of larger.
func listRotationVariables(t *aabbtree.Tree, larger int32) []string {
	if t.Rotation.Larger != larger { // t.Rotation is not yet initialized
		return []string{"RotateTree:larger"}
	}
	paths := []string{"RotateTree:larger", "r.Smaller as smaller", "r.Spot as spot"}
	// Detach frees the closest and remaining nodes, and Merge may reuse their indices in the smaller subtree.
	if isInSubtree(t, t.Rotation.Closest, larger) {
		paths = append(paths, "r.Closest as closest", "r.Remaining as remaining")
	}
	return paths
}

// isInSubtree reports whether the parent links from n reach root. It terminates on a cycle.
func isInSubtree(t *aabbtree.Tree, n, root int32) bool {
	for range t.Nodes {
		if n == root || n == aabbtree.None {
			break
		}
		n = t.Nodes[n].Parent
	}
	return n == root
}

// findPendingBox returns the argument of the current insertion or update, unless a leaf of t already
// stores that box.
func findPendingBox(t *aabbtree.Tree, scope *figures.Scope) (index int, box geom.AABB, isPending bool) {
	for _, function := range []string{"Insert", "Update", "UpdateFast"} {
		if box, ok := scope.Value(function + ":box").(geom.AABB); ok {
			index, _ = scope.Int(function + ":index")
			return index, box, box.Check() == nil && (!t.Has(index) || t.Boxes[index] != box)
		}
	}
	if index, ok := scope.Int("insert:index"); ok { // the trace may start below Insert
		return index, t.Boxes[index], !t.Has(index)
	}
	return 0, geom.AABB{}, false
}

// copyConsistentTree returns a copy of t that is safe to traverse, even if t is in the middle of an edit. Parent
// links are derived from child links. A node with an invalid block, or with children that are out of range or
// already visited, becomes an empty leaf.
func copyConsistentTree(t *aabbtree.Tree) *aabbtree.Tree {
	tree := t.Copy()
	emptyBlock := int32(len(tree.Blocks))
	tree.Blocks = append(tree.Blocks, aabbtree.Indices{})
	isVisited := map[int32]bool{aabbtree.Root: true}
	var repairSubtree func(n, parent int32)
	repairSubtree = func(n, parent int32) {
		node := &tree.Nodes[n]
		node.Parent = parent
		if child := node.Child; child >= 0 && int(child)+1 < len(tree.Nodes) && !isVisited[child] && !isVisited[child+1] {
			isVisited[child], isVisited[child+1] = true, true
			repairSubtree(child, n)
			repairSubtree(child+1, n)
		} else if !node.IsLeaf() || node.Block < 0 || node.Block > emptyBlock {
			node.Child, node.Block = aabbtree.None, emptyBlock
		}
	}
	if !tree.Empty() {
		repairSubtree(aabbtree.Root, aabbtree.None)
	}
	return tree
}

// drawStep draws topView, headed by the volumes of the root's children, beside the tree diagram with labels.
func (v *treeView) drawStep(topView *figures.Sketch, labels []figures.Label) figures.Figure {
	heading := "The tree is empty"
	if !v.Empty() {
		heading = "The root is a leaf"
		if child := v.Nodes[aabbtree.Root].Child; child != aabbtree.None {
			heading = strings.TrimSuffix(v.describeVolumes(child), ".")
		}
	}
	sentences := []string{heading + "."}
	v.Walk(func(n int32, _ int) {
		if v.Nodes[n].IsLeaf() {
			sentences = append(sentences, fmt.Sprintf("Leaf %s holds [%s].", formatNodeName(n), formatObjectNames(v.Block(n).List())))
		}
		for _, label := range labels {
			if label.Index == int(n) {
				sentences = append(sentences, fmt.Sprintf("%s: node %s.", label.Text, formatNodeName(n)))
			}
		}
	})
	return figures.Beside(fixedSizeView{topView.Title(heading)}, v.drawDiagram().Variables(labels)).Alt(strings.Join(sentences, " "))
}
