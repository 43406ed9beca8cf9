package variants

import (
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// SectorsByCentre is the Sectors article's octant partition, applied to the
// centres of boxes so that it can be compared with the other methods. It misses
// pairs whose centres are on opposite sides of a plane (S-E1).
type SectorsByCentre struct {
	Grid   *sectors.CameraAlignedCollisionGrid
	Boxes  []geom.AABB
	Areas  []sectors.CameraAlignedCollisionArea // the collision area of each box
	Camera geom.Vec3

	// Omit is the number of a reset step to skip, 1 to 3, or 0 for none. The previous
	// frame's links, counts or heads then corrupt the lists (S-C4, S-E4).
	Omit int
}

// NewSectorsByCentre returns the method without jitter: the planes intersect at
// camera.
func NewSectorsByCentre(boxes []geom.AABB, camera geom.Vec3) *SectorsByCentre {
	s := &SectorsByCentre{Grid: sectors.NewGrid(1), Boxes: boxes, Camera: camera}
	s.Grid.GridVarianceAmount = 0
	s.Areas = make([]sectors.CameraAlignedCollisionArea, len(boxes))
	for id := range s.Areas {
		s.Areas[id].SetCollisionGrid(s.Grid)
		s.Areas[id].CollisionObject.SetTypeAndID(sectors.Asteroid, id)
	}
	return s
}

// Build runs steps 1 to 4, which reset and fill the linked lists.
func (s *SectorsByCentre) Build() {
	if s.Omit != 1 {
		for id := range s.Areas {
			s.Areas[id].ResetCollisionObject()
		}
	}
	if s.Omit != 2 {
		s.Grid.ResetAllCollisionAreas()
	}
	if s.Omit != 3 {
		s.Grid.ResetAllCollisionLists()
	}
	for id := range s.Areas {
		s.Areas[id].FindActualCollisionAreaAndUpdateCollisionList(s.Boxes[id].Centre().Sub(s.Camera))
	}
}

// Pairs runs steps 5 and 6 on the current lists, and returns the overlapping
// pairs.
func (s *SectorsByCentre) Pairs() []geom.Pair {
	var pairs []geom.Pair
	s.Grid.VisitPairs(func(a, b *sectors.CollisionObject, _ int) {
		if i, j := a.ObjectID, b.ObjectID; s.Grid.Test(i, j, &s.Boxes[i], &s.Boxes[j]) {
			pairs = append(pairs, geom.MakePair(i, j))
		}
	})
	return pairs
}

// Frame runs all six steps.
func (s *SectorsByCentre) Frame() []geom.Pair {
	s.Build()
	return s.Pairs()
}
