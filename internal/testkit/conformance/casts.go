package conformance

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
)

// AnyCast returns a generator of valid casts. Many casts are tangent to the faces and corners of the boxes of
// [AnyBox]; some casts have extreme speeds or origins.
func AnyCast() *rapid.Generator[broad.Cast] {
	simple := rapid.SampledFrom([]float32{0, 0, float32(math.Copysign(0, -1)), 1, -1, 0.5, -3})
	extreme := rapid.OneOf(simple, rapid.Float32Range(-2, 2), rapid.Float32Range(-math.MaxFloat32, math.MaxFloat32),
		rapid.SampledFrom([]float32{1e-44, -1e-39, 1e-30, -1e30, math.MaxFloat32}))
	directions := rapid.OneOf(rapid.SliceOfN(simple, 3, 3), rapid.SliceOfN(rapid.Float32Range(-2, 2), 3, 3), rapid.SliceOfN(extreme, 3, 3))
	reach := rapid.OneOf(rapid.Just(math.Inf(1)), rapid.SampledFrom([]float64{0, 0.5, 1, 4}), rapid.Float64Range(0, 1e60))
	return rapid.Custom(func(t *rapid.T) broad.Cast {
		c := broad.Sweep(AnyBox().Draw(t, "box"), geom.Vec3(directions.Draw(t, "direction")), reach.Draw(t, "reach"))
		if rapid.Bool().Draw(t, "ray") {
			c.Box.Max = c.Box.Min
		}
		c.Ignore = rapid.SampledFrom([]broad.Mask{0, 0, 0, 1, 2, 5}).Draw(t, "ignore")
		c.Skip = rapid.SliceOfN(rapid.IntRange(0, 40), 0, 3).Draw(t, "skip")
		return c
	})
}

// requireSameFirstHit compares the closest hit of c with the oracle's, if p is a
// [broad.Caster].
func requireSameFirstHit(t require.TestingT, p broad.Phase, oracle broad.Caster, c broad.Cast) {
	if caster, ok := p.(broad.Caster); ok {
		actual, err := caster.FirstHit(c)
		require.NoError(t, err)
		expected, err := oracle.FirstHit(c)
		require.NoError(t, err)
		require.Equal(t, expected, actual, "%+v", c)
	}
}

func testRejectsInvalidCasts(t *testing.T, p broad.Caster) {
	nan, alongX := float32(math.NaN()), geom.V(1, 0, 0)
	for _, c := range []struct {
		cast  broad.Cast
		cause error
	}{
		{broad.Ray(geom.V(0, nan, 0), alongX, 1), geom.ErrBadBox},
		{broad.Ray(alongX, geom.V(0, 0, nan), 1), geom.ErrBadBox},
		{broad.Sweep(geom.Box(1, 0, 0, 0, 0, 0), alongX, 1), geom.ErrBadBox},
		{broad.Ray(alongX, alongX, -1), broad.ErrBadReach},
		{broad.Ray(alongX, alongX, math.NaN()), broad.ErrBadReach},
	} {
		hit, err := p.FirstHit(c.cast)
		require.ErrorIs(t, err, c.cause)
		require.False(t, hit.Found())
	}
}
