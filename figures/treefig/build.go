package treefig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Build animates the top-down BVH construction for a few boxes, one split per step. It shows a top
// view, the partial tree and the index array.
func Build(boxes []geom.AABB) *figures.Player {
	player := figures.NewPlayer("The static build")
	world, allIndices := geom.Bounds(boxes), make([]int32, len(boxes))
	for i := range allIndices {
		allIndices[i] = int32(i)
	}
	unsplit := aabbtree.Static{Boxes: boxes, Indices: allIndices, Nodes: []aabbtree.BuildNode{{Box: world, Count: int32(len(boxes)), Child: aabbtree.None}}}
	player.Add(drawBuildStep(&unsplit, aabbtree.None), fmt.Sprintf("The root owns all %d objects.", len(boxes)))

	var s aabbtree.Static
	s.Observe(func(step trace.Step) {
		n := int32(step.Place)
		axis, child := aabbtree.SplitAxis(boxes, s.Run(n)), s.Nodes[n].Child
		player.Add(drawBuildStep(&s, n), fmt.Sprintf("In %s the centres vary most along %s. The cut at %[2]s = %g leaves %d above it and %d below.",
			formatNodeName(n), geom.AxisName(axis), step.Box.Centre()[axis], s.Nodes[child].Count, s.Nodes[child+1].Count))
	})
	panicOnError(s.Build(boxes))
	return player.Add(drawBuildStep(&s, aabbtree.None), "Done: every part fits in a leaf.")
}

// drawBuildStep draws s immediately after the split of splitNode, which may be None.
func drawBuildStep(s *aabbtree.Static, splitNode int32) figures.Figure {
	cells, topView, tree := drawPartialBuild(s)
	if splitNode != aabbtree.None {
		drawSplitPlane(topView, s.Nodes[splitNode].Box, s.Nodes[aabbtree.Root].Box, aabbtree.SplitAxis(s.Boxes, s.Run(splitNode)))
		tree.Mark(figures.Focus, int(splitNode))
	}
	return figures.Stack(cells, figures.Beside(topView, tree))
}

// drawSplitPlane outlines nodeBox, and draws the plane that bisects it on axis.
func drawSplitPlane(topView *figures.Sketch, nodeBox, world geom.AABB, axis int) {
	topView.Box(padNodeBox(nodeBox, world, 1), figures.Focus).Outline().Dashed()
	plane, middle := nodeBox, nodeBox.Centre()[axis]
	plane.Min[axis], plane.Max[axis] = middle, middle
	topView.Box(plane, figures.Focus).Bold()
}

// drawPartialBuild draws the index array, the top view and the tree diagram of s, which must have a root. A node
// is drawn as unsplit until both of its children exist.
func drawPartialBuild(s *aabbtree.Static) (*figures.Cells, *figures.Sketch, *figures.Tree) {
	world := s.Nodes[aabbtree.Root].Box
	topView, tree, names := newTopView(world), figures.NewTree(), make([]string, len(s.Indices))
	for i, index := range s.Indices {
		names[i] = scene.Letter(int(index))
	}
	cells, leafCount := figures.NewCells().Row("indices", names...), 0
	var addSubtree func(n, parent int32)
	addSubtree = func(n, parent int32) {
		node := s.Nodes[n]
		if n < node.Child && int(node.Child)+1 < len(s.Nodes) {
			tree.Node(int(n), int(parent), formatNodeName(n), figures.Structure)
			addSubtree(node.Child, n)
			addSubtree(node.Child+1, n)
			return
		}
		role, label := figures.Plain, fmt.Sprint(node.Count, " objects")
		if node.Count <= aabbtree.LeafSize {
			role, label = getLeafRole(leafCount), formatObjectNames(s.Run(n))
			leafCount++
		}
		tree.Node(int(n), int(parent), formatNodeName(n)+"\n"+label, role)
		cells.Span(int(node.Start), int(node.Start+node.Count-1), formatNodeName(n), role)
		topView.Box(padNodeBox(node.Box, world, 0), role).Outline()
		for _, i := range s.Run(n) {
			topView.Box(s.Boxes[i], role).Label(scene.Letter(int(i)))
		}
	}
	addSubtree(aabbtree.Root, aabbtree.None)
	return cells, topView, tree
}
