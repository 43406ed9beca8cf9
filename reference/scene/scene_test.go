package scene_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/scene"
)

func ExampleScene_Play() {
	pairs, err := scene.Still("letters", scene.Letters()).Play(brute.New(), 0)
	fmt.Println(scene.Spell(pairs), err)
	// Output: [AB CD DE] <nil>
}

func TestGenerateIsDeterministicWithExpectedDensity(t *testing.T) {
	const n = 2000
	for kind, expected := range map[scene.Kind]struct{ pairsPerBox, moving float64 }{
		scene.Uniform:   {0.45, 1},
		scene.Clustered: {5, 1},
		scene.Mixed:     {0.45, 1},
		scene.Level:     {0.45, 1},
		scene.Sleepy:    {0.45, 0.05},
	} {
		s := scene.Generate(kind, n, 2, 1)
		assert.Equal(t, s, scene.Generate(kind, n, 2, 1), kind)
		assert.NotEqual(t, s.Frames[0], scene.Boxes(kind, n, 2), kind)
		assert.InEpsilon(t, expected.pairsPerBox, float64(len(brute.Pairs(s.Frames[2])))/n, 0.4, kind)
		assert.InEpsilon(t, expected.moving, float64(len(s.Moved(2)))/n, 0.25, kind)
	}
	assert.Panics(t, func() { scene.Boxes("cloud", 1, 1) })
}
