// Package cases defines the test cases of the exercise move-one-entity.
package cases

import (
	"slices"
	"strings"

	"example.com/broadphase/exercises/03-containertree/move-one-entity/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. The arguments of geom.Box are the
// minimum x, y and z, then the maximum x, y and z. In defaultConfig, the leaves at the origin are:
//
//	z from 16 to 32:  87 88 91
//	z from  0 to 16:  85 86 89
//
// Node 21 is the parent of 85 to 88, and node 5 is the parent of 21.
var rows = []struct {
	name     string
	move     planInput   // {treeConfig, oldBox, newBox, isActive}
	expected slotChanges // the expected slots, each list in any order
}{
	{
		name:     "a move within one leaf",
		move:     planInput{defaultConfig, geom.Box(3, 0, 1, 5, 1, 3), geom.Box(6, 0, 1, 8, 1, 3), true},
		expected: slotChanges{unchangedSlots: "85"},
	},
	{
		name:     "an active entity moves onto a border",
		move:     planInput{defaultConfig, geom.Box(12, 0, 1, 14, 1, 3), geom.Box(15, 0, 1, 17, 1, 3), true},
		expected: slotChanges{removedSlots: "85", addedSlots: "21 active-list"},
	},
	{
		name:     "an active entity jumps from one border to another",
		move:     planInput{defaultConfig, geom.Box(15, 0, 1, 17, 1, 3), geom.Box(31, 0, 1, 33, 1, 3), true},
		expected: slotChanges{removedSlots: "21", unchangedSlots: "active-list", addedSlots: "5"},
	},
	{
		name:     "a resting entity is moved off a border",
		move:     planInput{defaultConfig, geom.Box(15, 0, 1, 17, 1, 3), geom.Box(17, 0, 1, 19, 1, 3), false},
		expected: slotChanges{removedSlots: "21 copy-in-85 copy-in-86", addedSlots: "86"},
	},
	{
		name:     "a resting entity slides along a border, and keeps its node",
		move:     planInput{defaultConfig, geom.Box(12, 0, 15, 14, 1, 17), geom.Box(15, 0, 15, 17, 1, 17), false},
		expected: slotChanges{unchangedSlots: "21 copy-in-85 copy-in-87", addedSlots: "copy-in-86 copy-in-88"},
	},
	{
		name:     "a resting entity is moved out of the world",
		move:     planInput{defaultConfig, geom.Box(15, 0, 15, 17, 1, 17), geom.Box(-20, 0, 15, -18, 1, 17), false},
		expected: slotChanges{removedSlots: "copy-in-86 copy-in-88", unchangedSlots: "21 copy-in-85 copy-in-87"},
	},
	{
		name:     "random moves", // the box does not change
		move:     planInput{defaultConfig, geom.Box(15, 0, 1, 17, 1, 3), geom.Box(15, 0, 1, 17, 1, 3), false},
		expected: slotChanges{unchangedSlots: "21 copy-in-85 copy-in-86"},
	},
	{
		name:     "random moves", // the last two leaves of the deepest tree
		move:     planInput{maxDepthConfig, geom.Box(510.5, 0, 511, 511.5, 1, 511.5), geom.Box(511, 0, 511, 511.5, 1, 511.5), false},
		expected: slotChanges{removedSlots: "87380 copy-in-349523 copy-in-349524", addedSlots: "349524"},
	},
}

var (
	defaultConfig  = containertree.Config{ContainerLength: 16, TreeDepth: 4}
	maxDepthConfig = containertree.Config{ContainerLength: 1, TreeDepth: 9}
)

// A planInput stores the arguments of Plan.
type planInput struct {
	treeConfig     containertree.Config
	oldBox, newBox geom.AABB
	isActive       bool
}

// A slotChanges stores the results of Plan. Each is a list of given.Slot.String values, separated by spaces.
type slotChanges struct{ removedSlots, unchangedSlots, addedSlots string }

type planFunc = func(layout *containertree.Layout, from, to geom.AABB, active bool) (leave, stay, enter []given.Slot)

// Table returns the fixed cases, and adds random inputs to the last case.
func Table(answer planFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkPlan(t, answer, row.move, row.expected) })
	}
	return harness.AppendRow(cases, "random moves", func(t *harness.T) {
		compareWithReference := func(m planInput) { checkPlan(t, answer, m, computeReferencePlan(m)) }
		rng := t.Rand()
		for range 30 { // near a corner of four leaves
			corner := geom.V(float32(16*rng.IntN(5)), 0, float32(16*rng.IntN(5)))
			from, to := harness.SmallBox(rng, 3).Translate(corner), harness.SmallBox(rng, 3).Translate(corner)
			compareWithReference(planInput{defaultConfig, from, to, rng.IntN(2) == 0})
		}
		transform := harness.Place{Unit: 0.7, Origin: [3]float64{2.05, 0, 2.05}}
		for i := range 40 { // over many leaves, in trees of depth 0 to 4
			tree := containertree.Config{ContainerLength: 0.5, TreeDepth: i / 8}
			from, to := transform.Box(harness.SmallBox(rng, 4)), transform.Box(harness.SmallBox(rng, 4))
			compareWithReference(planInput{tree, from, to, rng.IntN(4) == 0})
		}
		small, huge := geom.Box(15, 0, 1, 17, 1, 3), geom.Box(-1e30, 0, -1e30, 1e30, 1, 1e30)
		compareWithReference(planInput{defaultConfig, small, huge, false})
		compareWithReference(planInput{defaultConfig, huge, small, false})
	})
}

