// Package cases defines the test cases of the exercise own-broad-phase.
package cases

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/internal/harness/boxcase"
	"example.com/broadphase/internal/harness/projectcase"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name     string
	boxes    []geom.AABB
	expected []geom.Pair // the expected elements, in any order
}{
	{"the six lettered boxes make three pairs", scene.Letters(), []geom.Pair{{A: 0, B: 1}, {A: 2, B: 3}, {A: 3, B: 4}}},
	{"no boxes, one box, equal boxes and points are handled", nil, nil},
	{"no boxes, one box, equal boxes and points are handled", []geom.AABB{cube}, nil},
	{"no boxes, one box, equal boxes and points are handled", []geom.AABB{cube, corner}, []geom.Pair{{A: 0, B: 1}}},
	{"no boxes, one box, equal boxes and points are handled", []geom.AABB{cube, cube, cube}, []geom.Pair{{A: 0, B: 1}, {A: 0, B: 2}, {A: 1, B: 2}}},
	{"no boxes, one box, equal boxes and points are handled", []geom.AABB{corner, origin, corner}, []geom.Pair{{A: 0, B: 2}}},
	{"no boxes, one box, equal boxes and points are handled", []geom.AABB{origin, origin}, []geom.Pair{{A: 0, B: 1}}},
	{ // The median box is a point.
		name:     "no boxes, one box, equal boxes and points are handled",
		boxes:    []geom.AABB{corner, geom.Box(6, 6, 6, 6, 6, 6), geom.Box(7, 7, 7, 7, 7, 7), geom.Box(-1, -1, -1, 0, 0, 0), geom.Box(-1, -1, -1, 0, 0, 0)},
		expected: []geom.Pair{{A: 3, B: 4}},
	},
	{ // All boxes are in one plane, so their bounds have no volume.
		name:     "no boxes, one box, equal boxes and points are handled",
		boxes:    []geom.AABB{geom.Box(0, 0, 0, 2, 0, 2), geom.Box(5, 0, 0, 6, 0, 1), geom.Box(-1, 0, -1, 0, 0, 0)},
		expected: []geom.Pair{{A: 0, B: 2}},
	},
}

var (
	cube   = geom.Box(0, 0, 0, 1, 1, 1)
	corner = geom.Box(1, 1, 1, 1, 1, 1)
	origin = geom.Box(0, 0, 0, 0, 0, 0)
)

// budgetRows are the cases that count statements.
var budgetRows = []struct {
	name             string
	statementsPerBox int
	kinds            []scene.Kind
}{
	{"a game level is right, within 500 statements a box", 500, []scene.Kind{scene.Level}},
	{"a tower is right, within 500", 500, []scene.Kind{scene.Tower}},
	{"a uniform crowd is right, within 250", 250, []scene.Kind{scene.Uniform}},
	{"islands, a heap and a mesh are right, within 350", 350, []scene.Kind{scene.Islands, scene.Heap, scene.Mesh}},
	{"mixed sizes are right, within 250", 250, []scene.Kind{scene.Mixed}},
	{"a few giants are right, within 250", 250, []scene.Kind{scene.Giants}},
	{"rods are right, within 400", 400, []scene.Kind{scene.Rods}},
	{"three scenes are right, within 80", 80, []scene.Kind{scene.Uniform, scene.Mixed, scene.Giants}},
}

type pairsFunc = func(boxes []geom.AABB) []geom.Pair

// Table returns four cases that check only the pairs, and then the budget cases.
func Table(answer pairsFunc) (cases []harness.Case) {
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkPairs(t, answer, row.boxes, row.expected) })
	}
	cases = append(cases,
		harness.Case{Name: "random boxes that touch or are flat agree with the oracle", CPU: harness.CrowdCPU, Run: func(t *harness.T) { checkDegenerateBoxes(t, answer) }},
		harness.Case{Name: "huge, tiny and distant boxes agree with the oracle", Run: func(t *harness.T) { checkExtremeBoxes(t, answer) }})
	for _, row := range budgetRows {
		// An answer within the statement budget runs for about a tenth of a second.
		cases = append(cases, harness.Case{Name: row.name, CPU: 4 * time.Second, Run: func(t *harness.T) { checkBudget(t, answer, row.statementsPerBox, row.kinds) }})
	}
	return cases
}

func checkPairs(t *harness.T, answer pairsFunc, boxes []geom.AABB, expected []geom.Pair) {
	t.Call("Pairs(%v)", harness.Boxes(boxes))
	t.Show(harness.Picture{Boxes: boxes})
	harness.SamePairs(t, aliascase.Track(t, "pairs", answer(slices.Clone(boxes))), expected)
}

// compareWithOracle compares the answer with brute force, and shrinks a failing scene.
func compareWithOracle(t *harness.T, answer pairsFunc, boxes []geom.AABB) {
	harness.Shrink(t, boxes, func(boxes []geom.AABB) { checkPairs(t, answer, boxes, brute.Pairs(boxes)) })
}

