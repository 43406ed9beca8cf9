package cases

import (
	"cmp"
	"math/bits"
	"slices"

	"example.com/broadphase/exercises/05-grid/own-grid/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

func checkFill(t *harness.T, fill fillFunc, items []project.Item, edge float32, expected []given.Entry) {
	t.Call("Fill(%vwith the edge %v)", projectcase.Items(items), edge)
	t.Show(buildPicture(items, expected, edge))
	actual, counts := aliascase.Track(t, "entries", fill(slices.Clone(items), edge)), map[given.Entry]int{}
	for _, entry := range actual {
		counts[entry]++
	}
	for _, entry := range expected {
		if counts[entry] == 0 {
			t.Failf("= %+v\nwhich lacks %+v", harness.Brief(actual), entry)
		}
		counts[entry]--
	}
	if i := slices.IndexFunc(actual, func(entry given.Entry) bool { return counts[entry] > 0 }); i >= 0 {
		t.Failf("has the entry %+v, which is wrong or repeated", actual[i])
	}
}

func checkSort(t *harness.T, sort sortFunc, keys, expected []int) {
	n := len(keys)
	k := bits.Len(uint(max(n, 1) - 1))
	maxCalls := k * (k + 1) / 2 << k / 2
	wires, callCount := slices.Clone(keys), 0
	t.Call("Sort(%d, order) on the keys %v", n, keys)
	sort(n, func(low, high int) {
		if low == high || min(low, high) < 0 || max(low, high) >= n {
			t.Failf("called order(%d, %d), which are not two of its wires", low, high)
		}
		if callCount++; callCount > maxCalls {
			t.Failf("called order more than %d times", maxCalls)
		}
		wires[low], wires[high] = min(wires[low], wires[high]), max(wires[low], wires[high])
	})
	harness.EqualSlices(t, wires, expected)
}

func checkRandomKeys(t *harness.T, sort sortFunc, keyCounts ...int) {
	rng := t.Rand()
	for _, n := range keyCounts {
		for range 1 + 200/(n+1) {
			keys := rng.Perm(n)
			checkSort(t, sort, keys, slices.Sorted(slices.Values(keys)))
		}
	}
}

// checkBinaryKeys tests every sequence of n zeros and ones. By the zero-one principle, a network that sorts those sorts all keys.
func checkBinaryKeys(t *harness.T, sort sortFunc, n int) {
	for mask := range 1 << n {
		keys := make([]int, n)
		for wire := range keys {
			keys[wire] = mask >> wire & 1
		}
		checkSort(t, sort, keys, slices.Sorted(slices.Values(keys)))
	}
}

// checkScan runs scan on the sorted entries of items. isExpected takes two indices into items.
func checkScan(t *harness.T, scan scanFunc, items []project.Item, edge float32, entries []given.Entry, isExpected func(i, j int) bool) {
	t.Call("Scan(the sorted entries of %vwith the edge %v)", projectcase.Items(items), edge)
	projectcase.Tests(t, buildPicture(items, entries, edge), items, func(test func(a, b int)) { scan(slices.Clone(entries), test) }, isExpected, "which share a cell")
}

// listMilestones returns the direct calls of Fill and Scan on one frame. Scan receives
// the entries of Fill. Sort is excluded, because the statement allows any sorting
// algorithm.
func listMilestones(fill fillFunc, scan scanFunc, items []project.Item) []projectcase.Milestone {
	var longestSide float64
	for _, item := range items {
		longestSide = max(longestSide, item.Box.Extent(geom.X), item.Box.Extent(geom.Y), item.Box.Extent(geom.Z))
	}
	var entries []given.Entry
	callFill := func(func(a, b int)) { entries = slices.Clone(fill(items, cmp.Or(float32(1.5*longestSide), 1))) }
	callScan := func(test func(a, b int)) {
		slices.SortFunc(entries, given.Compare)
		scan(slices.Clone(entries), test)
	}
	const advice = "In Pairs, make the entries with Fill, sort them, and pass them and test to Scan."
	return []projectcase.Milestone{
		{Name: "Fill", Advice: advice, Calls: []projectcase.Search{callFill}},
		{Name: "Scan", Advice: advice, Calls: []projectcase.Search{callScan}},
	}
}

// A latticeScene is an input whose cells do not depend on rounding, with its expected entries.
type latticeScene struct {
	items      []project.Item
	cellSize   float32
	cellRanges []geom.AABB // for each item, the indices of its first and last cell
	entries    []given.Entry
}

// newLatticeScene scales integerItems, whose coordinates are integers, into lattice.
func newLatticeScene(integerItems []project.Item, lattice harness.Lattice) (s latticeScene) {
	_, s.cellSize = lattice.Scaled(geom.AABB{})
	for _, item := range integerItems {
		cells := computeCellRange(item.Box, lattice)
		item.Box, _ = lattice.Scaled(item.Box)
		s.items = append(s.items, item)
		s.cellRanges = append(s.cellRanges, cells)
		first := cell{int(cells.Min[0]), int(cells.Min[1]), int(cells.Min[2])}
		width, height, depth := int(cells.Extent(0))+1, int(cells.Extent(1))+1, int(cells.Extent(2))+1
		for i := range width * height * depth {
			entryCell := cell{first[0] + i%width, first[1] + i/width%height, first[2] + i/width/height}
			s.entries = append(s.entries, given.Entry{ID: item.ID, Cell: entryCell, First: first})
		}
	}
	return s
}

// scale returns s with every length multiplied by unit, which must be a power of two.
func (s latticeScene) scale(unit float64) latticeScene {
	transform := harness.Place{Unit: unit}
	s.cellSize = transform.Length(s.cellSize)
	s.items = slices.Clone(s.items)
	for i, item := range s.items {
		s.items[i].Box = transform.Box(item.Box)
	}
	return s
}

// computeCellRange returns the indices of the first and last cell of integerBox, as a box.
func computeCellRange(integerBox geom.AABB, lattice harness.Lattice) (cells geom.AABB) {
	findIndex := func(coordinate float32) float32 {
		index := float32(int(coordinate / lattice.Edge))
		return index - float32(geom.Bit(index*lattice.Edge > coordinate))
	}
	box := lattice.Nudged(integerBox)
	for axis := range 3 {
		cells.Min[axis] = findIndex(box.Min[axis])
		cells.Max[axis] = findIndex(box.Max[axis])
	}
	return cells
}

func checkLetteredScene(t *harness.T, check func(*harness.T, latticeScene)) {
	harness.Shrink(t, projectcase.Numbered(scene.Letters()...), func(items []project.Item) { check(t, newLatticeScene(items, harness.Lattices()[0])) })
}

// forEachRandomScene runs check on random boxes in every lattice and at extreme scales,
// on long rods, on cells with colliding keys, on boxes with colliding ids, and on
// mutually overlapping boxes. It shrinks a failing scene.
func forEachRandomScene(t *harness.T, check func(*harness.T, latticeScene)) {
	rng := t.Rand()
	bindLattice := func(lattice harness.Lattice) func([]project.Item) {
		return func(items []project.Item) { check(t, newLatticeScene(items, lattice)) }
	}
	for _, lattice := range harness.Lattices() {
		for _, shift := range []geom.Vec3{{}, geom.V(-7000, 3000, 5000)} {
			boxes := append(harness.SmallBoxes(rng, 30, 6), geom.Box(-9, -9, -9, 9, 9, 9))
			for i, box := range boxes {
				boxes[i] = box.Translate(shift)
			}
			harness.Shrink(t, projectcase.Scattered(rng, boxes), bindLattice(lattice))
		}
	}
	for _, unit := range []float64{1.0 / (1 << 80), 1 << 80} {
		s := newLatticeScene(projectcase.Scattered(rng, harness.SmallBoxes(rng, 12, 4)), harness.Lattices()[0])
		check(t, s.scale(unit))
	}
	rods := projectcase.Numbered(geom.Box(-600, 1, 1, 600, 1, 1), geom.Box(1, -600, 1, 1, 600, 1), geom.Box(1, 1, -600, 1, 1, 600), geom.Box(-9, 1, 1, 590, 1, 1))
	harness.Shrink(t, rods, bindLattice(harness.Lattices()[0]))
	for _, boxes := range boxcase.ListCollidingCellScenes() {
		lattice := harness.Lattices()[0]
		bindLattice(lattice)(projectcase.Numbered(harness.Place{Unit: float64(lattice.Edge)}.Boxes(boxes[:4])...))
	}
	harness.Shrink(t, projectcase.GenerateCollidingItems(rng), bindLattice(harness.Lattices()[3]))
	harness.Shorten(t, projectcase.Scattered(rng, harness.Pile(rng)), bindLattice(harness.Lattices()[3]))
}

// buildPicture returns the boxes of items over the cells of the first 40 entries.
func buildPicture(items []project.Item, entries []given.Entry, edge float32) harness.Picture {
	picture := harness.Picture{Boxes: projectcase.BoxesOf(items)}
	for _, entry := range entries[:min(len(entries), 40)] {
		corner := geom.V(float32(entry.Cell[0]), float32(entry.Cell[1]), float32(entry.Cell[2])).Scale(edge)
		picture.Regions = append(picture.Regions, geom.AABB{Min: corner, Max: corner.Add(geom.V(edge, edge, edge))})
	}
	return picture
}
