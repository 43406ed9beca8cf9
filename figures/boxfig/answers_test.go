package boxfig

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func TestWatchDescribesEachOverlapTest(t *testing.T) {
	for expected, testedPairs := range map[string][][2]int{
		"no test yet":               nil,
		"A against C: apart":        {{0, 2}},
		"A box always meets itself": {{1, 1}},
		"has been tested before":    {{0, 1}, {1, 0}},
	} {
		player := Watch(scene.Letters(), func(_ int, overlap func(i, j int) bool) []geom.Pair {
			for _, p := range testedPairs {
				overlap(p[0], p[1])
			}
			return nil
		})
		assert.Equal(t, len(testedPairs)+1, player.Len(), expected)
		assert.Contains(t, player.HTML(), expected)
	}
}

func TestWatchChecksTheReturnedPairs(t *testing.T) {
	for expected, pairs := range map[string][]geom.Pair{
		`It returns [AB CD DE]."`:            {{A: 0, B: 1}, {A: 2, B: 3}, {A: 3, B: 4}},
		"It missed 2 pairs, such as CD.":     {{A: 0, B: 1}},
		"It has 1 pair too many, such as (0": {{A: 0, B: 6}},
	} {
		assert.Contains(t, Watch(scene.Letters(), func(int, func(i, j int) bool) []geom.Pair { return pairs }).HTML(), expected)
	}
}