// checkDegenerateBoxes checks small boxes, mutually overlapping boxes, and scenes in
// which most or all boxes are flat on each set of axes. A cell size or a volume that is
// computed from such a scene is 0.
func checkDegenerateBoxes(t *harness.T, answer pairsFunc) {
	rng := t.Rand()
	compareWithOracle(t, answer, harness.SmallBoxes(rng, 200, 9))
	for flatAxes := 1; flatAxes < 8; flatAxes++ { // a bit for each axis
		mostlyFlat, coplanar := harness.SmallBoxes(rng, 40, 3), harness.SmallBoxes(rng, 40, 5)
		for i := range mostlyFlat {
			for axis := range 3 {
				if flatAxes>>axis&1 == 0 {
					continue
				}
				coplanar[i].Min[axis], coplanar[i].Max[axis] = 2, 2
				if i%4 != 3 {
					mostlyFlat[i].Max[axis] = mostlyFlat[i].Min[axis]
				}
			}
		}
		compareWithOracle(t, answer, mostlyFlat)
		compareWithOracle(t, answer, coplanar)
	}
	harness.Shorten(t, harness.Pile(rng), func(boxes []geom.AABB) { checkPairs(t, answer, boxes, brute.Pairs(boxes)) })
}

// checkExtremeBoxes checks small boxes at every scale, and among large flat, long thin,
// oversized and distant boxes.
func checkExtremeBoxes(t *harness.T, answer pairsFunc) {
	const limit = math.MaxFloat32
	distant := geom.Box(1e30, 0, -2e30, 2e30, 1, -1e30)
	compareWithOracle(t, answer, append(harness.SmallBoxes(t.Rand(), 40, 5),
		distant, distant, geom.Box(-1e6, 0, -1e6, 1e6, 0, 1e6), geom.Box(-limit, -limit, -limit, limit, limit, limit)))
	rng := t.Rand()
	for _, transform := range harness.AllPlaces() {
		compareWithOracle(t, answer, transform.Boxes(harness.SmallBoxes(rng, 40, 4)))
	}
	compareWithOracle(t, answer, boxcase.StretchBoxes(rng, harness.SmallBoxes(rng, 40, 4)))
	for _, boxes := range boxcase.ListCollidingCellScenes() {
		compareWithOracle(t, answer, boxes)
	}
	for sceneIndex := range 60 {
		boxes := harness.SmallBoxes(rng, 16, 4)
		for range []int{1, 2, 5, 20}[sceneIndex%4] {
			boxes = append(boxes, projectcase.GenerateExtremeBox(rng))
		}
		compareWithOracle(t, answer, harness.Shuffled(rng, boxes))
	}
}

// checkBudget runs scenes of increasing size. An answer whose cost grows too fast fails
// on a small scene, by its statement count and long before the CPU limit.
func checkBudget(t *harness.T, answer pairsFunc, statementsPerBox int, kinds []scene.Kind) {
	for _, kind := range kinds {
		compareWithOracle(t, answer, scene.Boxes(kind, 100, t.Seed()))
	}
	for _, boxCount := range []int{1000, 4000, 16000} {
		for _, kind := range kinds {
			boxes := scene.Generate(kind, boxCount, 0, t.Seed()).Frames[0]
			if boxCount > 10000 {
				overlapCollidingIndices(boxes)
			}
			t.Call("Pairs on %d boxes of the %s scene", boxCount, kind)
			t.Show(harness.Picture{})
			var actual []geom.Pair
			cost := t.Cost(func() { actual = answer(slices.Clone(boxes)) })
			compareWithFast(t, actual, boxes)
			harness.WithinBudget(t, cost, statementsPerBox, boxCount, "box")
		}
	}
}

// overlapCollidingIndices stores copies of one typical box at the indices whose packed pair keys
// collide.
func overlapCollidingIndices(boxes []geom.AABB) {
	sample := slices.SortedFunc(slices.Values(boxes[:99]), func(a, b geom.AABB) int { return cmp.Compare(a.Volume(), b.Volume()) })
	for _, index := range projectcase.ListCollidingIDs(len(boxes) - 1) {
		boxes[index] = sample[len(sample)/2]
	}
}

// compareWithFast compares actual with the pairs of package fast, because brute force would take too long.
func compareWithFast(t *harness.T, actual []geom.Pair, boxes []geom.AABB) {
	expected, err := scene.Still("", boxes).Play(fast.New(1), 0)
	if err != nil {
		panic(err)
	}
	switch missing, extra := geom.DiffPairs(actual, expected); {
	case len(missing) > 0:
		pair := missing[0]
		t.Show(harness.Picture{Boxes: []geom.AABB{boxes[pair.A], boxes[pair.B]}, Missing: []geom.Pair{{A: 0, B: 1}}})
		t.Failf("misses %d of the %d pairs, such as %v: %v and %v", len(missing), len(expected), pair, boxes[pair.A], boxes[pair.B])
	case len(extra) > 0:
		t.Failf("has %d pairs too many, such as %v: each is repeated, apart, or has its larger id first", len(extra), extra[0])
	}
}
