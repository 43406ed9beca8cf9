package geom_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/geom"
)

func ExampleOverlap() {
	floor, crate := geom.Box(0, -1, 0, 9, 0, 9), geom.Box(2, 0, 2, 3, 1, 3)
	fmt.Println(geom.Overlap(floor, crate), floor.Intersection(crate))
	fmt.Println(geom.Overlap(floor, crate.Translate(geom.V(0, 0.001, 0))))
	// Output:
	// true x[2,3] y[0,0] z[2,3]
	// false
}

func ExampleDiffPairs() {
	actual := []geom.Pair{geom.MakePair(2, 1), geom.MakePair(1, 2)}
	fmt.Println(geom.DiffPairs(actual, []geom.Pair{{A: 1, B: 2}, {A: 0, B: 5}}))
	// Output: [(0,5)] [(1,2)]
}

func TestAABBOperationsSatisfyIdentities(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		a, b := conformance.AnyBox().Draw(t, "a"), conformance.AnyBox().Draw(t, "b")
		require.Equal(t, a.Intersection(b).Check() == nil, geom.Overlap(a, b), "boxes overlap when their intersection is a box")
		require.Equal(t, geom.Overlap(b, a), geom.Overlap(a, b))
		require.Equal(t, geom.Overlap(a, b), geom.Meets(&a, &b))
		union := geom.Bounds([]geom.AABB{a, b})
		require.True(t, union.Contains(a) && union.Contains(b))
		require.Equal(t, union == a, a.Contains(b))
	})
}

func TestCentreAndExtentDoNotOverflow(t *testing.T) {
	const maxFloat = math.MaxFloat32
	largest := geom.Box(-maxFloat, -maxFloat, maxFloat, maxFloat, maxFloat, maxFloat)
	require.NoError(t, largest.Check())
	assert.Equal(t, geom.V(0, 0, maxFloat), largest.Centre())
	assert.Equal(t, 2.0*maxFloat, largest.Extent(geom.X))
	assert.Zero(t, largest.Volume())
}
