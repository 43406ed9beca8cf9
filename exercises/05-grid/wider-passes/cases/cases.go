// Package cases defines the test cases of the exercise wider-passes.
package cases

import (
	"slices"
	"sync/atomic"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case. The input is every cell from first
// to last, inclusive, on each axis.
var rows = []struct {
	name         string
	first, last  [3]int
	span         int
	maxPassCount int
}{
	{"with a span of 1, all cells go at once", [3]int{0, 0, 0}, [3]int{2, 0, 1}, 1, 1},
	{"with a span of 1, all cells go at once", [3]int{0, 0, 0}, [3]int{5, 0, 5}, 1, 1},
	{"with a span of 2, a row of cells is searched safely", [3]int{0, 0, 0}, [3]int{11, 0, 0}, 2, 8},
	{"cells that meet only at a corner are kept apart too", [3]int{0, 0, 0}, [3]int{2, 1, 2}, 2, 8},
	{"with a span of 3, a floor of cells is searched safely", [3]int{0, 0, 0}, [3]int{5, 0, 4}, 3, 27},
	{"cells on both sides of the origin are searched safely", [3]int{-2, -2, -2}, [3]int{1, 0, 1}, 3, 27},
	{"cells on both sides of the origin are searched safely", [3]int{0, 0, -1}, [3]int{0, 1, 10}, 12, 1728},
}

// Table returns the fixed cases, then the random case.
func Table(runPasses func(cells [][3]int, span int, search func(cell [3]int))) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkPasses(t, runPasses, listCells(row.first, row.last), row.span, row.maxPassCount)
		})
	}
	return append(cases, harness.Case{Name: "scattered cells are searched safely", Run: func(t *harness.T) {
		rng := t.Rand()
		checkPasses(t, runPasses, harness.Shuffled(rng, listCube(-3, 2))[:32], 2, 8)
		checkPasses(t, runPasses, harness.Shuffled(rng, listCells([3]int{-3, -3, -3}, [3]int{3, 3, -1}))[:40], 5, 125)
		checkPasses(t, runPasses, nil, 2, 8)
		// These coordinates overflow a byte, or an offset that makes coordinates positive.
		for _, start := range []int{-257, 254, -1_000_001} {
			checkPasses(t, runPasses, harness.Shuffled(rng, append(listCube(start, start+2), listCube(0, 2)...)), 3, 27)
		}
	}})
}

// checkPasses asserts that runPasses searches each of cells once, in at most maxPassCount passes, and
// that simultaneous searches are at least span apart.
func checkPasses(t *harness.T, runPasses func([][3]int, int, func([3]int)), cells [][3]int, span, maxPassCount int) {
	t.Call("RunPasses(%d cells such as %v, %d, search)", len(cells), cells[:min(len(cells), 3)], span)
	var regions []geom.AABB
	for _, cell := range cells {
		corner := geom.V(float32(cell[0]), float32(cell[1]), float32(cell[2]))
		regions = append(regions, geom.AABB{Min: corner, Max: corner.Add(geom.V(1, 1, 1))})
	}
	t.Show(harness.Picture{Regions: regions})
	searchCounts := make([]atomic.Int32, len(cells))
	passCount := harness.Lockstep(t, func(hold func(int)) {
		runPasses(slices.Clone(cells), span, func(cell [3]int) {
			i := slices.Index(cells, cell)
			if i < 0 {
				t.Failf("searched %v, which is not in cells", cell)
			}
			hold(i)
			searchCounts[i].Add(1)
		})
	}, func(blocked []int) {
		for k, j := range blocked {
			for _, i := range blocked[:k] {
				if computeDistance(cells[i], cells[j]) < span {
					t.Show(harness.Picture{Regions: regions, Boxes: []geom.AABB{regions[i], regions[j]}})
					t.Failf("searched %v and %v at the same time, and they can share an object", cells[i], cells[j])
				}
			}
		}
	})
	for i := range searchCounts {
		if count := searchCounts[i].Load(); count != 1 {
			t.Failf("searched %v %d times, expected once", cells[i], count)
		}
	}
	if passCount > maxPassCount {
		t.Failf("made %d passes, one after another, expected at most %d (cells are in one pass only if all are searched at once)", passCount, maxPassCount)
	}
}

// listCells returns the cells from first to last, inclusive, on each axis.
func listCells(first, last [3]int) (cells [][3]int) {
	for z := first[2]; z <= last[2]; z++ {
		for y := first[1]; y <= last[1]; y++ {
			for x := first[0]; x <= last[0]; x++ {
				cells = append(cells, [3]int{x, y, z})
			}
		}
	}
	return cells
}

// listCube returns the cells whose three coordinates are from low to high, inclusive.
func listCube(low, high int) [][3]int {
	return listCells([3]int{low, low, low}, [3]int{high, high, high})
}

// computeDistance returns the Chebyshev distance of a and b: their largest difference on any axis.
func computeDistance(a, b [3]int) (distance int) {
	for axis := range a {
		distance = max(distance, a[axis]-b[axis], b[axis]-a[axis])
	}
	return distance
}
