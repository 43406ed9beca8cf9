package projectcase

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// Numbered returns an item for each of boxes, with the box's index as its id.
func Numbered(boxes ...geom.AABB) []project.Item {
	items := make([]project.Item, len(boxes))
	for id, box := range boxes {
		items[id] = project.Item{ID: id, Box: box}
	}
	return items
}

// Scattered returns an item for each of boxes, with large unique ids in random order.
func Scattered(rng *rand.Rand, boxes []geom.AABB) []project.Item {
	items := Numbered(boxes...)
	for i, id := range harness.IDs(rng, len(boxes)) {
		items[i].ID = id
	}
	return items
}

// BoxesOf returns the items' boxes.
func BoxesOf(items []project.Item) (boxes []geom.AABB) {
	for _, item := range items {
		boxes = append(boxes, item.Box)
	}
	return boxes
}

// Items formats items for [harness.T.Call], one to a line.
type Items []project.Item

func (items Items) String() string {
	return harness.FormatBoxList(len(items), func(i int) string { return fmt.Sprintf("id %d: %v", items[i].ID, items[i].Box) })
}

// Pairs is a literal list of pairs of ids, each with the smaller id first.
type Pairs [][2]int

// Contains reports whether p contains the pair of a and b, where a < b.
func (p Pairs) Contains(a, b int) bool { return slices.Contains(p, [2]int{a, b}) }

// A Search enumerates candidate pairs, and calls test with the ids of each.
type Search = func(test func(a, b int))

// Tests asserts that search tests each pair of item indices i < j for which isExpected is true exactly
// once, and no other pair. clause describes those pairs in the message: "which share a cell".
func Tests(t *harness.T, picture harness.Picture, items []project.Item, search Search, isExpected func(i, j int) bool, clause string) {
	picture.Boxes = BoxesOf(items)
	t.Show(picture)
	var actual, expected []geom.Pair
	runSearchByIndex(t, items, search, func(i, j int) { actual = append(actual, geom.MakePair(i, j)) })
	for j := range items {
		for i := range j {
			if isExpected(i, j) {
				expected = append(expected, geom.Pair{A: i, B: j})
			}
		}
	}
	requireSamePairs(t, picture, items, actual, expected, clause)
}

// Finds asserts that search tests each index pair in expected exactly once. search may also test pairs
// that do not overlap.
func Finds(t *harness.T, picture harness.Picture, items []project.Item, search Search, expected []geom.Pair) {
	t.Show(picture)
	hits := collectOverlaps(t, items, search, func() {})
	requireSamePairs(t, picture, items, hits, expected, "which overlap")
}

// runSearchByIndex runs search, and maps the ids that it reports to indices into items.
func runSearchByIndex(t *harness.T, items []project.Item, search Search, test func(i, j int)) {
	indexByID := map[int]int{}
	for i, item := range items {
		if item.ID != i {
			indexByID[item.ID] = i
		}
	}
	findIndex := func(id int) int {
		if 0 <= id && id < len(items) && items[id].ID == id { // fast path for the large scenes, where map lookups would dominate
			return id
		}
		i, ok := indexByID[id]
		if !ok {
			t.Failf("tested the id %d, and no box has that id now", id)
		}
		return i
	}
	callCount, hasReturned := 0, false
	search(func(a, b int) {
		if hasReturned {
			t.Failf("called the test function of an earlier call: use the one that this call was given")
		}
		if callCount++; callCount > 100*len(items)*len(items)+1000 {
			t.Failf("has called test %d times for %d boxes, and goes on: is there an endless loop?", callCount, len(items))
		}
		if a == b {
			t.Failf("tested the box with id %d against itself", a)
		}
		test(findIndex(a), findIndex(b))
	})
	hasReturned = true
}

// collectOverlaps returns the overlapping index pairs among those that search tests. It calls onTest
// for each test.
func collectOverlaps(t *harness.T, items []project.Item, search Search, onTest func()) (hits []geom.Pair) {
	runSearchByIndex(t, items, search, func(i, j int) {
		onTest()
		if geom.Meets(&items[i].Box, &items[j].Box) {
			hits = append(hits, geom.MakePair(i, j))
		}
	})
	return hits
}

// requireSamePairs fails the case if the index pairs in actual and expected differ, and reports one
// differing pair by its ids.
func requireSamePairs(t *harness.T, picture harness.Picture, items []project.Item, actual, expected []geom.Pair, clause string) {
	missing, extra := geom.DiffPairs(actual, expected)
	if len(missing)+len(extra) == 0 {
		return
	}
	if picture.Boxes != nil {
		picture.Found, _ = geom.DiffPairs(missing, expected)
		picture.Missing, picture.Extra = missing, extra
	}
	t.Show(picture)
	getItems := func(p geom.Pair) Items { return Items{items[p.A], items[p.B]} }
	if len(missing) > 0 {
		t.Failf("never tested these two, %s:%vpairs lost: %d of %d", clause, getItems(missing[0]), len(missing), len(expected))
	}
	if _, unexpected := geom.DiffPairs(extra[:1], expected); len(unexpected) > 0 {
		t.Failf("tested these two, but should test only those %s:%v", clause, getItems(extra[0]))
	}
	t.Failf("tested these two more than once:%v", getItems(extra[0]))
}
