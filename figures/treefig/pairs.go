package treefig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Pairs animates the self-collision traversal of the small tree t, one overlap test per step. It shows
// a top view, the tree diagram and the pair matrix.
func Pairs(t *aabbtree.Tree) *figures.Player {
	v, matrix := newTreeView(t), figures.PairMatrix(len(t.Boxes))
	v.hasUniformLeafColour = true
	player, testCount := figures.NewPlayer("The search for pairs, test by test"), 0
	addStep := func(topView *figures.Sketch, caption string) {
		panels := figures.Stack(figures.Beside(topView, v.drawDiagram()), matrix).
			Legend(figures.Focus, "this test, and its leaves").Legend(figures.Tested, "tested, apart").Legend(figures.Found, "overlapping")
		player.Add(panels, caption, figures.Count("tests", testCount))
	}
	addStep(v.drawTopView(), "Nothing has been tested yet.")
	t.Observe(func(s trace.Step) {
		if s.Kind != trace.Hit && s.Kind != trace.Miss {
			return
		}
		testCount++
		matrix.Trace([]trace.Step{s})
		a, b := t.Boxes[s.A], t.Boxes[s.B]
		topView := v.drawTopView().Box(a, figures.Focus).Bold().Box(b, figures.Focus).Bold()
		outcome := "they overlap"
		if s.Kind == trace.Miss {
			outcome = figures.DescribeSeparation(a, b)
		}
		v.roleOverrides[t.LeafOf[s.A]] = figures.Focus
		v.roleOverrides[t.LeafOf[s.B]] = figures.Focus
		addStep(topView, fmt.Sprintf("%s and %s %s: %s.", scene.Letter(s.A), scene.Letter(s.B), describeCommonAncestor(t, s.A, s.B), outcome))
		clear(v.roleOverrides)
	})
	defer t.Observe(nil)
	pairs := t.Pairs(nil)
	addStep(v.drawTopView(), fmt.Sprintf("Done. Found: %v.", scene.Spell(pairs)))
	return player
}

// describeCommonAncestor returns a caption phrase that names the lowest common ancestor of objects a
// and b.
func describeCommonAncestor(t *aabbtree.Tree, a, b int) string {
	if t.LeafOf[a] == t.LeafOf[b] {
		return "share the leaf " + formatNodeName(t.LeafOf[a])
	}
	isAncestorOfA := map[int32]bool{}
	for n := t.LeafOf[a]; n != aabbtree.None; n = t.Nodes[n].Parent {
		isAncestorOfA[n] = true
	}
	n := t.LeafOf[b]
	for !isAncestorOfA[n] {
		n = t.Nodes[n].Parent
	}
	return "part ways at " + formatNodeName(n)
}
