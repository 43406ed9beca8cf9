package cases

import (
	"slices"

	"example.com/broadphase/exercises/02-sectors/own-sectors/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/sectors"
)

func checkReach(t *harness.T, reach reachFunc, box geom.AABB, planes geom.Vec3, expected []int) {
	t.Call("Reach(%v, %v), sorted,", box, planes)
	t.Show(buildPicture(projectcase.Numbered(box), planes))
	harness.EqualSlices(t, slices.Sorted(slices.Values(aliascase.Track(t, "sectors", reach(box, planes)))), expected)
}

func checkLink(t *harness.T, link linkFunc, items []project.Item, planes geom.Vec3, expected sectorLists) {
	t.Call("Link(%vwith the planes at %v)", projectcase.Items(items), planes)
	t.Show(buildPicture(items, planes))
	heads := link(slices.Clone(items), planes)
	var allNodes []*given.Node
	for k, nodes := range expected {
		firstByID := map[int]int{}
		var actualIDs, expectedIDs []int
		for _, node := range nodes {
			firstByID[node.ID] = node.First
			expectedIDs = append(expectedIDs, node.ID)
		}
		for node := heads[k]; node != nil; node = node.Next {
			allNodes = append(allNodes, node)
			if actualIDs = append(actualIDs, node.ID); len(actualIDs) > 8*len(items) {
				t.Failf("made a list %d that does not end: it starts with the ids %v", k, actualIDs)
			}
			if first, ok := firstByID[node.ID]; ok && node.First != first {
				t.Failf("made a node with the id %d in list %d: First is %d, expected %d", node.ID, k, node.First, first)
			}
		}
		slices.Sort(actualIDs)
		slices.Sort(expectedIDs)
		if !slices.Equal(actualIDs, expectedIDs) {
			t.Failf("has the ids %v in list %d, expected %v in any order", actualIDs, k, expectedIDs)
		}
	}
	aliascase.TrackFunc(t, "nodes", func() (idsAndFirsts [][2]int) {
		for _, node := range allNodes {
			idsAndFirsts = append(idsAndFirsts, [2]int{node.ID, node.First})
		}
		return idsAndFirsts
	})
}

// checkWalk passes lists in random order. isExpected takes two indices into items.
func checkWalk(t *harness.T, walk walkFunc, items []project.Item, planes geom.Vec3, lists sectorLists, isExpected func(i, j int) bool) {
	rng := t.Rand()
	for k, nodes := range lists {
		lists[k] = harness.Shuffled(rng, nodes)
	}
	t.Call("Walk(the lists of %vwith the planes at %v)", projectcase.Items(items), planes)
	projectcase.Tests(t, buildPicture(items, planes), items, func(test func(a, b int)) { walk(linkNodes(lists), test) }, isExpected, "which share a list")
}

// forEachRandomScene runs check on random boxes at every scale, on very long ones, on boxes with
// colliding ids, and on a pile. It shrinks a failing scene.
func forEachRandomScene(t *harness.T, check func(items []project.Item, planes geom.Vec3)) {
	rng := t.Rand()
	for _, transform := range harness.AllPlaces() {
		planes := transform.Point(harness.SmallBox(rng, 2).Min)
		items := projectcase.Scattered(rng, transform.Boxes(harness.SmallBoxes(rng, 40, 4)))
		harness.Shrink(t, items, func(items []project.Item) { check(items, planes) })
	}
	longBoxes := boxcase.StretchBoxes(rng, harness.SmallBoxes(rng, 80, 3))
	harness.Shrink(t, projectcase.Scattered(rng, longBoxes), func(items []project.Item) { check(items, geom.Vec3{}) })
	harness.Shrink(t, projectcase.GenerateCollidingItems(rng), func(items []project.Item) { check(items, geom.Vec3{}) })
	harness.Shorten(t, projectcase.Scattered(rng, harness.Pile(rng)), func(items []project.Item) { check(items, geom.V(-50, 50, 50)) })
}

// listCornerSectors returns the distinct sectors of the eight corners of box, in ascending order.
func listCornerSectors(box geom.AABB, planes geom.Vec3) (cornerSectors []int) {
	ends := [2]geom.Vec3{box.Min, box.Max}
	for corner := range 8 {
		cornerSectors = append(cornerSectors, sectors.Sector(geom.V(ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]), planes))
	}
	slices.Sort(cornerSectors)
	return slices.Compact(cornerSectors)
}

func computeLists(items []project.Item, planes geom.Vec3) (lists sectorLists) {
	for _, item := range items {
		for _, k := range listCornerSectors(item.Box, planes) {
			lists[k] = append(lists[k], given.Node{ID: item.ID, First: sectors.Sector(item.Box.Min, planes)})
		}
	}
	return lists
}

// computeSectorMasks returns a bit mask for each item, in which bit k is set if the item overlaps sector k.
func computeSectorMasks(items []project.Item, planes geom.Vec3) []int {
	masks := make([]int, len(items))
	for i, item := range items {
		for _, k := range listCornerSectors(item.Box, planes) {
			masks[i] |= 1 << k
		}
	}
	return masks
}

// linkNodes returns the heads of linked copies of lists.
func linkNodes(lists sectorLists) (heads [8]*given.Node) {
	for k, nodes := range lists {
		for _, node := range nodes {
			node.Next = heads[k]
			heads[k] = &node
		}
	}
	return heads
}

func buildPicture(items []project.Item, planes geom.Vec3) harness.Picture {
	boxes := projectcase.BoxesOf(items)
	view := geom.Bounds(boxes).Union(geom.AABB{Min: planes, Max: planes})
	return harness.Picture{Boxes: boxes, Regions: harness.Planes(planes, view)}
}
