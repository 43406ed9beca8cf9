package enginefig

import (
	"fmt"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// A fatTreeDemo stores a BVH with fat AABBs over the example boxes A to F.
type fatTreeDemo struct {
	tree             *engines.FatTree
	margin           float32
	reinsertionCount int // the number of times that a box has left its fat AABB
}

func newFatTreeDemo(boxes []geom.AABB, margin float32) *fatTreeDemo {
	demo := &fatTreeDemo{tree: engines.NewFatTree(margin), margin: margin}
	panicOnError(broad.Load(demo.tree, boxes))
	demo.tree.Pairs(nil)
	return demo
}

// runFrame updates the tree with boxes, queries the pairs, and draws the fat AABBs and the overlap
// tests.
func (demo *fatTreeDemo) runFrame(boxes []geom.AABB) (sketch *figures.Sketch, caption string, work trace.Work) {
	before, old := demo.tree.Work(), demo.collectFatBoxes()
	for id, box := range boxes {
		panicOnError(demo.tree.Update(id, box))
	}
	var steps trace.Recorder
	demo.tree.Observe(steps.Record)
	demo.tree.Pairs(nil)
	demo.tree.Observe(nil)

	var reinserted []string
	sketch = figures.Above(boxes).Trace(steps.Steps).Legend(figures.Structure, "fat box").Legend(figures.Focus, "new fat box")
	current := demo.collectFatBoxes()
	for id := range boxes {
		if current[id] == old[id] {
			sketch.Box(current[id], figures.Structure).Outline().Dashed().Behind()
			continue
		}
		sketch.Box(current[id], figures.Focus).Bold().Behind()
		reinserted = append(reinserted, scene.Letter(id))
	}
	demo.reinsertionCount += len(reinserted)
	caption = "Every box is inside its fat box."
	if len(reinserted) > 0 {
		caption = "Filed afresh: " + strings.Join(reinserted, ", ") + "."
	}
	return sketch, caption, demo.tree.Work().Since(before)
}

func (demo *fatTreeDemo) collectFatBoxes() map[int]geom.AABB {
	boxes := map[int]geom.AABB{}
	demo.tree.Tree.Walk(func(n *engines.Node, _ int) {
		if n.IsLeaf() {
			boxes[n.ID] = n.Box
		}
	})
	return boxes
}

// Creep animates fat AABBs that extend the example boxes A to F by margin, while box A moves by step in
// each of twelve frames.
func Creep(margin float32, step geom.Vec3) *figures.Player {
	const frameCount = 12
	boxes := scene.Letters()
	demo := newFatTreeDemo(boxes, margin)
	view := engines.Fatten(geom.Bounds(boxes).Union(boxes[0].Translate(step.Scale(frameCount))), margin)
	player := figures.NewPlayer(fmt.Sprint("A margin of ", margin)).Speed(2)
	for f := 1; f <= frameCount; f++ {
		boxes[0] = boxes[0].Translate(step)
		sketch, caption, work := demo.runFrame(boxes)
		player.Add(sketch.ViewBox(view), fmt.Sprintf("Frame %d. %s", f, caption),
			figures.Count("candidates tested", work.Tests), figures.Count("nodes visited", work.Visits))
	}
	return player.Stills(frameCount-2, frameCount-1)
}

// Margins returns an interactive figure of fat AABBs around six draggable boxes. Changing the margin
// rebuilds the tree.
func Margins() *figures.Live {
	const maxMargin = 3
	var demo *fatTreeDemo
	return figures.NewLive("Part A from B, without the tree noticing", func(h *figures.Handles) figures.Figure {
		boxes := h.Boxes("boxes", scene.Letters())
		if margin := float32(h.Slider("margin", 0, maxMargin, 0.25, 0.5)); h.Fresh() || margin != demo.margin {
			demo = newFatTreeDemo(boxes, margin)
		}
		sketch, caption, work := demo.runFrame(boxes)
		h.Say(caption, figures.Count("times filed afresh", demo.reinsertionCount), figures.Count("candidates", work.Tests))
		return sketch.ViewBox(engines.Fatten(geom.Bounds(scene.Letters()), maxMargin))
	})
}

// panicOnError panics if err is not nil. The kernel displays the panic.
func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
