package racefig

import (
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// stubCompiler replaces CompileAnswer with a fake in which "own-right" succeeds, "own-shaky" fails on
// the tower scene, and any other ID is a stub. openCount counts the answers not yet cleaned up.
func stubCompiler(t *testing.T) (openCount *int) {
	before, openCount := CompileAnswer, new(int)
	t.Cleanup(func() { CompileAnswer = before })
	CompileAnswer = func(id string) (timing.Player, func(), error) {
		if id != "own-correct" && id != "own-failing" {
			return nil, nil, ErrNotStarted
		}
		*openCount++
		return func(s scene.Scene) (timing.Run, error) {
			if id == "own-failing" && s.Name == "tower" {
				return timing.Run{}, errors.New("simulated failure")
			}
			return timing.Play(project.Func(brute.Pairs), s, nil)
		}, func() { *openCount-- }, nil
	}
	return openCount
}

func TestLeagueFiguresListExcludedAnswers(t *testing.T) {
	openCount := stubCompiler(t)
	l := Tour([]scene.Kind{scene.Uniform, scene.Tower, scene.Level}, 50, "own-a", "fast", "own-correct", "own-failing", "own-b")
	require.Equal(t, []string{"fast", "own-correct", "own-failing"}, l.Names)
	for row := range l.Tracks {
		assert.Positive(t, l.evaluateMetric(row, 1, computeMedianTime))
		assert.True(t, math.IsNaN(l.evaluateMetric(row, 2, computeMedianTime)))
	}
	for _, f := range []figures.Figure{l.TimeBars(), l.WorkBars(), l.TimeMap(), l.WorkMap(), l.TimeChart(), l.WorkChart(), l.MemoryChart()} {
		assert.Contains(t, f.SVG(), "Not started yet, and so not in this race: own-a, own-b. No time for own-failing: simulated failure")
	}
	assert.Zero(t, *openCount)
}

func TestFiguresRenderWhenAllAnswersAreStubs(t *testing.T) {
	stubCompiler(t)
	l := Tour([]scene.Kind{scene.Uniform}, 50, Answers()...)
	for _, f := range []figures.Figure{l.TimeBars(), l.TimeMap(), l.TimeChart(), NewBoard(l.Tracks[0]).Run("own-grid")} {
		assert.Contains(t, f.SVG(), "Not started yet")
	}
}

func TestBoardRunRemovesResultOfFailedAnswer(t *testing.T) {
	stubCompiler(t)
	board := NewBoard(Make(scene.Uniform, 50, 1))
	board.Run("fast", "own-correct")
	require.Len(t, board.Results, 2)
	CompileAnswer = func(string) (timing.Player, func(), error) { return nil, nil, errors.New("it does not compile") }
	assert.Contains(t, board.Run("own-correct").SVG(), "No time for own-correct: it does not compile")
	assert.Len(t, board.Results, 1)
}

func TestTrackRunAcceptsRegisteredRunner(t *testing.T) {
	name := figures.Runner("my-pairs", brute.Pairs)
	assert.Len(t, Make(scene.Uniform, 50, 2).Run(name).FrameTimes, 2)
	assert.Contains(t, Triangles(scene.Letters(), name).SVG(), "my-pairs")
}
