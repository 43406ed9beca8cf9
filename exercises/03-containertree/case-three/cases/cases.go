// Package cases defines the test cases of the exercise case-three.
package cases

import (
	"slices"

	"example.com/broadphase/exercises/03-containertree/case-three/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case. An entity's id is its index. The
// arguments of geom.Box are the minimum x, y and z, then the maximum x, y and z. Leaves are 16 m long.
var rows = []struct {
	name     string
	entities []given.Entity
	expected []geom.Pair // in any order; repeats are allowed
	maxTests int         // the maximum number of calls of overlap
}{
	{
		name: "a straddler meets a box in one leaf",
		entities: []given.Entity{
			{Box: geom.Box(15, 0, 1, 17, 1, 2), Active: true},
			{Box: geom.Box(13, 0, 1, 15.5, 1, 2), Active: true},
		},
		expected: []geom.Pair{{A: 0, B: 1}},
		maxTests: 1,
	},
	{
		name: "a straddler has a neighbour at each end",
		entities: []given.Entity{
			{Box: geom.Box(14, 0, 1, 18, 1, 3), Active: true},
			{Box: geom.Box(12, 0, 1, 14, 1, 2)},
			{Box: geom.Box(18, 0, 2, 20, 1, 4)},
		},
		expected: []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}},
		maxTests: 2,
	},
	{
		name: "a straddler on a corner meets a box in each leaf",
		entities: []given.Entity{
			{Box: geom.Box(14, 0, 14, 18, 1, 18), Active: true},
			{Box: geom.Box(12, 0, 12, 15, 1, 15)},
			{Box: geom.Box(17, 0, 12, 20, 1, 15), Active: true},
			{Box: geom.Box(12, 0, 17, 15, 1, 20), Active: true},
			{Box: geom.Box(17, 0, 17, 20, 1, 20)},
		},
		expected: []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 0, B: 3}, {A: 0, B: 4}},
		maxTests: 4,
	},
	{
		name: "a straddler lies beside a long row",
		entities: []given.Entity{
			{Box: geom.Box(15, 0, 1, 18, 1, 3), Active: true},
			{Box: geom.Box(17, 0, 1, 19, 1, 2), Active: true},
			{Box: geom.Box(21, 0, 1, 22, 1, 2)},
			{Box: geom.Box(24, 0, 1, 25, 1, 2)},
			{Box: geom.Box(27, 0, 1, 28, 1, 2)},
		},
		expected: []geom.Pair{{A: 0, B: 1}},
		maxTests: 1,
	},
	{
		name: "random scenes agree with the reference", // equal boxes are two entities
		entities: []given.Entity{
			{Box: geom.Box(15, 0, 1, 17, 1, 2), Active: true},
			{Box: geom.Box(15, 0, 1, 17, 1, 2)}, // has a copy in each of two leaves
		},
		expected: []geom.Pair{{A: 0, B: 1}},
		maxTests: 2,
	},
}

type caseThreeFunc = func([]given.Entity, func(geom.AABB) [][]given.Entity, func(a, b given.Entity) bool) []geom.Pair

// Table returns the fixed cases, and adds random inputs to the last case.
func Table(answer caseThreeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkCaseThree(t, answer, row.entities, row.expected, row.maxTests) })
	}
	return harness.AppendRow(cases, "random scenes agree with the reference", func(t *harness.T) {
		compareWithReference := func(entities []given.Entity) {
			tree := buildTree(entities)
			var expected containertree.PairSet
			tree.CaseThree(&expected)
			checkCaseThree(t, answer, entities, expected.Pairs(), tree.Work().Tests)
		}
		rng := t.Rand()
		corner := [3]float64{16, 0, 16}
		for _, transform := range []harness.Place{
			{Unit: 1, Origin: corner}, {Unit: 0.1, Origin: corner}, {Unit: 1.0 / (1 << 19), Origin: corner}, {Unit: 1, Origin: [3]float64{-5000, 0, 16}},
		} {
			entities := []given.Entity{{Box: geom.Box(15, 0, 1, 17, 1, 2), Active: true}, {Box: geom.Box(17, 0, 1, 18, 1, 2), Active: true}}
			for _, box := range transform.Boxes(harness.SmallBoxes(rng, 80, 7)) {
				entities = append(entities, given.Entity{Box: box, Active: rng.IntN(2) == 0})
			}
			harness.Shrink(t, entities, compareWithReference)
		}
		entities := slices.Repeat([]given.Entity{{Box: geom.Box(3, 0, 1, 4, 1, 2)}}, harness.Crowd+1)
		entities[0] = given.Entity{Box: geom.Box(1, 0, 1, 17, 1, 2), Active: true}
		harness.Shorten(t, entities, compareWithReference)
	})
}

