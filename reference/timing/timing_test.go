package timing

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

func newBruteForcePhase() (broad.Phase, error) { return brute.New(), nil }

func TestPlayTimesFrameZeroSeparately(t *testing.T) {
	const tests = 40 * 39 / 2
	s, p := scene.Generate(scene.Heap, 40, 3, 1), brute.New()
	var testCountsAfterBuild []int
	run, err := Play(p, s, func() { testCountsAfterBuild = append(testCountsAfterBuild, p.Work().Tests) })
	require.NoError(t, err)
	assert.Equal(t, []int{tests}, testCountsAfterBuild)
	assert.Equal(t, slices.Repeat([]trace.Work{{Tests: tests}}, 3), run.FrameWork)
	assert.Equal(t, brute.Pairs(s.Frames[3]), run.Pairs)
	require.Len(t, run.FrameTimes, 3)
	assert.Positive(t, min(run.First, slices.Min(run.FrameTimes)))
}

func TestPlayRejectsInvalidBoxInAnyFrame(t *testing.T) {
	for f := range 2 {
		s := scene.Generate(scene.Uniform, 5, 1, 1)
		s.Frames[f][3] = geom.Box(1, 0, 0, 0, 0, 0)
		_, err := Play(brute.New(), s, nil)
		assert.ErrorContains(t, err, "box 3", "frame %d", f)
	}
}

// The trials return synthetic costs, so the test does not depend on the clock.
func TestExtrapolateCostEstimatesGrowthRate(t *testing.T) {
	linear := func(n float64) trialResult { return trialResult{cost: n, isReliable: true} }
	quadratic := func(n float64) trialResult { return trialResult{cost: n * n, isReliable: true} }
	for name, c := range map[string]struct {
		runTrial        func(n float64) trialResult
		limit, expected float64
		largest         int
	}{
		"linear":                     {linear, 1e10, 64_000, 16_000},
		"quadratic":                  {quadratic, 1e10, 64_000 * 64_000, 16_000},
		"quadratic, over the limit":  {quadratic, 1e8, 64_000 * 64_000, 1000},
		"over the limit, unreliable": {func(n float64) trialResult { return trialResult{cost: n} }, 1, 64_000, 16_000},
		"noise counts as linear":     {func(n float64) trialResult { return trialResult{cost: n * n, isBelowNoiseFloor: true} }, 1e10, 4 * 16_000 * 16_000, 16_000},
	} {
		largest := 0
		actual, err := extrapolateCost(64_000, c.limit, func(n int) (trialResult, error) {
			largest = max(largest, n)
			return c.runTrial(float64(n)), nil
		})
		require.NoError(t, err, name)
		assert.InEpsilon(t, c.expected, actual, 0.01, name)
		assert.Equal(t, c.largest, largest, name)
	}
}

func TestForecastWorkIsQuadraticForBruteForce(t *testing.T) {
	actual, err := ForecastWork(newBruteForcePhase, scene.Uniform, 4000, 1e9)
	require.NoError(t, err)
	assert.InEpsilon(t, 4000*3999/2, actual, 0.01)
}

func TestForecastTimeAcceptsEmptyAndSmallScenes(t *testing.T) {
	for _, s := range []scene.Scene{scene.Still("", nil), scene.Still("", scene.Letters()), scene.Generate(scene.Level, 100, 9, 1)} {
		actual, err := ForecastTime(newBruteForcePhase, s, time.Second)
		require.NoError(t, err)
		assert.Positive(t, actual)
	}
}

func TestForecastPropagatesMakerError(t *testing.T) {
	failingMaker := func() (broad.Phase, error) { return nil, errors.ErrUnsupported }
	_, err := ForecastTime(failingMaker, scene.Still("", scene.Letters()), time.Second)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	_, err = ForecastWork(failingMaker, scene.Uniform, 100, 1)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
}