// computeReferencePlan compares the slots that a reference tree uses before and after m.
func computeReferencePlan(m planInput) slotChanges {
	before, after := findReferenceSlots(m.treeConfig, m.oldBox, m.isActive), findReferenceSlots(m.treeConfig, m.newBox, m.isActive)
	leave := subtractSlots(before, after)
	return slotChanges{strings.Join(leave, " "), strings.Join(subtractSlots(before, leave), " "), strings.Join(subtractSlots(after, before), " ")}
}

// findReferenceSlots inserts one entity into an empty tree, and returns the slots that store the entity.
func findReferenceSlots(config containertree.Config, box geom.AABB, isActive bool) []string {
	tree, err := containertree.NewContainerTree(config)
	if err == nil {
		err = tree.InsertEntity(containertree.NewEntity(0, box, isActive))
	}
	if err != nil {
		panic(err)
	}
	var slots []given.Slot
	for node := range tree.NumNodes() {
		for _, interval := range tree.Node(node).Intervals(geom.X) {
			slots = append(slots, given.Slot{Node: node, Copy: interval.MultipleQuads})
		}
	}
	if tree.ActiveList().Len() > 0 {
		slots = append(slots, given.Slot{Node: given.ActiveList})
	}
	return formatSlots(slots)
}

// formatSlots returns the sorted names of slots.
func formatSlots(slots []given.Slot) (names []string) {
	for _, slot := range slots {
		names = append(names, slot.String())
	}
	slices.Sort(names)
	return names
}

// subtractSlots returns the set difference a − b.
func subtractSlots(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(slot string) bool { return slices.Contains(b, slot) })
}

func checkPlan(t *harness.T, answer planFunc, m planInput, expected slotChanges) {
	layout, err := containertree.NewLayout(m.treeConfig)
	if err != nil {
		panic(err)
	}
	picture := harness.Picture{Boxes: []geom.AABB{m.oldBox, m.newBox}, Arrows: []harness.Arrow{{From: m.oldBox.Centre(), To: m.newBox.Centre()}}}
	layout.EachQuad(layout.GetQuadNumbers(m.oldBox.Union(m.newBox)), func(quad int) {
		leaf := layout.GetNodeBoundingBox(layout.LeafNode(quad))
		leaf.Min[geom.Y], leaf.Max[geom.Y] = 0, 1
		picture.Regions = append(picture.Regions, leaf)
	})
	describeCall := func(suffix string) {
		t.Call("Plan from A at %v to B at %v, with active = %v, at depth %d with leaves of %g m%s",
			m.oldBox, m.newBox, m.isActive, m.treeConfig.TreeDepth, m.treeConfig.ContainerLength, suffix)
	}
	describeCall(",")
	t.Show(picture)
	leave, stay, enter := answer(layout, m.oldBox, m.newBox, m.isActive)
	leave = aliascase.Track(t, "slice leave", leave)
	stay = aliascase.Track(t, "slice stay", stay)
	enter = aliascase.Track(t, "slice enter", enter)
	checkSlots := func(name string, actualSlots []given.Slot, expectedSlots string) {
		describeCall(":\n" + name)
		harness.EqualSlices(t, formatSlots(actualSlots), slices.Sorted(slices.Values(strings.Fields(expectedSlots))))
	}
	checkSlots("leave", leave, expected.removedSlots)
	checkSlots("stay", stay, expected.unchangedSlots)
	checkSlots("enter", enter, expected.addedSlots)
}
