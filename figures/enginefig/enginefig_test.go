package enginefig

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/racefig"
	"example.com/broadphase/figures/treefig"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestInsertAndCreepCaptionsMatchEvents(t *testing.T) {
	letters := Insert(scene.Letters(), 4, false).HTML()
	assert.Contains(t, letters, "E beside CD? A parent of 226, and 56 of growth above it: the price is 282.")
	assert.Contains(t, letters, "E goes beside CD, for 282.")
	assert.Contains(t, letters, "F goes beside AB")
	assert.NotContains(t, letters, "A rotation")
	assert.Contains(t, Insert(treefig.Row(8, 0), 5, true).HTML(), "A rotation: the node over CDEFG now holds ABCD.")
	creep := Creep(1, geom.V(0.3, 0, 0)).HTML()
	assert.Contains(t, creep, "Frame 3. Every box is inside its fat box.")
	assert.Contains(t, creep, "Frame 4. Filed afresh: A.")
}

func TestMarginsReinsertsOnlyBeyondMargin(t *testing.T) {
	for margin, expected := range map[float64][]figures.Counter{
		0.5:  {figures.Count("times filed afresh", 1), figures.Count("candidates", 3)},
		1.25: {figures.Count("times filed afresh", 0), figures.Count("candidates", 5)},
	} {
		live := Margins()
		live.Next(figures.Input{}, nil)
		live.Next(figures.Input{Events: []figures.Event{{Kind: figures.SetEvent, ID: "margin", Value: margin}}}, nil)
		drag := []figures.Event{{Kind: figures.GrabEvent, ID: "boxes A"}, {Kind: figures.DragEvent, X: -22}}
		frame := live.Next(figures.Input{Events: drag}, nil)
		assert.Empty(t, frame.Error)
		assert.Equal(t, expected, frame.Counters, "margin %v", margin)
	}
}

func TestHitsIsProportionalToSurfaceArea(t *testing.T) {
	const lines, sphere = 100_000, 4 * 3.1416 * sphereRadius * sphereRadius
	for _, size := range []geom.Vec3{{4, 4, 4}, {9, 0, 9}} {
		box := geom.AABB{Max: size}
		assert.InEpsilon(t, lines*engines.Area(box)/sphere, Hits(box, lines), 0.03, "%v", size)
	}
}

// Each case asserts a ranking by operation count that notebook 15 states.
func TestRaceRankingsMatchNotebook(t *testing.T) {
	for _, c := range []struct {
		kind              scene.Kind
		cheaper, costlier Runner
	}{
		{scene.Uniform, Course("aabbtree"), Fat(0.2)},
		{scene.Heap, Fat(0.2), Course("aabbtree")},
		{scene.Heap, Course("aabbtree"), Hash(1.5)},
		{scene.Rods, Hash(1.5), Morton(21)},
		{racefig.Shuffled, Morton(21), Fat(0.2)},
		{scene.Islands, Morton(21), Morton(10)},
	} {
		r := Race(1000, []scene.Kind{c.kind}, c.cheaper, c.costlier)
		assert.Less(t, 1.5*r.workPerBox[0][0], r.workPerBox[0][1], "%v on %s", r.runnerNames, c.kind)
	}
}

func TestFiguresRenderEdgeCaseArguments(t *testing.T) {
	boxes := scene.Letters()
	for name, draw := range map[string]func() string{
		"identical boxes":   func() string { return Insert([]geom.AABB{boxes[0], boxes[0], boxes[0], boxes[0]}, 1, true).HTML() },
		"a row of 26 boxes": func() string { return Insert(treefig.Row(26, 1), 20, true).HTML() },
		"no margin":         func() string { return Creep(0, geom.V(-2, 1, 1)).HTML() },
		"one bucket":        func() string { return Buckets(boxes, 20, 1).SVG() },
		"small cells":       func() string { return Buckets(boxes, 1, 64).SVG() },
		"one bit":           func() string { return Curve(boxes, 1).SVG() },
		"five bits":         func() string { return Curve(boxes, 5).SVG() },
		"a negative cell":   func() string { return Code(engines.Cell{-1, 9, 0}).SVG() },
		"no filters":        func() string { return Filtering(boxes, make([]broad.Filter, 6)).SVG() },
		"one box":           func() string { return Trees(1).String() },
	} {
		assert.NotEmpty(t, draw(), name)
	}
}
