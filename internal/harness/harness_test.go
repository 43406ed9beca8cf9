package harness

import (
	"math"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

func TestRunInProcessFormatsFailureMessages(t *testing.T) {
	for expected, run := range map[string]func(*T){
		"F(1) = 2, expected 3":           func(t *T) { Equal(t, 2, 3) },
		"F(1) = [1 2], expected [1]":     func(t *T) { EqualSlices(t, []int{1, 2}, []int{1}) },
		"F(1) panicked: no":              func(*T) { panic("no") },
		"F(1) stopped without returning": func(*T) { runtime.Goexit() },
		"F(1) = [(0,1) (0,1)], expected [(0,1)] in any order\nextra or repeated: [(0,1)]": func(t *T) {
			SamePairs(t, []geom.Pair{{B: 1}, {B: 1}}, []geom.Pair{{B: 1}})
		},
		"F(1) cannot be recovered": func(t *T) {
			defer func() { _ = recover() }()
			t.Failf("cannot be recovered")
		},
	} {
		failure := RunInProcess(Case{Run: func(t *T) { t.Call("F(%d)", 1); run(t) }}, NewT(1))
		require.NotNil(t, failure, expected)
		assert.Equal(t, expected, failure.Message)
	}
}

func TestShrinkFindsMinimalFailingInput(t *testing.T) {
	items := NewT(1).Rand().Perm(200)
	runShrink := func(bad ...int) *Failure {
		return RunInProcess(Case{Run: func(t *T) {
			Shrink(t, items, func(items []int) {
				if slices.Contains(items, bad[0]) && slices.Contains(items, bad[1]) {
					t.Failf("%v", slices.Sorted(slices.Values(items)))
				}
			})
		}}, NewT(1))
	}
	assert.Equal(t, "[17 140]", runShrink(17, 140).Message)
	assert.Nil(t, runShrink(17, 200))
}

func TestShortenFindsShortestFailingPrefix(t *testing.T) {
	for _, limit := range []int{1, 2, 33, Crowd} {
		failure := RunInProcess(Case{Run: func(t *T) {
			Shorten(t, make([]int, Crowd), func(items []int) {
				if len(items) >= limit {
					t.Failf("%d", len(items))
				}
			})
		}}, NewT(1))
		assert.Equal(t, strconv.Itoa(limit), failure.Message)
	}
}

func TestEqualSlicesAbbreviatesLongSlices(t *testing.T) {
	actual := make([]int, 100)
	expected := slices.Clone(actual)
	expected[50] = 7
	failure := RunInProcess(Case{Run: func(t *T) { t.Call("F(%d)", actual); EqualSlices(t, actual, expected) }}, NewT(1))
	const ends = "[0 0 0 0 0 0 … 88 more … 0 0 0 0 0 0]"
	assert.Equal(t, "F("+ends+") = "+ends+", expected "+ends+"\nfrom index 50 it has [0 0 0 0], expected [7 0 0 0]", failure.Message)
}

func TestPlacePointPreservesOrderAndExactness(t *testing.T) {
	for _, p := range AllPlaces() {
		for coordinate := float32(-500); coordinate < 500; coordinate++ {
			point, next := p.Point(geom.V(coordinate, coordinate, coordinate)), p.Point(geom.V(coordinate+1, coordinate+1, coordinate+1))
			for axis := range 3 {
				require.Less(t, point[axis], next[axis], p)
				if p.Exact {
					require.Zero(t, float64(geom.AABB{Min: point, Max: next}.Centre()[axis])-((float64(coordinate)+0.5)*p.Unit+p.Origin[axis]), p)
				}
			}
		}
	}
}

func TestLatticeScaleBoxPreservesCellIndex(t *testing.T) {
	for _, l := range Lattices() {
		for coordinate := float32(-8000); coordinate < 8000; coordinate++ {
			integerBox := geom.Box(coordinate, 0, 0, coordinate+1, 0, 0)
			box, cellSize := l.Scaled(integerBox)
			for _, v := range [][2]float32{{box.Min[0], l.Nudged(integerBox).Min[0]}, {box.Centre()[0], l.Nudged(integerBox).Centre()[0]}} {
				expected := math.Floor(float64(v[1]) / float64(l.Edge))
				for _, actual := range []float64{float64(v[0] / cellSize), float64(v[0] * (1 / cellSize)), float64(v[0]) / float64(cellSize)} {
					if math.Floor(actual) != expected {
						t.Fatalf("%v takes %v to cell %v, expected %v", l, coordinate, actual, expected)
					}
				}
			}
		}
	}
}

func TestPileOverlapsFullyAndIDsAreUnique(t *testing.T) {
	rng := NewT(1).Rand()
	assert.Len(t, brute.Pairs(Pile(rng)), Crowd*(Crowd-1)/2)
	ids := IDs(rng, 3000)
	assert.False(t, slices.IsSorted(ids))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(ids))), 3000)
}
