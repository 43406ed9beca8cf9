package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

func TestGenerateAwkwardKindsHaveExpectedDensity(t *testing.T) {
	const n = 2000
	pairsPerBox := map[scene.Kind]float64{
		scene.Heap: 6, scene.Tower: 4, scene.Islands: 0.45, scene.Rods: 1.6, scene.Giants: 1, scene.Mesh: 6,
	}
	for _, kind := range scene.AwkwardKinds() {
		s := scene.Generate(kind, n, 2, 1)
		assert.Equal(t, s, scene.Generate(kind, n, 2, 1), kind)
		assert.NotEqual(t, s.Frames[0], scene.Boxes(kind, n, 2), kind)
		assert.InEpsilon(t, pairsPerBox[kind], float64(len(brute.Pairs(s.Frames[2])))/n, 0.4, kind)
		assert.InEpsilon(t, n, len(s.Moved(2)), 0.01, kind)
		for boxCount := range 20 {
			small := scene.Generate(kind, boxCount, 1, 1)
			require.Equal(t, boxCount, small.Len(), kind)
			_, err := small.Play(brute.New(), 1)
			require.NoError(t, err, kind)
		}
	}
}
