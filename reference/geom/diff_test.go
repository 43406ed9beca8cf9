package geom_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/geom"
)

// The lists are long enough for the fast path, which must not hide any difference.
func TestDiffPairsFindsOneReplacedPairInLongList(t *testing.T) {
	var expected []geom.Pair
	for i := range 100 {
		expected = append(expected, geom.Pair{A: i / 10, B: 10 + i%10})
	}
	missing, extra := geom.DiffPairs(append(slices.Clone(expected[1:]), expected[0]), expected)
	assert.Empty(t, missing)
	assert.Empty(t, extra)
	for _, replacement := range []geom.Pair{
		{A: 0, B: 11}, {A: 10, B: 0}, {A: 1, B: 10}, {A: 0, B: 20}, {A: 0, B: -1},
		{A: 1 << 32, B: 10}, {A: -1 << 32, B: 10}, {A: 0, B: 1<<32 + 10},
	} {
		changed := append(slices.Clone(expected[1:]), replacement)
		missing, extra = geom.DiffPairs(changed, expected)
		assert.Equal(t, [][]geom.Pair{expected[:1], {replacement}}, [][]geom.Pair{missing, extra})
		missing, extra = geom.DiffPairs(expected, changed)
		assert.Equal(t, [][]geom.Pair{{replacement}, expected[:1]}, [][]geom.Pair{missing, extra})
	}
	missing, _ = geom.DiffPairs(expected[1:], expected)
	assert.Equal(t, expected[:1], missing, "a shorter list")
}
