package sectors_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// measureMissRate returns the fraction of trialCount trials in which a stationary
// pair is missed in all of frameCount consecutive frames.
func measureMissRate(t *testing.T, a, b geom.Vec3, jitter float32, frameCount, trialCount int) float64 {
	f := newField(t, jitter, newAsteroid(a, 12), newAsteroid(b, 12))
	missCount := 0
	for range trialCount {
		var found []geom.Pair
		for range frameCount {
			found = f.Frame(found)
		}
		if len(found) == 0 {
			missCount++
		}
	}
	return float64(missCount) / float64(trialCount)
}

func TestSE2_MissProbabilityMatchesMeasuredRate(t *testing.T) {
	for _, c := range []struct {
		a, b            geom.Vec3
		fixed, jittered float64
	}{
		{geom.V(-1, 50, 50), geom.V(1, 50, 50), 1, 0.1},
		{geom.V(4, 50, 50), geom.V(6, 50, 50), 0, 0.1},
		{geom.V(-0.5, -0.5, -0.5), geom.V(0.5, 0.5, 0.5), 1, 0.142625},
		{geom.V(-11, 50, 50), geom.V(11, 50, 50), 1, 1},
		{geom.V(13, 50, 50), geom.V(9, 50, 50), 0, 0.05},
		{geom.V(12, 50, 50), geom.V(14, 50, 50), 0, 0},
	} {
		for jitter, expected := range map[float32]float64{0: c.fixed, 10: c.jittered} {
			assert.InDelta(t, expected, sectors.MissProbability(c.a, c.b, jitter), 1e-9, "%v, jitter %g", c, jitter)
			assert.InDelta(t, expected, measureMissRate(t, c.a, c.b, jitter, 1, 20000), 0.007, "%v, jitter %g", c, jitter)
		}
	}
}

func TestSC7_JitterMakesConsecutiveMissesUnlikely(t *testing.T) {
	a := geom.V(-1, 50, 50)
	b := geom.V(1, 50, 50)
	assert.InDelta(t, 1, measureMissRate(t, a, b, 0, 3, 100), 0)
	assert.InEpsilon(t, 0.01, measureMissRate(t, a, b, 10, 2, 50000), 0.15)
	assert.InEpsilon(t, 0.001, measureMissRate(t, a, b, 10, 3, 100000), 0.3)
}

// Each pair overlaps for only one frame, like a projectile and its target.
func TestSE2_JitterPreservesAverageMissRate(t *testing.T) {
	const radius, width, n = 2, 200, 200000
	samples := sectors.Scatter(sectors.Body{}, n, width, 2*radius, 1) // Velocity is used as the offset of the second body
	for _, jitter := range []float32{0, 10, 50} {
		f := newField(t, jitter, newAsteroid(geom.Vec3{}, radius), newAsteroid(geom.Vec3{}, radius))
		contactCount := 0
		found := []geom.Pair{}
		for _, p := range samples {
			f.Bodies[0].Position = p.Position
			f.Bodies[1].Position = p.Position.Add(p.Velocity)
			contactCount += len(f.AllCollisions())
			found = f.Frame(found)
		}
		assert.InEpsilon(t, 2.25*radius/width, 1-float64(len(found))/float64(contactCount), 0.07, "jitter %g", jitter)
	}
}

func TestSE2_MissProbabilityIsHighestInsideJitterCube(t *testing.T) {
	probabilityAt := func(x, y, z float32) float64 {
		return sectors.MissProbability(geom.V(x, y, z), geom.V(x+1, y+1, z+1), 10)
	}
	assert.IsDecreasing(t, []float64{probabilityAt(0, 0, 0), probabilityAt(0, 0, 50), probabilityAt(0, 50, 50), probabilityAt(50, 50, 50)})
	assert.InDelta(t, probabilityAt(0, 0, 0), probabilityAt(8, -9, 5), 1e-9, "the probability is constant inside the jitter cube")
}
