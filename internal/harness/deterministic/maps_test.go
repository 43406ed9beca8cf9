package deterministic_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/harness/deterministic"
)

func TestAllOrderDependsOnlyOnKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.MapOf(rapid.Make[struct {
			Cell [2]int8
			Name string
		}](), rapid.Int()).Draw(t, "m")
		clone := maps.Collect(deterministic.All(m))
		assert.Equal(t, m, clone)
		assert.Equal(t, slices.Collect(deterministic.Keys(m)), slices.Collect(deterministic.Keys(clone)))
	})
}

func TestAllHandlesDeletedAndNaNKeys(t *testing.T) {
	m, visitCount := map[int]int{1: 0, 2: 0, 3: 0}, 0
	for range deterministic.All(m) {
		clear(m)
		visitCount++
	}
	assert.Equal(t, 1, visitCount)
	assert.Equal(t, []int{7}, slices.Collect(deterministic.Values(map[float64]int{math.NaN(): 7})))
}
