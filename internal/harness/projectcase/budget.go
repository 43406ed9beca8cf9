package projectcase

import (
	"fmt"
	"slices"
	"time"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// frameCount is the number of frames over which a budget is averaged, including the first.
const frameCount = 3

// A Budget limits the statements and overlap tests of a structure on a moving scene, per box and
// frame.
type Budget struct {
	Scene      string // a description of the scene, for the failure message
	Kind       scene.Kind
	Boxes      int
	Statements int
	Tests      int
	Shift      geom.Vec3               // a translation of the whole scene
	Alter      func(boxes []geom.AABB) // if not nil, changes each frame

	// ShrinksWorldSizedBox selects how the world-sized box is removed from the structure. If it is true, the first
	// frame's Put replaces that box. Otherwise Remove deletes it before that frame.
	ShrinksWorldSizedBox bool

	// ListMilestones, if not nil, returns the functions that the structure must be built from, with
	// their direct calls on the first frame. The milestones are checked in order.
	ListMilestones func(world geom.AABB, items []project.Item) []Milestone
}

// Case returns a case that checks answer against the budget, and checks the pairs of every frame.
func (b Budget) Case(milestone int, answer project.Maker) harness.Case {
	name := fmt.Sprintf("%d. Work: %s is exact, within %d tests and %d statements a box", milestone, b.Scene, b.Tests, b.Statements)
	return harness.Case{Name: name, CPU: 4 * time.Second, Run: func(t *harness.T) { b.checkScene(t, answer) }}
}

func (b Budget) checkScene(t *harness.T, answer project.Maker) {
	frames := b.generateFrames(t.Seed())
	world := geom.Bounds(frames[0])
	structure := b.newUsedStructure(t, answer, world)
	var firstProfile frameProfile
	cost, testCount := 0, 0
	for f, boxes := range frames {
		expected, err := scene.Still(b.Scene, boxes).Play(fast.New(1), 0) // brute force would take too long
		if err != nil {
			panic(err)
		}
		t.Call("in frame %d of %s, with %d boxes, Pairs", f, b.Scene, b.Boxes)
		items := Numbered(boxes...)
		var hits []geom.Pair
		runFrame := func(onTest func()) {
			for id, box := range boxes {
				if f == 0 || box != frames[f-1][id] {
					structure.Put(id, box)
				}
			}
			hits = collectOverlaps(t, items, structure.Pairs, func() { testCount++; onTest() })
		}
		if f == 0 {
			cost += t.Cost(func() { firstProfile = recordFrame(t, runFrame) })
		} else {
			cost += t.Cost(func() { runFrame(func() {}) })
		}
		requireSamePairs(t, harness.Picture{}, items, hits, expected, "which overlap")
		if cost > b.Statements*b.Boxes*frameCount || testCount > b.Tests*b.Boxes*frameCount {
			b.failOverBudget(t, f+1, cost, testCount)
		}
	}
	if b.ListMilestones != nil {
		items := Numbered(frames[0]...)
		for _, milestone := range b.ListMilestones(world, slices.Clone(items)) {
			checkMilestone(t, answer, world, items, firstProfile, milestone)
		}
	}
}

func (b Budget) generateFrames(seed uint64) [][]geom.AABB {
	frames := scene.Generate(b.Kind, b.Boxes, frameCount-1, seed).Frames
	for _, boxes := range frames {
		for id, box := range boxes {
			boxes[id] = box.Translate(b.Shift)
		}
		if b.Alter != nil {
			b.Alter(boxes)
		}
	}
	return frames
}

// newUsedStructure returns a structure that has stored a box as large as world, and then creates
// a second one in another world. A structure that retains the size of that box, or that shares its world
// with the second, still finds the correct pairs, and only its cost reveals the error.
func (b Budget) newUsedStructure(t *harness.T, answer project.Maker, world geom.AABB) project.Structure {
	structure := newStructure(t, answer, world)
	t.Call("after New(%v),%v", world, operationLog{newPut(0, world), expectPairs(nil)})
	structure.Put(0, world)
	checkPairs(t, structure, map[int]geom.AABB{0: world}, Pairs{})
	if !b.ShrinksWorldSizedBox {
		t.Call("after New(%v),%v", world, operationLog{newPut(0, world), expectPairs(nil), newRemove(0)})
		structure.Remove(0)
	}
	t.Show(harness.Picture{})
	newStructure(t, answer, world.Translate(world.Max.Sub(world.Min)))
	return structure
}

// failOverBudget fails the case. It is called as soon as the total budget is exceeded, well before a
// slow answer reaches the CPU limit.
func (b Budget) failOverBudget(t *harness.T, completedFrameCount, cost, testCount int) {
	giantHistory := "added and removed"
	if b.ShrinksWorldSizedBox {
		giantHistory = "added, which that frame's Put made small"
	}
	t.Call("on %s, with %d boxes, the structure", b.Scene, b.Boxes)
	t.Failf("is right so far, but over budget: for each box in a frame it asked for %.1f tests and ran %.0f statements, expected at most %d and %d. "+
		"Before the first frame, one very large box was %s, and New made a second structure; neither may affect the cost",
		float64(testCount)/float64(completedFrameCount*b.Boxes), float64(cost)/float64(completedFrameCount*b.Boxes), b.Tests, b.Statements, giantHistory)
}
