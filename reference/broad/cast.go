package broad

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Cast is a ray cast or a swept-AABB query: a point or box that moves in a
// straight line. At time t it is Box translated by t·Direction, for 0 ≤ t ≤ Reach.
// Create one with [Ray] or [Sweep].
type Cast struct {
	Box       geom.AABB
	Direction geom.Vec3 // the direction vector; with length 1, times are distances
	Reach     float64   // the maximum time of impact; may be +Inf
	Ignore    Mask      // the layers whose boxes are not hit
	Skip      []int     // a short list of ids to exclude, such as the id of the cast's source
}

// Ray returns the ray cast that starts at from and ends at the time reach.
func Ray(from, direction geom.Vec3, reach float64) Cast {
	return Cast{Box: geom.AABB{Min: from, Max: from}, Direction: direction, Reach: reach}
}

// Sweep returns the swept-AABB query that starts at box and ends at the time
// reach.
func Sweep(box geom.AABB, direction geom.Vec3, reach float64) Cast {
	return Cast{Box: box, Direction: direction, Reach: reach}
}

// Hit is an intersection of a cast with a box. Grazing contact is a hit.
type Hit struct {
	ID     int
	Time   float64   // the time of impact
	Normal geom.Vec3 // the outward normal of the hit face; zero if the cast starts inside
}

// NoHit returns the result of a cast that hits no box: the id [trace.None], which
// is −1, and the time +Inf.
func NoHit() Hit { return Hit{ID: trace.None, Time: math.Inf(1)} }

// Found reports whether h refers to a box, and is not [NoHit].
func (h Hit) Found() bool { return h.ID != trace.None }

// Compare orders hits by time of impact, then by id. The closest hit is the
// minimum.
func (h Hit) Compare(g Hit) int {
	switch {
	case h.Time < g.Time:
		return -1
	case h.Time > g.Time:
		return +1
	}
	return h.ID - g.ID
}

// Caster is a Phase that supports ray casts and swept-AABB queries.
type Caster interface {
	// FirstHit returns the closest hit of c, or [NoHit].
	// Among hits with equal times, it returns the one with the lowest id.
	FirstHit(c Cast) (Hit, error)
}

// ErrBadReach is wrapped by the error for a Cast.Reach that is negative or NaN.
var ErrBadReach = errors.New("bad reach")

// Check returns an error unless c.Box is valid, c.Direction is finite and c.Reach
// ≥ 0.
func (c *Cast) Check() error {
	d := &c.Direction
	switch {
	case d[0]*0+d[1]*0+d[2]*0 != 0: // 0 times ∞ or NaN is NaN
		return fmt.Errorf("direction: %w", geom.AABB{Min: *d, Max: *d}.Check())
	case !c.Box.Valid():
		return c.Box.Check()
	case c.Reach < 0 || math.IsNaN(c.Reach):
		return fmt.Errorf("%w: Reach must be >= 0, got %g", ErrBadReach, c.Reach)
	}
	return nil
}

// CanHit reports whether the box id, on layer, passes the filters
// c.Ignore and c.Skip.
func (c *Cast) CanHit(id int, layer Layer) bool {
	return !c.Ignore.Has(layer) && !slices.Contains(c.Skip, id)
}

// Hit returns the intersection of c with target, labelled with id, or [NoHit] if
// there is none up to the time c.Reach.
func (c *Cast) Hit(id int, target *geom.AABB) Hit {
	entryTime, exitTime, axis := c.ComputeHitInterval(target)
	if entryTime > exitTime {
		return NoHit()
	}
	hit := Hit{ID: id, Time: entryTime}
	hit.SetNormal(c, axis)
	return hit
}

// SetNormal sets h.Normal to the unit vector along axis that opposes c.Direction,
// or to zero if axis is −1.
func (h *Hit) SetNormal(c *Cast, axis int) {
	h.Normal = geom.Vec3{}
	if axis >= 0 {
		h.Normal[axis] = 2*float32(geom.Bit(c.Direction[axis] < 0)) - 1
	}
}

// ComputeHitInterval is the slab test: it returns the time interval in which c overlaps
// target. For a miss, entryTime > exitTime. Each axis defines one time interval, and
// the result is the intersection of the three. In float64, no step can overflow. Every
// structure uses this function to decide a hit.
//
// entryAxis is the axis whose interval begins last, which is the axis of the hit
// face. Ties prefer x, then y. It is −1 if c starts inside target.
func (c *Cast) ComputeHitInterval(target *geom.AABB) (entryTime, exitTime float64, entryAxis int) {
	entryTime, exitTime = 0, c.Reach
	entryAxis = -1
	for axis := 2; axis >= 0; axis-- {
		// To overlap target, the box must move by low at least, and by high at most.
		low := float64(target.Min[axis]) - float64(c.Box.Max[axis])
		high := float64(target.Max[axis]) - float64(c.Box.Min[axis])
		if speed := float64(c.Direction[axis]); speed != 0 {
			low, high = low/speed, high/speed
			near := min(low, high)
			entryTime = max(entryTime, near)
			exitTime = min(exitTime, max(low, high))
			if near == entryTime {
				entryAxis = axis
			}
		} else if low > 0 || high < 0 { // a division would compute 0/0 along a face
			return math.Inf(1), 0, -1
		}
	}
	return entryTime, exitTime, entryAxis
}