// checkCaseThree checks the pairs, and the arguments and number of the calls of overlap.
func checkCaseThree(t *harness.T, answer caseThreeFunc, entities []given.Entity, expected []geom.Pair, maxTests int) {
	tree := buildTree(entities)
	describeCall(t, tree, entities)
	getLeaves := func(box geom.AABB) (leaves [][]given.Entity) {
		tree.EachQuad(tree.GetQuadNumbers(box), func(quad int) { leaves = append(leaves, listEntities(tree.Quad(quad))) })
		return leaves
	}
	isStraddler := func(e given.Entity) bool { return e.Active && !tree.GetQuadNumbers(e.Box).Single() }
	testCount := 0
	actual := answer(listEntities(tree.ActiveList()), getLeaves, func(a, b given.Entity) bool {
		testCount++
		if isStraddler(b) {
			a, b = b, a
		}
		if isStraddler(a) && b.Box.Min[geom.X] > a.Box.Max[geom.X] {
			t.Failf("tested %s, which starts at x = %g, against the straddler %s, which ends at x = %g: keep the early exit",
				scene.Letter(b.ID), b.Box.Min[geom.X], scene.Letter(a.ID), a.Box.Max[geom.X])
		}
		return geom.Overlap(a.Box, b.Box)
	})
	actual = aliascase.Track(t, "pairs", actual)
	harness.SamePairs(t, slices.Compact(geom.SortPairs(actual)), expected)
	if testCount > maxTests {
		t.Failf("called overlap %d times, expected at most %d", testCount, maxTests)
	}
}

// describeCall sets the message prefix and the picture: entities, and the leaves of tree around them.
func describeCall(t *harness.T, tree *containertree.ContainerTree, entities []given.Entity) {
	var picture harness.Picture
	var activeLetters []string
	for id, e := range entities {
		picture.Boxes = append(picture.Boxes, e.Box)
		if e.Active {
			activeLetters = append(activeLetters, scene.Letter(id))
		}
	}
	bounds := geom.Bounds(picture.Boxes)
	bounds = geom.AABB{Min: bounds.Min.Sub(geom.V(1, 0, 1)), Max: bounds.Max.Add(geom.V(1, 0, 1))}
	tree.EachQuad(tree.GetQuadNumbers(bounds), func(quad int) {
		picture.Regions = append(picture.Regions, tree.GetNodeBoundingBox(tree.LeafNode(quad)).Intersection(bounds))
	})
	t.Call("CaseThree, with %v active, on (%v)", activeLetters, harness.Boxes(picture.Boxes))
	t.Show(picture)
}

// buildTree inserts entities into a default tree, with their indices as ids.
func buildTree(entities []given.Entity) *containertree.ContainerTree {
	tree, err := containertree.NewContainerTree(containertree.DefaultConfig())
	for id := 0; id < len(entities) && err == nil; id++ {
		err = tree.InsertEntity(containertree.NewEntity(id, entities[id].Box, entities[id].Active))
	}
	if err != nil {
		panic(err)
	}
	return tree
}

// listEntities returns the entities of c, sorted by their start in x.
func listEntities(c *containertree.IntervalListContainer) (entities []given.Entity) {
	for _, interval := range c.Intervals(geom.X) {
		e := interval.Entity
		entities = append(entities, given.Entity{ID: e.ID(), Box: e.Box(), Active: e.Active()})
	}
	return entities
}
