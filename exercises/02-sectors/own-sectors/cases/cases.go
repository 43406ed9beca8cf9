// Package cases defines the test cases of the project own-sectors. Those of milestone 4 are in
// internal/harness/projectcase/exact.go.
package cases

import (
	"slices"

	"example.com/broadphase/exercises/02-sectors/own-sectors/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// reachRows are the fixed cases of Reach. Rows with the same name form one case.
var reachRows = []struct {
	name     string
	box      geom.AABB
	planes   geom.Vec3
	expected []int // the expected elements, in any order
}{
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(1, 0, 1, 5, 2, 4), letterPlanes, []int{6, 7}},
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(4, 1, 3, 7, 3, 6), letterPlanes, []int{4, 6}},
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(2, 0, 8, 6, 2, 11), letterPlanes, []int{4, 5}},
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(6, 0, 9, 11, 1, 12), letterPlanes, []int{0, 1, 4, 5}},
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(10, 0, 5, 13, 2, 10), letterPlanes, []int{0, 1}},
	{"1. Reach: the lettered boxes reach their sectors", geom.Box(12, 4, 2, 15, 5, 6), letterPlanes, []int{0, 2}},
}

// linkRows are the fixed cases of Link. A box's id is its index.
var linkRows = []struct {
	name     string
	boxes    []geom.AABB
	planes   geom.Vec3
	expected sectorLists
}{
	{"2. Link: the lettered boxes are in their lists", scene.Letters(), letterPlanes, letterLists},
	{"2. Link: the lettered boxes are in their lists", nil, geom.V(0, 0, 0), sectorLists{}},
}

// walkRows are the fixed cases of Walk. The boxes and planes are only for the picture.
var walkRows = []struct {
	name     string
	boxes    []geom.AABB
	planes   geom.Vec3
	lists    sectorLists
	expected projectcase.Pairs
}{
	{
		name:  "3. Walk: lettered boxes that share a list are tested once",
		boxes: scene.Letters(), planes: letterPlanes, lists: letterLists,
		expected: projectcase.Pairs{{0, 1}, {1, 2}, {1, 3}, {2, 3}, {3, 4}, {3, 5}, {4, 5}},
	},
	{
		name:  "3. Walk: lettered boxes that share a list are tested once",
		lists: sectorLists{}, expected: projectcase.Pairs{},
	},
}

// The planes for the six lettered boxes, and the nodes of each sector, in any order.
var (
	letterPlanes = geom.V(8.5, 0.5, 4.5)
	letterLists  = sectorLists{
		0: {{ID: 3, First: 5}, {ID: 4, First: 1}, {ID: 5, First: 2}},
		1: {{ID: 3, First: 5}, {ID: 4, First: 1}},
		2: {{ID: 5, First: 2}},
		4: {{ID: 1, First: 6}, {ID: 2, First: 5}, {ID: 3, First: 5}},
		5: {{ID: 2, First: 5}, {ID: 3, First: 5}},
		6: {{ID: 0, First: 7}, {ID: 1, First: 6}},
		7: {{ID: 0, First: 7}},
	}
)

type (
	sectorLists = [8][]given.Node // the nodes of each sector, without their links

	reachFunc = func(geom.AABB, geom.Vec3) []int
	linkFunc  = func([]project.Item, geom.Vec3) [8]*given.Node
	walkFunc  = func([8]*given.Node, func(a, b int))
)

// Table returns the cases, milestone by milestone.
func Table(reach reachFunc, link linkFunc, walk walkFunc, newStructure project.Maker) []harness.Case {
	return slices.Concat(listReachCases(reach), listLinkCases(link), listWalkCases(walk),
		projectcase.Exact(4, newStructure), listBudgetCases(link, walk, newStructure))
}

func listReachCases(reach reachFunc) (cases []harness.Case) {
	for _, row := range reachRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkReach(t, reach, row.box, row.planes, row.expected) })
	}
	return append(cases, harness.Case{Name: "1. Reach: random boxes, anywhere, touch and cross the planes", Run: func(t *harness.T) {
		forEachRandomScene(t, func(items []project.Item, planes geom.Vec3) {
			for _, item := range items {
				checkReach(t, reach, item.Box, planes, listCornerSectors(item.Box, planes))
			}
		})
		// The product of two of these distances from a plane underflows to 0 in float32.
		checkReach(t, reach, geom.Box(-1e-30, 1, 1, 1e-30, 2, 2), geom.Vec3{}, []int{0, 4})
		checkReach(t, reach, geom.Box(1e-30, 1, 1, 2e-30, 2, 2), geom.Vec3{}, []int{0})
		checkReach(t, reach, geom.Box(-2e-30, 1, 1, -1e-30, 2, 2), geom.Vec3{}, []int{4})
	}})
}

func listLinkCases(link linkFunc) (cases []harness.Case) {
	for _, row := range linkRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkLink(t, link, projectcase.Numbered(row.boxes...), row.planes, row.expected)
		})
	}
	return append(cases, harness.Case{Name: "2. Link: random boxes and a crowd are in their lists", Run: func(t *harness.T) {
		forEachRandomScene(t, func(items []project.Item, planes geom.Vec3) {
			checkLink(t, link, items, planes, computeLists(items, planes))
		})
	}})
}

func listWalkCases(walk walkFunc) (cases []harness.Case) {
	for _, row := range walkRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkWalk(t, walk, projectcase.Numbered(row.boxes...), row.planes, row.lists, row.expected.Contains)
		})
	}
	return append(cases, harness.Case{Name: "3. Walk: so are random boxes, and a crowd", CPU: harness.CrowdCPU, Run: func(t *harness.T) {
		forEachRandomScene(t, func(items []project.Item, planes geom.Vec3) {
			lists, masks := computeLists(items, planes), computeSectorMasks(items, planes)
			checkWalk(t, walk, items, planes, lists, func(i, j int) bool { return masks[i]&masks[j] != 0 })
		})
	}})
}

func listBudgetCases(link linkFunc, walk walkFunc, newStructure project.Maker) (cases []harness.Case) {
	listMilestones := func(world geom.AABB, items []project.Item) []projectcase.Milestone {
		const advice = "In Pairs, make the lists with Link, and pass them and test to Walk."
		return []projectcase.Milestone{
			{Name: "Link", Advice: advice, Calls: []projectcase.Search{func(func(a, b int)) { link(slices.Clone(items), world.Centre()) }}},
			{Name: "Walk", Advice: advice, Calls: []projectcase.Search{func(test func(a, b int)) { walk(linkNodes(computeLists(items, world.Centre())), test) }}},
		}
	}
	for _, budget := range []projectcase.Budget{
		{Scene: "an even crowd", Kind: scene.Uniform},
		{Scene: "a crowd far from the origin", Kind: scene.Uniform, Shift: geom.V(-900, 700, 5000)},
		{Scene: "a crowd of mixed sizes", Kind: scene.Mixed},
		{Scene: "a crowd that is mostly at rest", Kind: scene.Sleepy, Shift: geom.V(-300, -300, -300)},
	} {
		budget.Boxes, budget.Tests, budget.Statements, budget.ListMilestones = 2000, 200, 950, listMilestones
		budget.ShrinksWorldSizedBox = len(cases)%2 == 1
		cases = append(cases, budget.Case(5, newStructure))
	}
	return cases
}
