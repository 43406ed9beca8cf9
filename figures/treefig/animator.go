package treefig

import (
	"fmt"
	"math"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// A treeAnimator converts a tree's trace events into animation steps.
type treeAnimator struct {
	*treeView
	animation        *figures.Player
	initialWork      trace.Work
	drawOverlay      func(*figures.Sketch) // draws the operation's argument: a query box, a ray or a new box
	pendingBox       geom.AABB
	previousEvent    trace.Step
	splitStepIndices []int // the animation steps at which a leaf was split
	isQuery          bool  // the counters show operation counts in place of tree statistics
}

func newTreeAnimator(title string, t *aabbtree.Tree, extra ...geom.AABB) *treeAnimator {
	return &treeAnimator{treeView: newTreeView(t, extra...), animation: figures.NewPlayer(title), initialWork: t.Work()}
}

// addStep appends the current state of the tree to the animation, with a caption built from format and
// args.
func (f *treeAnimator) addStep(format string, args ...any) {
	topView := f.drawTopView()
	if f.drawOverlay != nil {
		f.drawOverlay(topView)
	}
	work, stats := f.Work().Since(f.initialWork), f.Stats()
	panels := figures.Beside(topView, f.drawDiagram())
	counters := []figures.Counter{figures.Count("leaves", stats.Leaves), figures.Count("depth", stats.Depth)}
	if f.isQuery {
		counters = []figures.Counter{figures.Count("nodes visited", work.Visits), figures.Count("objects tested", work.Tests)}
		panels.Legend(figures.Focus, "this step").Legend(figures.Muted, "skipped").Legend(figures.Found, "hit")
	}
	f.animation.Add(panels, fmt.Sprintf(format, args...), counters...)
}

// recordOperation runs operation, and adds an animation step for each trace event.
func (f *treeAnimator) recordOperation(operation func() error) {
	f.Observe(f.handleEvent)
	defer f.Observe(nil)
	panicOnError(operation())
	f.focusNode, f.rotationLabels = aabbtree.None, map[int32]string{}
}

func (f *treeAnimator) handleEvent(s trace.Step) {
	n, object := int32(s.Place), scene.Letter(s.A)
	switch s.Kind {
	case trace.Hit:
		f.hitObjects = append(f.hitObjects, int32(s.A))
		f.addStep("Test %s: a hit.", object)
	case trace.Miss:
		f.addStep("Test %s: a miss.", object)
	case aabbtree.Pruned:
		f.focusNode = aabbtree.None
		f.addStep("Skip %s, and with it %s.", formatNodeName(n), formatObjectNames(f.markSubtreePruned(n)))
	default:
		f.focusNode = n
		f.updateRotationLabels(s.Kind, n)
		if s.Kind == aabbtree.Split {
			f.splitStepIndices = append(f.splitStepIndices, f.animation.Len())
		}
		f.addStep("%s", f.describeEvent(s.Kind, n, object))
	}
	if s.Kind != aabbtree.Unbalanced { // this event does not interrupt a descent
		f.previousEvent = s
	}
}

// markSubtreePruned colours the subtree of n grey, and returns its objects.
func (v *treeView) markSubtreePruned(n int32) (objects []int32) {
	v.roleOverrides[n] = figures.Muted
	if child := v.Nodes[n].Child; child != aabbtree.None {
		return append(v.markSubtreePruned(child), v.markSubtreePruned(child+1)...)
	}
	return append(objects, v.Block(n).List()...)
}

// updateRotationLabels updates the node labels for the trace event kind at node n.
func (v *treeView) updateRotationLabels(kind trace.Kind, n int32) {
	addLabel := func(n int32, word string) {
		if v.rotationLabels[n] != "" {
			word = v.rotationLabels[n] + ", " + word
		}
		v.rotationLabels[n] = word
	}
	switch r := v.Rotation; kind {
	case aabbtree.Rotating:
		v.rotationLabels = map[int32]string{r.Larger: "larger", r.Smaller: "smaller"}
	case aabbtree.FoundClosest:
		addLabel(r.Closest, "closest")
		addLabel(r.Remaining, "remaining")
	case aabbtree.FoundSpot:
		addLabel(r.Spot, "spot")
	case aabbtree.Collapsed:
		if len(v.rotationLabels) > 0 {
			delete(v.rotationLabels, r.Closest)
			delete(v.rotationLabels, r.Remaining)
			addLabel(n, "remaining")
		}
	}
}

func (f *treeAnimator) describeEvent(kind trace.Kind, n int32, object string) string {
	nodeName, node := formatNodeName(n), f.Nodes[n]
	switch kind {
	case aabbtree.Entered:
		return "The search meets the box of " + nodeName + ", so it looks inside."
	case aabbtree.Descended:
		return f.describeDescent(n)
	case aabbtree.Unbalanced:
		ratio := node.Box.Volume() / f.Nodes[aabbtree.Sibling(n)].Box.Volume()
		return fmt.Sprintf("%s That is %.3g times as much, which breaks the rule, so %s is noted.", f.describeVolumes(n), ratio, nodeName)
	case aabbtree.Added:
		return nodeName + " has room for " + object + "."
	case aabbtree.Split:
		return nodeName + " has no room for " + object + ", so it splits across its longest axis."
	case aabbtree.Removed:
		return object + " leaves " + nodeName + ", whose box may now be too large."
	case aabbtree.Refitted:
		return "Refit " + nodeName + "."
	case aabbtree.Rotating:
		return "Rotate. " + f.describeVolumes(n)
	case aabbtree.FoundClosest:
		return "Step 1 is done: " + nodeName + " is the closest node, and its sibling the remaining node."
	case aabbtree.FoundSpot:
		return "Step 2 is done: " + nodeName + " is the spot node."
	case aabbtree.Collapsed:
		if node.IsLeaf() {
			return "The leaf is detached. Its sibling, a leaf, is copied into " + nodeName + ". The map must now say so."
		}
		return "The leaf is detached. Its sibling, an inner node, is copied into " + nodeName + ". Its children's parent links must now say so."
	case aabbtree.Merged:
		return "The detached objects fit in " + nodeName + "."
	case aabbtree.Paired:
		return "The detached objects do not fit, so " + nodeName + " becomes the parent of both leaves."
	}
	return string(kind)
}

// describeDescent returns the caption for a descent that reaches n: the distances that selected n, and
// the next decision.
func (f *treeAnimator) describeDescent(n int32) (text string) {
	goal, box := f.getDescentTarget()
	if f.previousEvent.Kind == aabbtree.Descended && int32(f.previousEvent.Place) == f.Nodes[n].Parent {
		computeDistance := func(n int32) float64 {
			d := f.Nodes[n].Box.Centre().Sub(box.Centre())
			return math.Sqrt(float64(d.Dot(d)))
		}
		other := aabbtree.Sibling(n)
		text = fmt.Sprintf("The centre of %s is %.3g away, and that of %s is %.3g. ", formatNodeName(n), computeDistance(n), formatNodeName(other), computeDistance(other))
	}
	if f.Nodes[n].IsLeaf() {
		return text + "The descent ends at the leaf " + formatNodeName(n) + "."
	}
	return text + "From " + formatNodeName(n) + ", which way to " + goal + "?"
}

// getDescentTarget returns the name and the box of the current descent's target.
func (f *treeAnimator) getDescentTarget() (string, geom.AABB) {
	switch r := f.Rotation; {
	case len(f.rotationLabels) == 0:
		return "the new box", f.pendingBox
	case r.Closest == aabbtree.None:
		return "the smaller node", f.Nodes[r.Smaller].Box
	default:
		return "the closest node", f.Nodes[r.Closest].Box
	}
}

func (v *treeView) describeVolumes(n int32) string {
	other := aabbtree.Sibling(n)
	return fmt.Sprintf("%s has volume %.4g, and %s has %.4g.", formatNodeName(n), v.Nodes[n].Box.Volume(), formatNodeName(other), v.Nodes[other].Box.Volume())
}

// setPendingBox sets an overlay that draws box dashed until the tree stores it as object index.
func (f *treeAnimator) setPendingBox(index int, box geom.AABB) {
	f.pendingBox = box
	f.drawOverlay = func(s *figures.Sketch) {
		if !f.Has(index) || f.Boxes[index] != box {
			s.Box(box, figures.Focus).Dashed().Bold().Label(scene.Letter(index))
		}
	}
}

// Query animates an overlap query of t with box.
func Query(t *aabbtree.Tree, box geom.AABB) *figures.Player {
	f := newTreeAnimator("A box query", t, box)
	f.isQuery, f.hasUniformLeafColour = true, true
	f.drawOverlay = func(s *figures.Sketch) { s.Box(box, figures.Plain).Dashed().Bold() }
	f.addStep("Which objects overlap the dashed box?")
	f.recordOperation(func() error { _, err := t.Query(box, nil); return err })
	f.addStep("Done. Found: [%s].", formatObjectNames(f.hitObjects))
	return f.animation
}

// Raycast animates a closest-hit ray query of t.
func Raycast(t *aabbtree.Tree, from, direction geom.Vec3) *figures.Player {
	f := newTreeAnimator("A ray query", t, geom.AABB{Min: from, Max: from})
	time := computeExitTimeBound(f.viewport, direction)
	f.isQuery, f.hasUniformLeafColour = true, true
	f.drawOverlay = func(s *figures.Sketch) {
		s.Dot(from, figures.Plain).Vector(from, from.Add(direction.Scale(float32(time))), figures.Plain).Bold()
	}
	f.addStep("What does the ray meet first?")
	var first aabbtree.Impact
	f.recordOperation(func() (err error) { first, err = t.Raycast(from, direction); return err })
	if first.Index == aabbtree.None {
		f.addStep("Done. The ray meets nothing.")
	} else {
		time, f.hitObjects = first.Time, []int32{int32(first.Index)}
		f.addStep("Done. The ray meets %s at time %.4g.", scene.Letter(first.Index), time)
	}
	return f.animation
}

// Insert animates the insertion of boxes into t, with indices from len(t.Boxes). The static output
// shows the steps before and after the first leaf split, if there is one.
func Insert(t *aabbtree.Tree, boxes ...geom.AABB) *figures.Player {
	f := newTreeAnimator("Insertion", t, boxes...)
	for _, box := range boxes {
		index := len(t.Boxes)
		f.setPendingBox(index, box)
		f.addStep("Insert %s.", scene.Letter(index))
		f.recordOperation(func() error { return t.Insert(index, box) })
	}
	f.addStep("Done.")
	if len(f.splitStepIndices) > 0 {
		f.animation.Stills(f.splitStepIndices[0]-1, f.splitStepIndices[0], f.animation.Len()-1)
	}
	return f.animation
}

// Rotate animates a tree rotation of t at the internal node larger.
func Rotate(t *aabbtree.Tree, larger int32) *figures.Player {
	f := newTreeAnimator("A rotation", t)
	f.recordOperation(func() error { t.RotateTree(larger, true); return nil })
	f.addStep("Done. %s", f.describeVolumes(larger))
	return f.animation
}

// Remove animates the removal of the objects in indices from t.
func Remove(t *aabbtree.Tree, indices ...int) *figures.Player {
	f := newTreeAnimator("Removal", t)
	for _, index := range indices {
		if t.Has(index) {
			f.focusNode = t.LeafOf[index]
			f.addStep("Remove %s. The map says that it is in %s.", scene.Letter(index), formatNodeName(f.focusNode))
		}
		f.recordOperation(func() error { return t.Remove(index) })
	}
	f.addStep("Done.")
	return f.animation
}

// Update animates t.Update(index, box).
func Update(t *aabbtree.Tree, index int, box geom.AABB) *figures.Player {
	f := newTreeAnimator("Update", t, box)
	f.setPendingBox(index, box)
	f.addStep("Move %s to the dashed box.", scene.Letter(index))
	f.recordOperation(func() error { return t.Update(index, box) })
	f.addStep("Done.")
	return f.animation
}

// Creep animates repeated refits: it translates object index by displacement in each step, with
// UpdateFast.
func Creep(t *aabbtree.Tree, index int, displacement geom.Vec3, steps int) *figures.Player {
	f := newTreeAnimator("UpdateFast, again and again", t, t.Boxes[index].Translate(displacement.Scale(float32(steps))))
	for step := range steps + 1 {
		if step > 0 {
			panicOnError(t.UpdateFast(index, t.Boxes[index].Translate(displacement)))
		}
		f.focusNode = t.LeafOf[index]
		f.addStep("Frame %d: %s is in %s, whose volume is %.4g.", step, scene.Letter(index), formatNodeName(f.focusNode), t.Nodes[f.focusNode].Box.Volume())
	}
	return f.animation
}
