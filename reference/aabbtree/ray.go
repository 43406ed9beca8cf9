package aabbtree

import (
	"math"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Impact is the closest hit of a ray cast or a swept-AABB query.
type Impact struct {
	Index int     // the hit object's index, the lowest on a tie; None for a miss
	Time  float64 // the time of impact, in units of the direction's length; +Inf for a miss
}

// Raycast returns the closest hit of the ray from + time·direction, for time ≥ 0.
// Grazing a face is a hit.
func (t *Tree) Raycast(from, direction geom.Vec3) (Impact, error) {
	return t.Sweep(geom.AABB{Min: from, Max: from}, direction)
}

// Sweep is the swept-AABB form of [Tree.Raycast]: box moves along direction.
func (t *Tree) Sweep(box geom.AABB, direction geom.Vec3) (Impact, error) {
	c := broad.Sweep(box, direction, math.Inf(1))
	if err := c.Check(); err != nil {
		return Impact{Index: None, Time: math.Inf(1)}, err
	}
	return t.findFirstImpact(c, func(index int) int { return index }), nil
}

// findFirstImpact returns the closest hit of c. toID maps an object index to the
// id that c.Skip, tie-breaking and the result use.
func (t *Tree) findFirstImpact(c broad.Cast, toID func(index int) int) Impact {
	s := castTraversal{Tree: t, cast: c, toID: toID, closest: Impact{Index: None, Time: math.Inf(1)}}
	if !t.Empty() {
		s.searchSubtree(Root, s.computeEntryTime(Root))
	}
	return s.closest
}

// TimeOfImpact returns the first time ≥ 0 at which moving, translated along
// direction, overlaps target, or +Inf for a miss. It uses the slab test
// [broad.Cast.ComputeHitInterval].
func TimeOfImpact(moving geom.AABB, direction geom.Vec3, target geom.AABB) float64 {
	c := broad.Sweep(moving, direction, math.Inf(1))
	return c.Hit(0, &target).Time
}

// castTraversal is the state of a closest-hit traversal.
type castTraversal struct {
	*Tree
	cast    broad.Cast
	toID    func(index int) int
	closest Impact // the closest hit among the visited leaves
}

func (s *castTraversal) computeEntryTime(n int32) float64 { return s.cast.Hit(0, &s.Nodes[n].Box).Time }

// searchSubtree is a front-to-back traversal of node n, whose box the cast enters
// at time. It visits the nearer child first, because a hit there may prune the
// farther child.
func (s *castTraversal) searchSubtree(n int32, time float64) {
	if !s.recordVisit(n, !math.IsInf(time, 1) && time <= s.closest.Time) {
		return
	}
	if s.Nodes[n].IsLeaf() {
		s.searchLeaf(n)
		return
	}
	child := s.Nodes[n].Child
	nearTime, farTime := s.computeEntryTime(child), s.computeEntryTime(child+1)
	if farTime < nearTime {
		child = Sibling(child)
		nearTime, farTime = farTime, nearTime
	}
	s.searchSubtree(child, nearTime)
	s.searchSubtree(Sibling(child), farTime)
}

func (s *castTraversal) searchLeaf(leaf int32) {
	for _, index := range s.Block(leaf).List() {
		hit := Impact{Index: s.toID(int(index)), Time: s.cast.Hit(0, &s.Boxes[index]).Time}
		if !s.cast.CanHit(hit.Index, 0) {
			continue
		}
		s.Tested(int(index), trace.None, !math.IsInf(hit.Time, 1))
		if hit.Time < s.closest.Time || (hit.Time == s.closest.Time && hit.Index < s.closest.Index) {
			s.closest = hit
		}
	}
}
