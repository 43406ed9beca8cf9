package grid_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

func TestLE10_CollideDoesNotTunnel(t *testing.T) {
	part := grid.Motion{Box: geom.Box(0, 0, 0, 1, 1, 1), By: geom.V(8, 0, 0)}
	wall := grid.Motion{Box: geom.Box(3, -5, -5, 3.5, 5, 5)}
	assert.False(t, geom.Overlap(part.At(0), wall.Box) || geom.Overlap(part.At(1), wall.Box))
	first, hit := grid.Collide(part, wall)
	assert.True(t, hit)
	assert.InDelta(t, 0.25, first, 0)
}

// With integer coordinates and speeds that differ by at most 4, every contact
// begins at a multiple of 1/12. Scaled by 12, sampling is exact.
func TestCollideMatchesExactSampling(t *testing.T) {
	drawVector := func(t *rapid.T, from, to int) (v geom.Vec3) {
		for axis := range v {
			v[axis] = float32(rapid.IntRange(from, to).Draw(t, "coordinate"))
		}
		return v
	}
	motion := rapid.Custom(func(t *rapid.T) grid.Motion {
		corner := drawVector(t, -2, 2)
		return grid.Motion{Box: geom.AABB{Min: corner, Max: corner.Add(drawVector(t, 0, 3))}, By: drawVector(t, -2, 2)}
	})
	sampleScaledBox := func(m grid.Motion, step int) geom.AABB {
		return geom.AABB{Min: m.Box.Min.Scale(12), Max: m.Box.Max.Scale(12)}.Translate(m.By.Scale(float32(step)))
	}
	conformance.Check(t, func(t *rapid.T) {
		motions := rapid.SliceOfN(motion, 8, 8).Draw(t, "motions")
		for i, a := range motions {
			require.True(t, a.Bounds().Contains(a.At(1)) && a.Bounds().Contains(a.Box))
			for _, b := range motions[:i] {
				step := 0
				for step <= 12 && !geom.Overlap(sampleScaledBox(a, step), sampleScaledBox(b, step)) {
					step++
				}
				first, hit := grid.Collide(a, b)
				require.Equal(t, step <= 12, hit, "%v %v", a, b)
				if hit {
					require.InDelta(t, float64(step)/12, first, 1e-12)
				}
			}
		}
	})
}
