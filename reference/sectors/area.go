package sectors

import "example.com/broadphase/reference/geom"

// The bits of a sector number. A bit is set on the low side of its plane. The
// article compares x, then z, then y, so the z bit is more significant than the y bit.
const (
	LowX = 4
	LowZ = 2
	LowY = 1
)

// Sector returns the octant index of p, where planes is the intersection point of
// the three planes (Sectors S6). A point on a plane is on its low side. So is a
// NaN coordinate, because every comparison with NaN is false.
func Sector(p, planes geom.Vec3) int {
	k := LowX + LowZ + LowY
	if p[geom.X] > planes[geom.X] {
		k -= LowX
	}
	if p[geom.Z] > planes[geom.Z] {
		k -= LowZ
	}
	if p[geom.Y] > planes[geom.Y] {
		k -= LowY
	}
	return k
}

// A CameraAlignedCollisionArea is the proxy of one game object in a grid (Sectors
// S5). Despite the name, there is one per object, not one per sector. A list
// points to its CollisionObject, so its address must not change while it is linked.
type CameraAlignedCollisionArea struct {
	Grid            *CameraAlignedCollisionGrid
	AreaID          int // the result of the last FindActualCollisionArea
	CollisionObject CollisionObject
}

// SetCollisionGrid sets the grid of a to g. The Find methods do nothing while the grid
// is nil.
func (a *CameraAlignedCollisionArea) SetCollisionGrid(g *CameraAlignedCollisionGrid) { a.Grid = g }

// ResetCollisionObject clears the stale link from the previous frame.
func (a *CameraAlignedCollisionArea) ResetCollisionObject() { a.CollisionObject.Reset() }

// FindActualCollisionArea sets AreaID to the sector that contains centre, which is
// in camera space. The object's size is ignored, so pairs across a plane are missed.
func (a *CameraAlignedCollisionArea) FindActualCollisionArea(centre geom.Vec3) {
	if a.Grid != nil {
		a.AreaID = Sector(centre, a.Grid.ActualGridVariance)
	}
}

// FindActualCollisionAreaAndUpdateCollisionList finds the sector of centre and
// appends the object to that sector's list (Sectors S6). Call it once per frame:
// a second call corrupts the lists.
func (a *CameraAlignedCollisionArea) FindActualCollisionAreaAndUpdateCollisionList(centre geom.Vec3) {
	if a.Grid != nil {
		a.FindActualCollisionArea(centre)
		a.Grid.UpdateCollisionList(&a.CollisionObject, a.AreaID)
	}
}
