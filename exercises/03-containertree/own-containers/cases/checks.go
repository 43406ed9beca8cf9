package cases

import (
	"cmp"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

func checkLeaves(t *harness.T, leaves leavesFunc, box, world geom.AABB, expectedFirst, expectedLast [2]int) {
	t.Call("Leaves(%v, %v)", box, world)
	t.Show(harness.Picture{Boxes: []geom.AABB{box}, Regions: []geom.AABB{world}})
	if first, last := leaves(box, world); first != expectedFirst || last != expectedLast {
		t.Failf("= %v, %v, expected %v, %v", first, last, expectedFirst, expectedLast)
	}
}

// checkRandomLeaves uses worlds whose leaves are one cell of a lattice wide, and two cells deep.
func checkRandomLeaves(t *harness.T, leaves leavesFunc) {
	rng := t.Rand()
	for _, lattice := range harness.Lattices() {
		for _, offset := range []float32{-8, 3, -100} { // the world's offset, in cells
			findLeaf := func(point geom.Vec3) (leaf [2]int) { // counts the borders at or below point
				for border := float32(1); border < 16; border++ {
					leaf[0] += int(geom.Bit(point[geom.X] >= (offset+border)*lattice.Edge))
					leaf[1] += int(geom.Bit(point[geom.Z] >= (offset+2*border)*lattice.Edge))
				}
				return leaf
			}
			for range 60 {
				integerBox := harness.SmallBox(rng, int(20*lattice.Edge)).Translate(geom.V((offset+8)*lattice.Edge, 0, (offset+16)*lattice.Edge))
				box, edge := lattice.Scaled(integerBox)
				world := geom.Box(offset*edge, 0, offset*edge, (offset+16)*edge, edge, (offset+32)*edge)
				checkLeaves(t, leaves, box, world, findLeaf(lattice.Nudged(integerBox).Min), findLeaf(lattice.Nudged(integerBox).Max))
			}
		}
	}
}

// checkTransformedLeaves repeats leavesRows in distant, tiny and huge worlds.
func checkTransformedLeaves(t *harness.T, leaves leavesFunc) {
	allowed := geom.Box(-1e30, -1e30, -1e30, 1e30, 1e30, 1e30)
	for _, transform := range append(harness.ExactPlaces(), harness.Place{Unit: 1 << 80}) {
		for _, row := range leavesRows {
			if box := transform.Box(row.box); allowed.Contains(box) {
				checkLeaves(t, leaves, box, transform.Box(exampleWorld), row.expectedFirst, row.expectedLast)
			}
		}
	}
}

func checkMend(t *harness.T, sortList sortFunc, items []project.Item, expectedIDs []int) {
	t.Call("Mend(%v)", projectcase.Items(items))
	t.Show(harness.Picture{})
	list := copyToList(items)
	originals := map[*project.Item]project.Item{}
	for _, item := range list {
		originals[item] = *item
	}
	sortList(list)
	var actualIDs []int
	for i, item := range list {
		if original, ok := originals[item]; !ok || original != *item {
			t.Failf("changed or replaced the item at index %d: move the pointers, and leave the items as they are", i)
		}
		actualIDs = append(actualIDs, item.ID)
	}
	t.Call("the order of the ids after Mend(%v)", projectcase.Items(items))
	harness.EqualSlices(t, actualIDs, expectedIDs)
}

// checkSweep runs sweep on the sorted items. isExpected takes two indices into items.
func checkSweep(t *harness.T, sweep sweepFunc, items []project.Item, isExpected func(i, j int) bool) {
	t.Call("Sweep(%v)", projectcase.Items(items))
	projectcase.Tests(t, harness.Picture{}, items, func(test func(a, b int)) { sweep(copyToList(items), test) }, isExpected, "which meet in x")
}

// listMilestones returns the direct calls of the three milestones on one frame. The call of Leaves
// groups the items into the lists that the later calls use.
func listMilestones(leaves leavesFunc, sortList sortFunc, sweep sweepFunc, world geom.AABB, items []project.Item) []projectcase.Milestone {
	lists := map[[2]int][]project.Item{}
	callLeaves := func(func(a, b int)) {
		for _, item := range items {
			first, last := leaves(item.Box, world)
			if first != last {
				first = [2]int{-1, -1} // the list of boxes that straddle a leaf border
			}
			lists[first] = append(lists[first], item)
		}
	}
	sortSortedLists := func(func(a, b int)) { // as in a structure whose Put keeps the order
		for _, list := range lists {
			sortList(copyToList(sortByStart(list)))
		}
	}
	sortUnsortedLists := func(func(a, b int)) {
		for _, list := range lists {
			sortList(copyToList(list))
		}
	}
	callSweep := func(test func(a, b int)) {
		for _, list := range lists {
			sweep(copyToList(sortByStart(list)), test)
		}
	}
	const advice = "In Pairs, sort each list with Mend, and pass it and test to Sweep."
	return []projectcase.Milestone{
		{Name: "Leaves", Advice: "Choose the list of each box with Leaves.", Calls: []projectcase.Search{callLeaves}},
		{Name: "Mend", Advice: advice, Calls: []projectcase.Search{sortSortedLists, sortUnsortedLists}},
		{Name: "Sweep", Advice: advice, Calls: []projectcase.Search{callSweep}},
	}
}

// forEachRandomList runs check on random boxes at every scale, on very long boxes, on
// boxes with colliding ids, and on mutually overlapping boxes. It shrinks a failing
// list.
func forEachRandomList(t *harness.T, check func([]project.Item)) {
	rng := t.Rand()
	for _, transform := range harness.AllPlaces() {
		harness.Shrink(t, projectcase.Scattered(rng, transform.Boxes(harness.SmallBoxes(rng, 30, 9))), check)
	}
	harness.Shrink(t, projectcase.Scattered(rng, boxcase.StretchBoxes(rng, harness.SmallBoxes(rng, 80, 2))), check)
	harness.Shrink(t, projectcase.GenerateCollidingItems(rng), check)
	harness.Shorten(t, projectcase.Scattered(rng, harness.Pile(rng)), check)
}

// generateLongRow returns a long sorted list in which each box overlaps only its neighbours.
func generateLongRow(t *harness.T) []project.Item {
	var boxes []geom.AABB
	for i := range longListLength {
		x := float32(i-longListLength/2) * 0.7
		boxes = append(boxes, geom.Box(x, 0, 0, x+1, 1, 1))
	}
	return projectcase.Scattered(t.Rand(), boxes)
}

func convertIntervals(intervals [][2]float32) (items []project.Item) {
	for id, interval := range intervals {
		items = append(items, project.Item{ID: id, Box: geom.Box(interval[0], 0, 0, interval[1], 1, 1)})
	}
	return items
}

// sortByStart returns a copy of items, stably sorted by Min in x.
func sortByStart(items []project.Item) []project.Item {
	return slices.SortedStableFunc(slices.Values(items), func(a, b project.Item) int { return cmp.Compare(a.Box.Min[geom.X], b.Box.Min[geom.X]) })
}

func listSortedIDs(items []project.Item) (ids []int) {
	for _, item := range sortByStart(items) {
		ids = append(ids, item.ID)
	}
	return ids
}

// copyToList returns pointers to copies of items.
func copyToList(items []project.Item) (list []*project.Item) {
	for _, item := range items {
		list = append(list, &item)
	}
	return list
}
