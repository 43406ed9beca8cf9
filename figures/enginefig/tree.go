// Package enginefig draws the data structures of package engines. Its animations and captions are
// generated from trace events of the real implementations.
package enginefig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// drawDiagram draws t with the node labels from label, and highlights focus unless focus is nil.
func drawDiagram(t *engines.Tree, focus *engines.Node, label func(*engines.Node) string) *figures.Tree {
	d, ids := figures.NewTree(), map[*engines.Node]int{nil: -1}
	t.Walk(func(n *engines.Node, _ int) {
		role := figures.Structure
		if n == focus {
			role = figures.Focus
		} else if n.IsLeaf() {
			role = figures.Plain
		}
		id := len(ids)
		ids[n] = id
		d.Node(id, ids[n.Parent], label(n), role)
	})
	return d
}

// Shape draws the topology of t without labels, and appends its depth to title.
func Shape(t *engines.Tree, title string) *figures.Tree {
	return drawDiagram(t, nil, func(*engines.Node) string { return "" }).Title(fmt.Sprintf("%s: depth %d", title, t.Depth()))
}

// CheckTree returns an error if t breaks an invariant, or does not have one leaf for each id below leafCount.
func CheckTree(t *engines.Tree, leafCount int) error {
	if err := t.Validate(); err != nil {
		return err
	}
	counts := map[int]int{}
	t.Walk(func(n *engines.Node, _ int) {
		if n.IsLeaf() {
			counts[n.ID]++
		}
	})
	for id := range leafCount {
		if counts[id] != 1 {
			return fmt.Errorf("box %d is in %d leaves, expected 1", id, counts[id])
		}
	}
	return nil
}

// formatLeafNames returns the sorted letters of the leaves in the subtree of n.
func formatLeafNames(n *engines.Node) string {
	var names []string
	(&engines.Tree{Root: n}).Walk(func(n *engines.Node, _ int) {
		if n.IsLeaf() {
			names = append(names, scene.Letter(n.ID))
		}
	})
	slices.Sort(names)
	return strings.Join(names, "")
}

// An insertionAnimator stores the state of the animation that [Insert] builds.
type insertionAnimator struct {
	tree              *engines.Tree
	animation         *figures.Player
	boxes             []geom.AABB
	boxID             int                      // the box being inserted
	lastCandidate     *engines.Node            // the last node whose SAH cost was evaluated for that box
	previousLeafNames map[*engines.Node]string // each node's leaf names in the previous step
	previousCost      float64                  // the tree's SAH cost in the previous step
	rotationStepIndex int                      // the index of the latest rotation step, or 0
}

// Insert animates the insertion of boxes[first:] by the surface area heuristic (SAH) into a BVH of
// boxes[:first]. Internal nodes are labelled with their surface areas.
func Insert(boxes []geom.AABB, first int, rotate bool) *figures.Player {
	if len(boxes) > 26 || first < 1 || first >= len(boxes) {
		panic(fmt.Errorf("enginefig.Insert: len(boxes) must be 2 to 26 and first must be 1 to len(boxes)-1, got %d and %d", len(boxes), first))
	}
	in := insertionAnimator{tree: &engines.Tree{NoRotation: !rotate}, animation: figures.NewPlayer("Insertion by area"), boxes: boxes}
	in.tree.Grow(boxes[:first]).Observe(in.handleStep)
	for in.boxID = first; in.boxID < len(boxes); in.boxID++ {
		in.lastCandidate = nil
		in.tree.Insert(&engines.Node{Box: boxes[in.boxID], ID: in.boxID})
	}
	if in.rotationStepIndex > 0 {
		in.animation.Stills(in.rotationStepIndex-1, in.rotationStepIndex)
	}
	return in.animation
}

func (in *insertionAnimator) handleStep(s trace.Step) {
	name := scene.Letter(in.boxID)
	switch s.Kind {
	case engines.Priced:
		in.lastCandidate = in.findNode(func(n *engines.Node) bool { return n.Parent == in.lastCandidate && n.Box == s.Box })
		parent, inheritedCost := s.Box.Union(in.boxes[in.boxID]), 0.0
		for n := in.lastCandidate.Parent; n != nil; n = n.Parent {
			inheritedCost += engines.Area(n.Box.Union(in.boxes[in.boxID])) - engines.Area(n.Box)
		}
		in.addStep(in.lastCandidate, parent, "%s beside %s? A parent of %.0f, and %.0f of growth above it: the price is %.0f.",
			name, formatLeafNames(in.lastCandidate), engines.Area(parent), inheritedCost, engines.Area(parent)+inheritedCost)
	case engines.Joined:
		parent := in.findNode(func(n *engines.Node) bool { return n.IsLeaf() && n.ID == in.boxID }).Parent
		in.addStep(parent, parent.Box, "%s goes beside %s, for %.0f.", name, formatLeafNames(parent.Child[0]), in.tree.Cost()-in.previousCost)
	case engines.Swapped:
		in.rotationStepIndex = in.animation.Len()
		middle := in.findNode(func(n *engines.Node) bool { return formatLeafNames(n) != in.previousLeafNames[n] })
		in.addStep(middle, middle.Box, "A rotation: the node over %s now holds %s. That saves %.0f.",
			in.previousLeafNames[middle], formatLeafNames(middle), in.previousCost-in.tree.Cost())
	}
}

func (in *insertionAnimator) findNode(predicate func(*engines.Node) bool) (found *engines.Node) {
	in.tree.Walk(func(n *engines.Node, _ int) {
		if found == nil && predicate(n) {
			found = n
		}
	})
	return found
}

func (in *insertionAnimator) addStep(focus *engines.Node, region geom.AABB, caption string, args ...any) {
	topView, tree := drawViews(in.tree, in.boxes[:in.boxID+1], geom.Bounds(in.boxes), focus)
	topView.Mark(figures.Focus, in.boxID).Box(region, figures.Focus).Dashed().Behind()
	in.previousLeafNames = map[*engines.Node]string{}
	in.tree.Walk(func(n *engines.Node, _ int) { in.previousLeafNames[n] = formatLeafNames(n) })
	in.previousCost = in.tree.Cost()
	in.animation.Add(figures.Beside(topView, tree), fmt.Sprintf(caption, args...), figures.Show("cost of the tree", fmt.Sprintf("%.0f", in.previousCost)))
}

// Both draws a top view of boxes, with world as the viewport, beside a diagram of the small tree t.
// Internal nodes are labelled with their surface areas.
func Both(t *engines.Tree, boxes []geom.AABB, world geom.AABB) *figures.Panels {
	topView, tree := drawViews(t, boxes, world, nil)
	return figures.Beside(topView, tree)
}

func drawViews(t *engines.Tree, boxes []geom.AABB, world geom.AABB, focus *engines.Node) (*figures.Sketch, *figures.Tree) {
	pad := float32(max(world.Extent(geom.X), world.Extent(geom.Z))) / 70
	topView := figures.Above(boxes).ViewBox(engines.Fatten(world, 4*pad)).Size(380, 290)
	t.Walk(func(n *engines.Node, _ int) {
		if !n.IsLeaf() {
			// Padding proportional to the node's height keeps nested boxes distinguishable.
			height := (&engines.Tree{Root: n}).Depth()
			topView.Box(engines.Fatten(n.Box, pad*float32(min(height, 4))), figures.Structure).Outline().Behind()
		}
	})
	return topView, drawDiagram(t, focus, func(n *engines.Node) string {
		if n.IsLeaf() {
			return formatLeafNames(n)
		}
		return fmt.Sprintf("%.0f", engines.Area(n.Box))
	})
}
