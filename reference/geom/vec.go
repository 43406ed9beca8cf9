// Package geom defines the geometry that the whole course shares: vectors,
// axis-aligned bounding boxes (AABBs), pairs of ids, and the overlap test.
//
// The y axis points up, so a top view is a projection onto the xz plane. Coordinates are
// float32, as in the engines that the course studies.
package geom

import "fmt"

// The axes, as indices into a [Vec3].
const (
	X = iota
	Y
	Z
)

// A Vec3 is a point or a direction.
type Vec3 [3]float32

// V returns the vector (x, y, z).
func V(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v[X] + w[X], v[Y] + w[Y], v[Z] + w[Z]} }

// Sub returns v − w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v[X] - w[X], v[Y] - w[Y], v[Z] - w[Z]} }

// Scale returns the scalar multiple s·v.
//
// Here and in Dot, the conversions round each product. Without them the compiler
// emits a fused multiply-add (FMA) on some processors, which changes the last bit.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v[X] * s), float32(v[Y] * s), float32(v[Z] * s)}
}

// Dot returns the dot product v·w.
func (v Vec3) Dot(w Vec3) float32 {
	return float32(v[X]*w[X]) + float32(v[Y]*w[Y]) + float32(v[Z]*w[Z])
}

// Min returns the component-wise minimum of v and w.
func (v Vec3) Min(w Vec3) Vec3 { return Vec3{min(v[X], w[X]), min(v[Y], w[Y]), min(v[Z], w[Z])} }

// Max returns the component-wise maximum of v and w.
func (v Vec3) Max(w Vec3) Vec3 { return Vec3{max(v[X], w[X]), max(v[Y], w[Y]), max(v[Z], w[Z])} }

// String formats v as "(x, y, z)".
func (v Vec3) String() string { return fmt.Sprintf("(%g, %g, %g)", v[X], v[Y], v[Z]) }

// AxisName returns "x", "y" or "z".
func AxisName(axis int) string { return "xyz"[axis : axis+1] }
