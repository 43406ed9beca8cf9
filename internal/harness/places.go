package harness

import (
	"slices"

	"example.com/broadphase/reference/geom"
)

// A Place is a transform (uniform scale, then translation) from small integer coordinates to
// numerically harder ones. It preserves the equality and the order of coordinates.
type Place struct {
	Unit   float64 // the scale factor
	Origin [3]float64
	Exact  bool // coordinates, centres, differences and their squares are exact in float32
}

// Places returns the standard transforms: the identity, scales that cause float32 rounding, a large
// translation, and very large and very small scales. The most readable come first. Unless a transform
// is Exact, exclude the inputs on which two computed values tie.
func Places() []Place {
	return []Place{
		{Unit: 1, Exact: true},
		{Unit: 0.1},
		{Unit: 0.7, Origin: [3]float64{-9.1, 5.3, -7.9}},
		{Unit: 1, Origin: [3]float64{-70000, 50000, -90000}, Exact: true},
		{Unit: 65536, Exact: true},
		{Unit: 1.0 / 8192, Exact: true},
		{Unit: 1.0 / (1 << 30), Exact: true}, // smaller than any epsilon that an answer may use
	}
}

// ExactPlaces returns the transforms that preserve ties between sums or products.
func ExactPlaces() []Place {
	return slices.DeleteFunc(Places(), func(p Place) bool { return !p.Exact })
}

// AllPlaces returns [Places] and two transforms at the limits of float32: steps of one ULP, and very
// large magnitudes. Use it for answers that only compare coordinates.
func AllPlaces() []Place {
	return append(Places(), Place{Unit: 1.0 / 32, Origin: [3]float64{500000, -400000, 300000}}, Place{Unit: 1e30})
}

// Length multiplies length by p.Unit.
func (p Place) Length(length float32) float32 { return float32(float64(length) * p.Unit) }

// Step transforms the direction or displacement v: it scales v and does not translate it.
func (p Place) Step(v geom.Vec3) geom.Vec3 { return Place{Unit: p.Unit}.Point(v) }

// Point transforms the position v.
func (p Place) Point(v geom.Vec3) geom.Vec3 {
	for axis, coordinate := range v {
		v[axis] = float32(float64(float64(coordinate)*p.Unit) + p.Origin[axis]) // the conversion prevents a fused multiply-add
	}
	return v
}

// Box transforms both corners of b.
func (p Place) Box(b geom.AABB) geom.AABB { return geom.AABB{Min: p.Point(b.Min), Max: p.Point(b.Max)} }

// Boxes returns a transformed copy of boxes.
func (p Place) Boxes(boxes []geom.AABB) []geom.AABB {
	boxes = slices.Clone(boxes)
	for i, b := range boxes {
		boxes[i] = p.Box(b)
	}
	return boxes
}

// A Lattice maps integer coordinates into a uniform grid, so that the cell index is the same for every
// way of rounding the division by the cell size.
type Lattice struct {
	Edge   float32 // the cell size before scaling, an integer
	offset float32
	scale  float64
}

// Lattices returns the standard grids. They put coordinates on a cell boundary, or an epsilon below
// one, only if the cell size is a power of two. The guarantee holds for integer coordinates up to
// 8,000 and for box centres.
func Lattices() []Lattice {
	return []Lattice{{4, 0, 1}, {5, 0.25, 1}, {4, -1.0 / 1024, 1}, {8, 0, 1.0 / 32}, {6, 0.25, 0.1}, {7, 0.25, 0.7}}
}

// Nudged translates the integer box b by l.offset. The result covers the same cells as that of
// [Lattice.Scaled].
func (l Lattice) Nudged(b geom.AABB) geom.AABB {
	return b.Translate(geom.V(l.offset, l.offset, l.offset))
}

// Scaled returns b and the cell size, offset and scaled as input for an answer.
func (l Lattice) Scaled(b geom.AABB) (box geom.AABB, cellSize float32) {
	p := Place{Unit: l.scale}
	return p.Box(l.Nudged(b)), p.Length(l.Edge)
}

// Coincide reports whether a swept test of integer boxes is degenerate: moving crosses face planes of
// fixed on two axes at the same positive time, or crosses one at time 1. The result of such a test may
// depend on rounding.
func Coincide(moving geom.AABB, displacement geom.Vec3, fixed geom.AABB) bool {
	times := []float32{1}
	for axis, speed := range displacement {
		if speed == 0 {
			continue
		}
		axisTimes := []float32{(fixed.Min[axis] - moving.Max[axis]) / speed, (fixed.Max[axis] - moving.Min[axis]) / speed}
		if slices.ContainsFunc(axisTimes, func(time float32) bool { return time > 0 && slices.Contains(times, time) }) {
			return true
		}
		times = append(times, axisTimes...)
	}
	return false
}
