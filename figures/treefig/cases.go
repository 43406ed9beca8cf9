package treefig

import (
	"maps"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// captureRotation rotates t, and returns a labelled snapshot of the tree at the last trace event of
// each kind.
func captureRotation(t *aabbtree.Tree) map[trace.Kind]*treeView {
	live, snapshots := newTreeView(t), map[trace.Kind]*treeView{}
	t.Observe(func(s trace.Step) {
		live.updateRotationLabels(s.Kind, int32(s.Place))
		snapshot := newTreeView(t.Copy(), live.viewport)
		snapshot.rotationLabels = maps.Clone(live.rotationLabels)
		snapshots[s.Kind] = snapshot
	})
	t.RotateTree(Larger, false)
	return snapshots
}

// Names draws the five nodes of a tree rotation: larger, smaller, closest, remaining and spot.
func Names() *figures.Panels {
	v := captureRotation(Lopsided(false, false))[aabbtree.FoundSpot]
	topView, r := v.drawTopView(), v.Rotation
	for _, n := range []int32{r.Larger, r.Smaller} {
		topView.Box(padNodeBox(v.Nodes[n].Box, v.viewport, v.computeHeight(n)), figures.Structure).Behind()
	}
	topView.Vector(v.Nodes[r.Closest].Box.Centre(), v.Nodes[r.Spot].Box.Centre(), figures.Focus).Bold()
	sides := "larger on the right, smaller on the left"
	if v.Nodes[r.Larger].Box.Centre()[geom.X] < v.Nodes[r.Smaller].Box.Centre()[geom.X] {
		sides = "larger on the left, smaller on the right"
	}
	return figures.Beside(topView, v.drawDiagram()).Title("The five nodes of a rotation").
		Legend(figures.Structure, "shaded: "+sides).Legend(figures.Focus, "closest goes to spot").
		Alt("Larger and smaller are siblings. Closest is a leaf below larger, remaining is its sibling, and spot is a leaf below smaller.")
}

// DetachCases draws the tree before and after the closest node is detached, for a remaining node that
// is a leaf and for one that is internal.
func DetachCases() *figures.Panels {
	return figures.Stack(
		drawTransition(Lopsided(true, true), aabbtree.FoundSpot, aabbtree.Collapsed, "The remaining node is a leaf: its objects change node"),
		drawTransition(Lopsided(false, true), aabbtree.FoundSpot, aabbtree.Collapsed, "The remaining node is an inner node: its children change parent"))
}

// MergeCases draws the tree before and after the merge, for detached objects that fit in the spot node
// and for objects that exceed its capacity.
func MergeCases() *figures.Panels {
	return figures.Stack(
		drawTransition(Lopsided(true, true), aabbtree.Collapsed, aabbtree.Merged, "The detached objects fit: the spot node takes them"),
		drawTransition(Lopsided(true, false), aabbtree.Collapsed, aabbtree.Paired, "They do not fit: the spot node becomes a parent"))
}

func drawTransition(t *aabbtree.Tree, from, to trace.Kind, title string) *figures.Panels {
	snapshots := captureRotation(t)
	found := snapshots[aabbtree.FoundSpot]
	detachedSuffix := ", with " + formatObjectNames(found.Block(found.Rotation.Closest).List()) + " detached"
	drawSnapshot := func(label string, kind trace.Kind) *figures.Tree {
		if kind == aabbtree.Collapsed {
			label += detachedSuffix
		}
		return snapshots[kind].drawDiagram().Title(label)
	}
	arrow := figures.NewSketch().View(0, 0, 4, 10).Size(60, 150).Arrow(0, 3, 4, 3, figures.Plain).Bold().Alt("It becomes:")
	return figures.Beside(drawSnapshot("before", from), arrow, drawSnapshot("after", to)).Title(title)
}
