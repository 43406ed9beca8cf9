package geom

import (
	"errors"
	"fmt"
	"math"
)

// An AABB is an axis-aligned bounding box: the points p with
//
//	Min[a] ≤ p[a] ≤ Max[a] on every axis a.
//
// The intervals are closed, so the faces belong to the box. A box may be
// degenerate: flat, or a single point.
type AABB struct{ Min, Max Vec3 }

// Overlap is the separating axis test for AABBs: it reports whether a and b share
// a point. Boxes that only touch overlap. Two boxes overlap exactly when their
// intervals overlap on all three axes, which takes at most six comparisons.
func Overlap(a, b AABB) bool {
	return a.Min[X] <= b.Max[X] && b.Min[X] <= a.Max[X] &&
		a.Min[Y] <= b.Max[Y] && b.Min[Y] <= a.Max[Y] &&
		a.Min[Z] <= b.Max[Z] && b.Min[Z] <= a.Max[Z]
}

// Box returns the AABB from (minX, minY, minZ) to (maxX, maxY, maxZ).
func Box(minX, minY, minZ, maxX, maxY, maxZ float32) AABB {
	return AABB{Vec3{minX, minY, minZ}, Vec3{maxX, maxY, maxZ}}
}

// Around returns the AABB from centre − half to centre + half.
func Around(centre, half Vec3) AABB { return AABB{centre.Sub(half), centre.Add(half)} }

// Bounds returns the bounding box (the union) of boxes, or the zero AABB if boxes
// is empty. It costs O(n).
func Bounds(boxes []AABB) AABB {
	if len(boxes) == 0 {
		return AABB{}
	}
	union := boxes[0]
	for _, b := range boxes[1:] {
		union = union.Union(b)
	}
	return union
}

// Union returns the smallest AABB that contains b and c.
func (b AABB) Union(c AABB) AABB { return AABB{b.Min.Min(c.Min), b.Max.Max(c.Max)} }

// Intersection returns the AABB of the points in both b and c, which must overlap.
func (b AABB) Intersection(c AABB) AABB { return AABB{b.Min.Max(c.Min), b.Max.Min(c.Max)} }

// Contains reports whether every point of c lies in b.
func (b AABB) Contains(c AABB) bool {
	return b.Min[X] <= c.Min[X] && c.Max[X] <= b.Max[X] &&
		b.Min[Y] <= c.Min[Y] && c.Max[Y] <= b.Max[Y] &&
		b.Min[Z] <= c.Min[Z] && c.Max[Z] <= b.Max[Z]
}

// Translate returns b moved by d.
func (b AABB) Translate(d Vec3) AABB { return AABB{b.Min.Add(d), b.Max.Add(d)} }

// Centre returns the midpoint of b. Halving before adding prevents overflow.
func (b AABB) Centre() Vec3 { return b.Min.Scale(0.5).Add(b.Max.Scale(0.5)) }

// Extent returns b's length on axis, as a float64 because the difference
// of two finite float32 values can be too large for a float32.
func (b AABB) Extent(axis int) float64 { return float64(b.Max[axis]) - float64(b.Min[axis]) }

// Volume returns the product of b's extents: zero for a flat box.
func (b AABB) Volume() float64 { return b.Extent(X) * b.Extent(Y) * b.Extent(Z) }

// String formats b as its three intervals.
func (b AABB) String() string {
	return fmt.Sprintf("x[%g,%g] y[%g,%g] z[%g,%g]", b.Min[X], b.Max[X], b.Min[Y], b.Max[Y], b.Min[Z], b.Max[Z])
}

// Valid reports whether [AABB.Check] accepts b. It is for inner loops, where a
// call of Check is too expensive.
func (b *AABB) Valid() bool {
	return isFiniteInterval(b.Min[X], b.Max[X]) && isFiniteInterval(b.Min[Y], b.Max[Y]) && isFiniteInterval(b.Min[Z], b.Max[Z])
}

// isFiniteInterval reports whether lo and hi are finite and lo ≤ hi. Every
// comparison with NaN is false, so NaN is rejected too.
func isFiniteInterval(lo, hi float32) bool {
	return -math.MaxFloat32 <= lo && lo <= hi && hi <= math.MaxFloat32
}

// ErrBadBox is wrapped by every error from [AABB.Check].
var ErrBadBox = errors.New("bad box")

// Check returns an error if b has a NaN or infinite coordinate, or is inverted.
func (b AABB) Check() error {
	for axis := range 3 {
		if lo, hi := b.Min[axis], b.Max[axis]; !isFiniteInterval(lo, hi) {
			return newIntervalError(AxisName(axis), lo, hi)
		}
	}
	return nil
}

func newIntervalError(axis string, lo, hi float32) error {
	switch {
	case math.IsNaN(float64(lo)) || math.IsNaN(float64(hi)):
		return fmt.Errorf("%w: NaN (not a number) on the %s axis", ErrBadBox, axis)
	case math.IsInf(float64(lo), 0) || math.IsInf(float64(hi), 0):
		return fmt.Errorf("%w: infinite on the %s axis", ErrBadBox, axis)
	default:
		return fmt.Errorf("%w: inverted, min%s %g is greater than max%s %g", ErrBadBox, axis, lo, axis, hi)
	}
}

// Meets is the branchless form of [Overlap], for inner loops. It copies no box and
// has no early exit. The result of each comparison is hard to predict, and one
// branch misprediction costs more time than all six comparisons.
func Meets(a, b *AABB) bool {
	return Bit(a.Min[X] <= b.Max[X])&Bit(b.Min[X] <= a.Max[X])&
		Bit(a.Min[Y] <= b.Max[Y])&Bit(b.Min[Y] <= a.Max[Y])&
		Bit(a.Min[Z] <= b.Max[Z])&Bit(b.Min[Z] <= a.Max[Z]) != 0
}

// Bit converts true to 1 and false to 0. The compiler turns the if statement into
// one instruction, without a branch.
func Bit(b bool) (bit uint8) {
	if b {
		bit = 1
	}
	return bit
}
