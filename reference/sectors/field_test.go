package sectors_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

func newField(t require.TestingT, jitter float32, bodies ...sectors.Body) *sectors.Field {
	f, err := sectors.NewField(bodies, 1)
	require.NoError(t, err)
	require.NoError(t, f.Grid.SetGridVarianceAmount(jitter))
	return f
}

func newAsteroid(centre geom.Vec3, radius float32) sectors.Body {
	return sectors.Body{Position: centre, Radius: radius}
}

func TestTouchesDetectsSphereOverlap(t *testing.T) {
	for _, c := range []struct {
		name     string
		a, b     sectors.Body
		expected bool
	}{
		{"at one point", newAsteroid(geom.Vec3{}, 2), newAsteroid(geom.V(3, 0, 4), 3), true},
		{"only their boxes", newAsteroid(geom.Vec3{}, 2), newAsteroid(geom.V(3, 0, 4), 2.5), false},
		{"too far to square in float32", newAsteroid(geom.Vec3{}, 1e25), newAsteroid(geom.V(1e30, 0, 0), 1e25), false},
	} {
		assert.Equal(t, c.expected, c.a.Touches(&c.b), c.name)
	}
}

func TestSE1_FrameMissesPairAcrossPlane(t *testing.T) {
	f := newField(t, 0, newAsteroid(geom.V(-0.5, 50, 50), 1), newAsteroid(geom.V(0.5, 50, 50), 1))
	assert.Empty(t, f.Frame(nil))
	assert.Len(t, f.AllCollisions(), 1)
	assert.Equal(t, [][]int{{0}, {1}}, [][]int{f.Grid.List(4), f.Grid.List(0)})
}

func TestSE1_FrameFindsExactlySameSectorPairs(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		var bodies []sectors.Body
		for _, kind := range []sectors.ObjectType{sectors.Ship, sectors.Asteroid, sectors.Projectile} {
			n := rapid.IntRange(0, 20).Draw(t, "n")
			seed := rapid.Uint64().Draw(t, "seed")
			bodies = append(bodies, sectors.Scatter(sectors.Body{Type: kind, Radius: 4}, n, 30, 2, seed)...)
		}
		f := newField(t, 10, bodies...)
		f.Width = 30
		f.CameraVelocity = geom.V(7, 0, -3)
		f.Exclude(sectors.Ship, sectors.Projectile)
		sector := func(i int) int { return sectors.Sector(f.Bodies[i].Position.Sub(f.Camera), f.Grid.ActualGridVariance) }
		for range 4 {
			f.Move()
			actual := f.Frame(nil)
			require.NoError(t, f.Validate())
			require.ElementsMatch(t, slices.DeleteFunc(f.AllCollisions(), func(p geom.Pair) bool { return sector(p.A) != sector(p.B) }), actual)
		}
	})
}

func TestSE4_FrameHandlesEqualIDsAcrossTypes(t *testing.T) {
	f := newField(t, 0, newAsteroid(geom.V(50, 1, 1), 1), sectors.Body{Type: sectors.Ship, Position: geom.V(2, 1, 1), Radius: 1}, newAsteroid(geom.V(1, 1, 1), 1))
	assert.Equal(t, []geom.Pair{{A: 1, B: 2}}, f.Frame(nil))
	assert.Equal(t, []int{0, 0, 1}, f.Grid.List(0), "by id alone, the ship is the distant asteroid")

	f.Exclude(sectors.Ship, sectors.Asteroid)
	before := f.Grid.Work()
	assert.Empty(t, f.Frame(nil))
	assert.Equal(t, 1, f.Grid.Work().Since(before).Tests)
}

func TestMoveWrapsBodiesAroundCamera(t *testing.T) {
	f := newField(t, 10, sectors.Scatter(sectors.Body{Radius: 1}, 50, 100, 3, 1)...)
	f.Width = 100
	f.CameraVelocity = geom.V(250, 0, 1)
	for range 10 {
		f.Move()
	}
	assert.Equal(t, geom.V(2500, 0, 10), f.Camera)
	for _, b := range f.Bodies {
		assert.InDeltaSlice(t, f.Camera[:], b.Position[:], 50)
	}
}

func TestNewFieldRejectsInvalidBodies(t *testing.T) {
	for expected, b := range map[string]sectors.Body{
		"field Type must be Asteroid, Ship or Projectile, got 3": {Type: 3},
		"field Radius must be >= 0, got -1":                      {Radius: -1},
		"invalid Position":                                       {Position: geom.V(0, nan, 0)},
		"invalid Velocity":                                       {Velocity: geom.V(inf, 0, 0)},
	} {
		_, err := sectors.NewField([]sectors.Body{{}, b}, 1)
		assert.ErrorContains(t, err, "body 1: "+expected)
	}
}

func TestSC5_FrameAppendsInOrderWithoutAllocating(t *testing.T) {
	f := newField(t, 10, sectors.Scatter(sectors.Body{Radius: 4}, 400, 100, 1, 1)...)
	pairs := f.Frame(make([]geom.Pair, 0, 1000))
	require.NotEmpty(t, pairs)
	assert.Equal(t, 400, f.Grid.Work().Visits)
	for k := range sectors.NumCollisionAreas {
		assert.IsIncreasing(t, f.Grid.List(k))
	}
	runFrame := func() {
		f.Move()
		pairs = f.Frame(pairs[:0])
	}
	runFrame() // warm-up: grows the buffers to their final capacity
	assert.Zero(t, conformance.CountAllocations(func() {
		for range 10 {
			runFrame()
		}
	}))
}

func TestSC6_FrameSpeedupConvergesToEight(t *testing.T) {
	countTests := func(bodies []sectors.Body) int {
		f := newField(t, 0, bodies...)
		f.Frame(nil)
		return f.Grid.Work().Tests
	}
	var twoEach []sectors.Body
	for i := range 16 {
		twoEach = append(twoEach, newAsteroid(geom.V(float32(i&1), float32(i&2), float32(i&4)), 1))
	}
	assert.Equal(t, 8, countTests(twoEach))
	assert.Equal(t, 120, countTests(make([]sectors.Body, 16)), "all in one sector")
	assert.Equal(t, 4950, countTests(make([]sectors.Body, 100)), "all in one sector")
	for _, n := range []int{500, 2000} {
		speedup := float64(n*(n-1)/2) / float64(countTests(sectors.Scatter(sectors.Body{}, n, 200, 0, 1)))
		assert.InDelta(t, 8, speedup, 0.2)
	}
}
