package racefig

import (
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// pairDroppingPhase omits the pairs of box 0.
type pairDroppingPhase struct{ broad.Phase }

func (c pairDroppingPhase) Pairs(dst []geom.Pair) []geom.Pair {
	for _, p := range c.Phase.Pairs(nil) {
		if p.A != 0 {
			dst = append(dst, p)
		}
	}
	return dst
}

func TestTrackEnterPanicsOnIncorrectPairs(t *testing.T) {
	for _, n := range []int{50, 12_000} { // the oracle checks every box of the first scene, and a sample of the second
		track := Make(scene.Heap, n, 1)
		assert.Equal(t, n > 10_000, track.sampleStride > 1)
		assert.NotPanics(t, func() { track.Enter("right", fast.New(1)) })
		assert.Panics(t, func() { track.Enter("wrong", pairDroppingPhase{fast.New(1)}) })
	}
}

func TestTrackRunExcludesFrameZero(t *testing.T) {
	track := Make(Shuffled, 40, 3)
	result := track.Run("brute")
	assert.Len(t, result.FrameTimes, 3)
	assert.Equal(t, trace.Work{Tests: 40 * 39 / 2}, result.Work())
	assert.Len(t, brute.Pairs(track.Frames[3]), result.Pairs)
}

func TestBoardRunReplacesResultWithSameName(t *testing.T) {
	board := NewBoard(Make(scene.Uniform, 50, 1))
	board.Run("brute", "one cell", "brute")
	require.Len(t, board.Results, 2)
	assert.Contains(t, board.Counts().String(), "24.5")
}

func TestOneByOneHidesMove(t *testing.T) {
	assert.Implements(t, (*broad.Mover)(nil), fast.New(1))
	assert.NotImplements(t, (*broad.Mover)(nil), OneByOne(fast.New(1)))
}

func TestClimbSkipsSizesAboveWorkLimit(t *testing.T) {
	l := Climb(scene.Uniform, []int{100, 1000, 1100}, "brute", "aabbtree")
	assert.Equal(t, 499.5, l.evaluateMetric(1, 0, computeWorkPerBox))
	assert.True(t, math.IsNaN(l.evaluateMetric(2, 0, computeWorkPerBox)))
	assert.Positive(t, l.evaluateMetric(2, 1, computeWorkPerBox))
}

func TestGrowthMapIsQuadraticForBruteForce(t *testing.T) {
	kinds := []scene.Kind{scene.Uniform}
	assert.Contains(t, Tour(kinds, 400, "brute").GrowthMap(Tour(kinds, 100, "brute")).String(), "from 2 to 2")
}

func TestHeapMeterIgnoresEarlierGarbage(t *testing.T) {
	track := Make(scene.Uniform, 2000, 1)
	Make(scene.Uniform, 12_000, 1).Run("fast")
	meter := newHeapMeter()
	assert.Greater(t, meter.measureStructure("fast", track.Scene)/2000, 60.0, "a table, and a second copy of each box")
	assert.InDelta(t, 45, meter.measureStructure("brute", track.Scene)/2000, 10, "36 bytes a box, plus spare capacity")
	runtime.KeepAlive(track)
}

func TestDriftPerturbsEveryBoxWithinLimit(t *testing.T) {
	s := Drift(scene.Still("letters", scene.Letters()), 2)
	require.Len(t, s.Frames, 3)
	assert.Equal(t, scene.Letters(), s.Frames[0])
	assert.Len(t, s.Moved(2), 6)
	assert.InDelta(t, 1, s.Frames[1][0].Min[geom.X], 4.0/20)
}

func TestDriftPreservesTouchingPairs(t *testing.T) {
	var tiles []geom.AABB
	for i := range 30 * 30 {
		x, z := float32(i%30), float32(i/30)
		tiles = append(tiles, geom.Box(x, 0, z, x+1, 0, z+1))
	}
	s := Drift(scene.Still("floor", tiles), 3)
	for _, frame := range s.Frames {
		assert.Len(t, brute.Pairs(frame), 3422)
	}
	assert.Contains(t, NewBoard(NewTrack(s)).Run("grid").HTML(), "3,422 pairs")
}

func TestNewTrackAndDriftRejectInvalidScenes(t *testing.T) {
	assert.PanicsWithError(t, "racefig.Drift: the scene has 0 frames: check the error from scenefile.Read",
		func() { Drift(scene.Scene{}, 2) })
	assert.PanicsWithError(t, `racefig.NewTrack: scene "letters" must have >= 2 frames, got 1: add frames with racefig.Drift`,
		func() { NewTrack(scene.Still("letters", scene.Letters())) })
	assert.PanicsWithError(t, `racefig.NewTrack: scene "void" must have >= 1 box, got 0`, func() { NewTrack(Drift(scene.Still("void", nil), 2)) })
}
