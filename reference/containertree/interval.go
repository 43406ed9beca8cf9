package containertree

import (
	"fmt"

	"example.com/broadphase/reference/geom"
)

// An Interval is the projection of an entity's AABB onto one axis (Bader §3.1).
// The document names the endpoints m_x and m_y, which do not refer to axes.
type Interval struct {
	Start, End    float32
	Entity        *Entity
	MultipleQuads bool // true in a leaf's copy of an entity that is stored in an ancestor
}

// NewInterval projects e's box onto axis (§3.1.2).
func NewInterval(e *Entity, axis int, multipleQuads bool) Interval {
	return Interval{e.box.Min[axis], e.box.Max[axis], e, multipleQuads}
}

// Less compares intervals lexicographically, by Start and then by End (§3.1.1).
func (i Interval) Less(j Interval) bool {
	return i.Start < j.Start || (i.Start == j.Start && i.End < j.End)
}

// Greater reports whether j is Less than i (§3.1.1).
func (i Interval) Greater(j Interval) bool { return j.Less(i) }

// Equal compares only the endpoints, and ignores the entity (§3.1.1).
func (i Interval) Equal(j Interval) bool { return i.Start == j.Start && i.End == j.End }

// String formats i as "A[1,5]", or "A'[1,5]" for a copy.
func (i Interval) String() string {
	name := ""
	if i.Entity != nil {
		name = i.Entity.String()
	}
	if i.MultipleQuads {
		name += "'"
	}
	return fmt.Sprintf("%s[%g,%g]", name, i.Start, i.End)
}

// OverlappingBoundingBoxes is the AABB overlap test (§2.5, §3.3.3). Boxes are
// closed, so a shared boundary point is an overlap. The document's test has a
// temporary tolerance for debugging, which is omitted here (B-E6).
func OverlappingBoundingBoxes(a, b geom.AABB) bool { return geom.Overlap(a, b) }
