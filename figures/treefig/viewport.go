package treefig

import (
	"math"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// A Room is a fixed viewport for drawing trees. An interactive figure needs one, so that its view does
// not change with the tree's bounds.
type Room struct{ geom.AABB }

// Around returns a viewport that contains boxes, expanded by margin on x and z.
func Around(boxes []geom.AABB, margin float32) Room {
	all, extra := geom.Bounds(boxes), geom.V(margin, 0, margin)
	return Room{geom.AABB{Min: all.Min.Sub(extra), Max: all.Max.Add(extra)}}
}

func (r Room) newTreeView(t *aabbtree.Tree) *treeView {
	v := newTreeView(t)
	v.viewport = r.AABB
	return v
}

// Both draws t as the function [Both] does, in the viewport r.
func (r Room) Both(t *aabbtree.Tree) *figures.Panels {
	v := r.newTreeView(t)
	return figures.Beside(v.drawTopView(), v.drawDiagram())
}

// Leaves draws the bounds of each leaf of t, and its objects in the same colour.
func (r Room) Leaves(t *aabbtree.Tree) *figures.Sketch {
	return drawLeaves(t, r.AABB).Alt("The box of each leaf from above, with its objects.")
}

// Shot runs a closest-hit ray query on a copy of t, and draws the ray up to its hit, with pruned
// subtrees in grey. It also returns the hit and the query's operation counts.
func (r Room) Shot(t *aabbtree.Tree, from, direction geom.Vec3) (*figures.Panels, aabbtree.Impact, trace.Work) {
	v := r.newTreeView(t.Copy())
	v.hasUniformLeafColour = true
	v.Observe(func(s trace.Step) {
		if s.Kind == aabbtree.Pruned {
			v.markSubtreePruned(int32(s.Place))
		}
	})
	first, err := v.Raycast(from, direction)
	panicOnError(err)
	time := first.Time
	if first.Index == aabbtree.None {
		time = computeExitTimeBound(r.AABB, direction)
	} else {
		v.hitObjects = []int32{int32(first.Index)}
	}
	topView := v.drawTopView().Vector(from, from.Add(direction.Scale(float32(time))), figures.Focus).Bold()
	panels := figures.Beside(topView, v.drawDiagram()).
		Legend(getLeafRole(0), "tested").Legend(figures.Muted, "skipped").Legend(figures.Found, "first hit")
	return panels, first, v.Work()
}

// computeExitTimeBound returns an upper bound on the time at which a ray that starts inside world
// exits it.
func computeExitTimeBound(world geom.AABB, direction geom.Vec3) float64 {
	time := world.Extent(geom.X) + world.Extent(geom.Z)
	if speed := math.Sqrt(float64(direction.Dot(direction))); speed > 0 {
		time /= speed
	}
	return time
}
