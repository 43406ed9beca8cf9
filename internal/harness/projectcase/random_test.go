package projectcase

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/geom"
)

func TestListCollidingIDsCollidesUnderUsualPackings(t *testing.T) {
	packings := map[string]func(low, high int64) int64{
		"decimal, smaller id first": func(low, high int64) int64 { return low*10000 + high },
		"decimal, larger id first":  func(low, high int64) int64 { return high*1000000 + low },
		"16 bits, smaller id first": func(low, high int64) int64 { return low<<16 | high },
		"24 bits, larger id first":  func(low, high int64) int64 { return high<<24 | low },
		"exclusive or":              func(low, high int64) int64 { return low ^ high },
	}
	ids := ListCollidingIDs(math.MaxInt32)
	for name, pack := range packings {
		keys := map[int64]bool{}
		for i, high := range ids {
			for _, low := range ids[:i] {
				keys[pack(int64(low), int64(high))] = true
			}
		}
		assert.Less(t, len(keys), len(ids)*(len(ids)-1)/2, name)
	}
}

func TestGenerateSequencePutsOnlyValidBoxes(t *testing.T) {
	shape := sequenceParameters{idCount: 3, structureCount: 2, editCounts: []int{5000}, hasExtremes: true}
	for _, call := range generateSequence(rand.New(rand.NewPCG(1, 0)), shape) {
		assert.True(t, geom.Overlap(call.Box, call.Box), "%v", call)
		assert.Equal(t, call.Box, clampBox(call.Box))
	}
}
