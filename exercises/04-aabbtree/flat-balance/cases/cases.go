// Package cases defines the test cases of the exercise flat-balance.
package cases

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/treecase"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name           string
	child0, child1 geom.AABB
	expected       int32
}{
	{"solid boxes", geom.Box(0, 0, 0, 1, 1, 1), geom.Box(2, 2, 2, 6, 6, 6), 1},
	{"solid boxes", geom.Box(2, 2, 2, 6, 6, 6), geom.Box(0, 0, 0, 1, 1, 1), 0},
	{"solid boxes", geom.Box(0, 0, 0, 8, 8, 8), geom.Box(10, 0, 0, 19, 9, 9), -1},

	{"flat boxes, facing each way", geom.Box(0, 0, 0, 1, 0, 1), geom.Box(5, 0, 0, 9, 0, 4), 1},
	{"flat boxes, facing each way", geom.Box(0, 5, 0, 0, 9, 4), geom.Box(0, 0, 0, 0, 1, 1), 0},
	{"flat boxes, facing each way", geom.Box(0, 0, 0, 8, 8, 0), geom.Box(10, 0, 0, 19, 9, 0), -1},

	{"lines, along each axis", geom.Box(0, 0, 0, 1, 0, 0), geom.Box(5, 0, 0, 9, 0, 0), 1},
	{"lines, along each axis", geom.Box(0, 5, 0, 0, 9, 0), geom.Box(0, 0, 0, 0, 1, 0), 0},
	{"lines, along each axis", geom.Box(0, 0, 0, 0, 0, 8), geom.Box(0, 0, 10, 0, 0, 19), -1},

	{"tiny and huge boxes", geom.Box(0, 0, 0, 1e-4, 0, 1e-4), geom.Box(-4e-4, 0, -4e-4, 0, 0, 0), 1},
	{"tiny and huge boxes", geom.Box(-4e5, 0, -4e5, 0, 0, 0), geom.Box(0, 0, 0, 1e5, 0, 1e5), 0},
	{"tiny and huge boxes", geom.Box(0, 0, 0, 8e5, 0, 8e5), geom.Box(-9e5, 0, -9e5, 0, 0, 0), -1},
}

// shapeRows extend the cases with more shapes. [checkShape] scales and translates a box of each size.
var shapeRows = []struct {
	name  string
	sizes []geom.Vec3
}{
	{"solid boxes", []geom.Vec3{{1, 1, 1}, {5, 1, 2}}},
	{"flat boxes, facing each way", []geom.Vec3{{1, 0, 1}, {0, 2, 1}, {1, 3, 0}}},
	{"lines, along each axis", []geom.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
	{"tiny and huge boxes", []geom.Vec3{{1e-4, 0, 1e-4}, {1e-6, 1e-6, 1e-6}, {1e5, 0, 1e5}, {0, 1e-4, 0}, {0, 0, 1e5}, {1e5, 1e5, 1e5}}},
}

type ruleFunc = func(child0, child1 geom.AABB) int32

// Table returns the fixed cases, then the depth limit. Every case needs all three results.
func Table(rule ruleFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkRule(t, rule, row.child0, row.child1, row.expected) })
	}
	for _, row := range shapeRows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			for _, size := range row.sizes {
				checkShape(t, rule, size)
			}
		})
	}
	return append(cases, harness.Case{Name: "a sorted row of tiles makes a shallower tree", Run: func(t *harness.T) {
		checkShape(t, rule, geom.V(1, 0, 1))
		checkDepth(t, rule)
	}})
}

func checkRule(t *harness.T, rule ruleFunc, child0, child1 geom.AABB, expected int32) {
	t.Call("Rule(%v, %v)", child0, child1)
	t.Show(harness.Picture{Boxes: []geom.AABB{child0, child1}})
	harness.Equal(t, rule(child0, child1), expected)
}

// checkShape checks pairs of boxes that are multiples of size, near the origin and far from it.
func checkShape(t *harness.T, rule ruleFunc, size geom.Vec3) {
	// These ratios are slightly above 4 and slightly below 1.2, so that either limit is a
	// valid threshold despite rounding.
	const unbalancedScale, balancedScale = 4.01, 1.195
	distantOrigin := geom.V(-700, 900, 500).Scale(max(size[0], size[1], size[2]))
	for _, origin := range []geom.Vec3{{}, distantOrigin} {
		makeBox := func(offset, scale float32) geom.AABB {
			return geom.AABB{Max: size.Scale(scale)}.Translate(size.Scale(offset).Add(origin))
		}
		checkRule(t, rule, makeBox(0, 1), makeBox(2, unbalancedScale), 1)
		checkRule(t, rule, makeBox(0, unbalancedScale), makeBox(20, 1), 0)
		checkRule(t, rule, makeBox(0, 1), makeBox(20, balancedScale), -1)
		checkRule(t, rule, makeBox(-9, balancedScale), makeBox(0, 1), -1)
		checkRule(t, rule, makeBox(0, 1), makeBox(2, 1), -1)
	}
	checkRule(t, rule, geom.AABB{Max: size}, geom.AABB{Min: size.Scale(-4)}, 1) // a scale of 4 is exact in float32
}

// checkDepth inserts a sorted row of flat tiles into a tree that rule balances.
func checkDepth(t *harness.T, rule ruleFunc) {
	const tileCount, maxDepth = 600, 100
	tiles := make([]geom.AABB, tileCount)
	for i := range tiles {
		tiles[i] = geom.Box(2*float32(i), 0, 0, 2*float32(i)+1, 0, 1)
	}
	t.Call("inserting %d tiles in order under Rule", tileCount)
	t.Show(harness.Picture{Boxes: tiles[:12]})
	tree := treecase.Grown(tiles, func(child0, child1 geom.AABB) int32 {
		result := rule(child0, child1)
		if result < -1 || result > 1 {
			t.Failf("gave the result %d for %v and %v, expected −1, 0 or 1", result, child0, child1)
		}
		return result
	})
	if depth := tree.Stats().Depth; depth > maxDepth {
		t.Failf("gave a depth of %d, expected at most %d", depth, maxDepth)
	}
}
