package variants

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
)

// GridUnmaskedHash encodes c in 24 bits by shifting, without masking the
// coordinates. A coordinate that needs more than eight bits, as every negative one
// does, overflows into the other bit fields. The bug is not attributed to Liu and
// Yang: the formula is missing from the available copy of their paper (L-E5).
func GridUnmaskedHash(c grid.Cell) grid.Hash {
	return grid.Hash(c[geom.X]<<16 | c[geom.Y]<<8 | c[geom.Z])
}

// NewScaledBoxFootprint returns box, scaled about its centre, as a footprint.
// Under Le Grand's rules it misses pairs at every scale: two rods can cross far
// from the centre of either.
func NewScaledBoxFootprint(box geom.AABB, scale float64) grid.Footprint {
	f := grid.Cube(box, 0)
	for axis := range f.Half {
		f.Half[axis] = scale * box.Extent(axis) / 2
	}
	return f
}

// GridSampled is discrete collision detection: it tests a and b only at steps+1
// evenly spaced times, like a game that tests once per frame. A fast box can
// tunnel between two samples.
func GridSampled(a, b grid.Motion, steps int) bool {
	for i := range steps + 1 {
		if t := float64(i) / float64(max(steps, 1)); geom.Overlap(a.At(t), b.At(t)) {
			return true
		}
	}
	return false
}
