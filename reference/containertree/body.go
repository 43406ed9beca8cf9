package containertree

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// A rigidBody is an entity's oriented bounding box (OBB). The AABB is recomputed
// from it after each move, because rotating the previous AABB and bounding the
// result would enlarge the AABB on every frame.
type rigidBody struct {
	centre, halfExtents geom.Vec3
	orientation         quaternion
}

func newRigidBody(box geom.AABB) rigidBody {
	halfExtents := box.Max.Scale(0.5).Sub(box.Min.Scale(0.5)) // halve before subtracting, to avoid overflow
	return rigidBody{centre: box.Centre(), halfExtents: halfExtents, orientation: identityRotation}
}

// integrateMotion returns b advanced by dt seconds at constant linear velocity
// and angular velocity (spin).
func (b rigidBody) integrateMotion(velocity, spin geom.Vec3, dt float32) rigidBody {
	b.centre = b.centre.Add(velocity.Scale(dt))
	if rotationVector := spin.Scale(dt); rotationVector != (geom.Vec3{}) {
		b.orientation = newQuaternion(rotationVector).multiply(b.orientation)
	}
	return b
}

// computeHalfAxes returns the vectors from the centre to three adjacent faces.
func (b rigidBody) computeHalfAxes() (halfAxes [3]geom.Vec3) {
	for i, direction := range b.orientation.computeBasis() {
		halfAxes[i] = direction.Scale(b.halfExtents[i])
	}
	return halfAxes
}

// computeBounds returns the AABB of b. A corner is the centre plus or minus each
// half axis, so the AABB's half extents are the sum of their absolute values.
func (b rigidBody) computeBounds() geom.AABB {
	var halfExtents geom.Vec3
	for _, halfAxis := range b.computeHalfAxes() {
		halfExtents = halfExtents.Add(halfAxis.Max(halfAxis.Scale(-1)))
	}
	return geom.Around(b.centre, halfExtents)
}

// A quaternion of length 1 represents a rotation: w is the cosine of half the
// angle, and (x, y, z) is the unit axis times the sine of half the angle.
type quaternion struct{ w, x, y, z float64 }

var identityRotation = quaternion{w: 1}

// newQuaternion converts from axis-angle form. The direction of rotationVector is
// the axis, and its length is the angle in radians.
func newQuaternion(rotationVector geom.Vec3) quaternion {
	x, y, z := float64(rotationVector[geom.X]), float64(rotationVector[geom.Y]), float64(rotationVector[geom.Z])
	angle := math.Sqrt(x*x + y*y + z*z)
	if angle == 0 {
		return identityRotation
	}
	sin, cos := math.Sincos(angle / 2)
	return quaternion{cos, sin * x / angle, sin * y / angle, sin * z / angle}
}

// multiply returns the Hamilton product q·r: the rotation r followed by q.
func (q quaternion) multiply(r quaternion) quaternion {
	return quaternion{
		q.w*r.w - q.x*r.x - q.y*r.y - q.z*r.z,
		q.w*r.x + q.x*r.w + q.y*r.z - q.z*r.y,
		q.w*r.y - q.x*r.z + q.y*r.w + q.z*r.x,
		q.w*r.z + q.x*r.y - q.y*r.x + q.z*r.w,
	}
}

// computeBasis returns the x, y and z axes rotated by q: the columns of its
// rotation matrix. Dividing by q's squared length keeps them at unit length
// despite accumulated rounding error.
func (q quaternion) computeBasis() [3]geom.Vec3 {
	w, x, y, z := q.w, q.x, q.y, q.z
	s := 2 / (w*w + x*x + y*y + z*z)
	return [3]geom.Vec3{
		{float32(1 - s*(y*y+z*z)), float32(s * (x*y + w*z)), float32(s * (x*z - w*y))},
		{float32(s * (x*y - w*z)), float32(1 - s*(x*x+z*z)), float32(s * (y*z + w*x))},
		{float32(s * (x*z + w*y)), float32(s * (y*z - w*x)), float32(1 - s*(x*x+y*y))},
	}
}
