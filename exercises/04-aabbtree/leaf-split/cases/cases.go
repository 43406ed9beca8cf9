// Package cases defines the test cases of the exercise leaf-split.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// In every row, full is [0 1 2 3] and newcomer is 4. treecase.Row returns a cube of size 2 at each x.
var rows = []struct {
	name                         string
	boxes                        []geom.AABB
	expectedUpper, expectedLower []int32 // the expected object indices, each list in any order
}{
	{
		name:          "the newcomer joins the side that it lies on",
		boxes:         treecase.Row(0, 3, 9, 12, 5),
		expectedUpper: []int32{2, 3}, expectedLower: []int32{0, 1, 4},
	},
	{ // A point at the origin is a valid box.
		name:          "the newcomer joins the side that it lies on",
		boxes:         []geom.AABB{geom.Box(0, 0, 0, 0, 0, 0), makeCube(8, 0, 0), makeCube(12, 0, 0), makeCube(16, 0, 0), makeCube(20, 0, 0)},
		expectedUpper: []int32{2, 3, 4}, expectedLower: []int32{0, 1},
	},
	{
		name:          "the newcomer can change the axis and the cut",
		boxes:         []geom.AABB{makeCube(0, 0, 0), makeCube(6, 0, 1), makeCube(3, 0, 4), makeCube(1, 0, 3), makeCube(3, 0, -9)},
		expectedUpper: []int32{0, 1, 2, 3}, expectedLower: []int32{4},
	},
	{
		name:          "the newcomer can change the axis and the cut",
		boxes:         []geom.AABB{makeCube(8, 0, 0), makeCube(12, 0, 0), makeCube(16, 0, 0), makeCube(20, 0, 0), geom.Box(0, 0, 0, 0, 0, 0)},
		expectedUpper: []int32{1, 2, 3}, expectedLower: []int32{0, 4},
	},
	{
		name:          "a centre on the cut is not above it",
		boxes:         treecase.Row(0, 6, 9, 12, 3),
		expectedUpper: []int32{2, 3}, expectedLower: []int32{0, 1, 4},
	},
	{
		name:          "a centre on the cut is not above it",
		boxes:         treecase.Row(0, 3, 9, 12, 6),
		expectedUpper: []int32{2, 3}, expectedLower: []int32{0, 1, 4},
	},
	{
		name:          "a tie prefers x to z",
		boxes:         []geom.AABB{makeCube(0, 0, 9), makeCube(2, 0, 7), makeCube(7, 0, 2), makeCube(9, 0, 0), makeCube(0, 0, 0)},
		expectedUpper: []int32{2, 3}, expectedLower: []int32{0, 1, 4},
	},
	{ // The tie-break also prefers y to z.
		name:          "a tie prefers x to z",
		boxes:         []geom.AABB{makeCube(0, 0, 9), makeCube(0, 2, 7), makeCube(0, 7, 2), makeCube(0, 9, 0), makeCube(0, 0, 0)},
		expectedUpper: []int32{2, 3}, expectedLower: []int32{0, 1, 4},
	},
	{
		name:          "five identical boxes leave neither side empty",
		boxes:         slices.Repeat([]geom.AABB{makeCube(1, 0, 1)}, 5),
		expectedUpper: []int32{4}, expectedLower: []int32{0, 1, 2, 3},
	},
	{ // No centre is above x = 10, so newcomer is assigned to upper despite having the lowest centre.
		name:          "five identical boxes leave neither side empty",
		boxes:         []geom.AABB{geom.Box(0, 0, 0, 20, 2, 2), makeCube(2, 0, 0), makeCube(4, 0, 0), makeCube(6, 0, 0), makeCube(0, 0, 0)},
		expectedUpper: []int32{4}, expectedLower: []int32{0, 1, 2, 3},
	},
}

// makeCube returns the cube of size 2 whose Min is (x, y, z).
func makeCube(x, y, z float32) geom.AABB { return geom.Box(x, y, z, x+2, y+2, z+2) }

type splitFunc = func(boxes []geom.AABB, full [4]int32, newcomer int32) (upper, lower []int32)

// Table returns the fixed cases, then the random case.
func Table(split splitFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkSplit(t, split, row.boxes, [4]int32{0, 1, 2, 3}, 4, row.expectedUpper, row.expectedLower)
		})
	}
	return append(cases, harness.Case{Name: "random leaves agree with the reference", Run: func(t *harness.T) {
		rng := t.Rand()
		for _, transform := range harness.Places() {
			for range 300 {
				boxes, indices := harness.SmallBoxes(rng, 6, 5), harness.Shuffled(rng, []int32{0, 1, 2, 3, 4, 5})[:5]
				selected := treecase.Pick(boxes, indices)
				if transform.Exact || !treecase.Cuts(selected) && !hasEqualExtents(geom.Bounds(selected)) {
					compareWithReference(t, split, transform.Boxes(boxes), [4]int32(indices), indices[4])
				}
			}
		}
		compareWithReference(t, split, harness.SmallBoxes(rng, harness.Crowd, 5), [4]int32{256, 0, 269, 1}, 257)
	}})
}

func checkSplit(t *harness.T, split splitFunc, boxes []geom.AABB, full [4]int32, newcomer int32, expectedUpper, expectedLower []int32) {
	bounds, axis := geom.Bounds(treecase.Pick(boxes, append(full[:], newcomer))), geom.X
	for candidate := range 3 {
		if bounds.Extent(candidate) > bounds.Extent(axis) {
			axis = candidate
		}
	}
	t.Call("Split(boxes, %v, %d) with the boxes (%v)", full, newcomer, harness.Boxes(boxes))
	t.Show(harness.Picture{Boxes: boxes, Regions: treecase.Halves(bounds, axis)})
	upper, lower := split(slices.Clone(boxes), full, newcomer)
	upper = aliascase.Track(t, "slice upper", upper)
	lower = aliascase.Track(t, "slice lower", lower)
	treecase.RequireSides(t, bounds, axis,
		treecase.Side{Name: "upper", Actual: upper, Expected: expectedUpper},
		treecase.Side{Name: "lower", Actual: lower, Expected: expectedLower})
}

func compareWithReference(t *harness.T, split splitFunc, boxes []geom.AABB, full [4]int32, newcomer int32) {
	block := aabbtree.Indices{Count: 4}
	copy(block.Index[:], full[:]) // compiles for any value of LeafSize
	upper, lower := aabbtree.SplitLeaf(boxes, block, newcomer)
	checkSplit(t, split, boxes, full, newcomer, upper.List(), lower.List())
}

// hasEqualExtents reports whether rounding could decide which axis of b is the longest.
func hasEqualExtents(b geom.AABB) bool {
	size := b.Max.Sub(b.Min)
	return size[0] == size[1] || size[1] == size[2] || size[2] == size[0]
}
