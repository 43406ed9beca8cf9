package racefig

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// faultyFramePhase returns no pairs in one frame, and no results from any query.
type faultyFramePhase struct {
	broad.Phase
	framesUntilError int
}

func (w *faultyFramePhase) Pairs(dst []geom.Pair) []geom.Pair {
	if w.framesUntilError--; w.framesUntilError == -1 {
		return dst
	}
	return w.Phase.Pairs(dst)
}

func (w *faultyFramePhase) Query(_ geom.AABB, dst []int) ([]int, error) { return dst, nil }

func registerIncorrectRunner(wrongFrame int) string {
	return figures.Runner("mine", func() broad.Phase { return &faultyFramePhase{brute.New(), wrongFrame} })
}

func TestFiguresFlagOnlyIncorrectRunner(t *testing.T) {
	runLeague := func(name string) *League { return Tour([]scene.Kind{scene.Heap}, 40, "grid", name) }
	for name, test := range map[string]struct {
		wrongFrame int
		draw       func(name string) figures.Figure
	}{
		"Triangles": {0, func(name string) figures.Figure { return Triangles(scene.Letters(), "grid", name) }},
		"Queries":   {0, func(name string) figures.Figure { return Queries(scene.Heap, 60, "grid", name) }},
		"Board":     {1, func(name string) figures.Figure { return NewBoard(Make(scene.Heap, 40, 3)).Run("grid", name) }},
		"WorkBars":  {1, func(name string) figures.Figure { return runLeague(name).WorkBars() }},
		"WorkMap":   {3, func(name string) figures.Figure { return runLeague(name).WorkMap() }},
		"Climb":     {2, func(name string) figures.Figure { return Climb(scene.Heap, []int{20, 40}, "grid", name).WorkChart() }},
	} {
		assert.Regexp(t, "mine.* disagrees with the oracle.* It missed", test.draw(registerIncorrectRunner(test.wrongFrame)).SVG(), name)
		assert.NotContains(t, test.draw(figures.Runner("mine", func() broad.Phase { return brute.New() })).SVG(), "disagrees", name)
	}
}

func TestPerFrameFiguresRejectIncorrectMiddleFrame(t *testing.T) {
	assert.Panics(t, func() { Moods(registerIncorrectRunner(5)) })
	assert.Panics(t, func() { Make(scene.Heap, 40, 3).EachFrame(registerIncorrectRunner(2)) })
}

func TestTrianglesAndQueriesLabelUncountedWork(t *testing.T) {
	assert.NotContains(t, Triangles(scene.Letters(), registerIncorrectRunner(0)).SVG(), "mine: work")
	name := figures.Runner("mine", brute.Pairs)
	assert.Contains(t, Triangles(scene.Letters(), name).SVG(), "mine: work not counted")
	assert.Contains(t, Queries(scene.Heap, 60, "grid", name).String(), "no query of its own")
}
