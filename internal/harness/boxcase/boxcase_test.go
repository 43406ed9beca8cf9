package boxcase

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

func TestStretchBoxesMovesFacesOutwards(t *testing.T) {
	rng := harness.NewT(1).Rand()
	boxes := harness.SmallBoxes(rng, 100, 3)
	stretched := StretchBoxes(rng, boxes)
	for i, box := range boxes {
		assert.True(t, stretched[i].Contains(box), "%v does not contain %v", stretched[i], box)
	}
	assert.Equal(t, geom.Box(-1e30, -1e30, -1e30, 1e30, 1e30, 1e30), geom.Bounds(stretched))
}

func TestGenerateFlatScenesProducesZeroVolume(t *testing.T) {
	scenes := GenerateFlatScenes(harness.NewT(1).Rand(), 10, 5)
	assert.Len(t, scenes, 6)
	for _, boxes := range scenes {
		assert.Zero(t, geom.Bounds(boxes).Volume())
	}
}

func TestListCollidingCellScenesProducesEqualKeys(t *testing.T) {
	for name, packCell := range map[string]func(x, y, z int64) int64{
		"21 bits per axis":    func(x, y, z int64) int64 { return x%(1<<21)<<42 | y%(1<<21)<<21 | z%(1<<21) },
		"16 bits with carry":  func(x, y, z int64) int64 { return x<<32 + y<<16 + z },
		"decimal, x is least": func(x, y, z int64) int64 { return (z*1000+y)*1000 + x },
	} {
		computeKey := func(p geom.Vec3) int64 { return packCell(int64(p[0]), int64(p[1]), int64(p[2])) }
		assert.True(t, slices.ContainsFunc(ListCollidingCellScenes(), func(boxes []geom.AABB) bool {
			return boxes[0] != boxes[1] && computeKey(boxes[0].Min) == computeKey(boxes[1].Min)
		}), name)
	}
}
