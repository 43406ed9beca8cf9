package ownsectors

import (
	"example.com/broadphase/exercises/02-sectors/own-sectors/given"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// findSector returns the number of the sector that holds p.
func findSector(p, planes geom.Vec3) (k int) {
	for axis, bit := range [...]int{geom.X: 4, geom.Y: 1, geom.Z: 2} {
		if p[axis] <= planes[axis] {
			k += bit
		}
	}
	return k
}

// Reach returns the sectors that hold some point of box.
func Reach(box geom.AABB, planes geom.Vec3) []int {
	first, last := findSector(box.Min, planes), findSector(box.Max, planes)
	var reached []int
	for k := last; k <= first; k++ {
		if k&first == k && k&last == last { // low only where Min is, and wherever Max is
			reached = append(reached, k)
		}
	}
	return reached
}

// Link returns the heads of eight lists, with each item in every sector that it reaches.
func Link(items []project.Item, planes geom.Vec3) (heads [8]*given.Node) {
	for _, item := range items {
		first := findSector(item.Box.Min, planes)
		for _, k := range Reach(item.Box, planes) {
			heads[k] = &given.Node{ID: item.ID, First: first, Next: heads[k]}
		}
	}
	return heads
}

// Walk tests every two boxes that share a list, once: in the sector that is low
// on just those axes where both of them start low.
func Walk(heads [8]*given.Node, test func(a, b int)) {
	for k, head := range heads {
		for a := head; a != nil; a = a.Next {
			for b := a.Next; b != nil; b = b.Next {
				if a.First&b.First == k {
					test(a.ID, b.ID)
				}
			}
		}
	}
}

// New returns an empty structure, with its planes through the centre of world.
func New(world geom.AABB) project.Structure {
	return &sectors{planes: world.Centre(), boxes: map[int]geom.AABB{}}
}

type sectors struct {
	planes geom.Vec3
	boxes  map[int]geom.AABB
}

func (s *sectors) Put(id int, box geom.AABB) {
	s.boxes[id] = box
}

func (s *sectors) Remove(id int) {
	delete(s.boxes, id)
}

func (s *sectors) Pairs(test func(a, b int)) {
	var items []project.Item
	for id, box := range s.boxes {
		items = append(items, project.Item{ID: id, Box: box})
	}
	Walk(Link(items, s.planes), test)
}
