// Package sectorfig draws the figures of the chapter on linked-list sectors (octants). Its animations
// are generated from trace events of the real implementations.
package sectorfig

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
)

// Octants draws an exploded view of the eight sectors, with their indices.
func Octants() *figures.Panels {
	drawOctantLayer := func(y float32, title string) *figures.Sketch {
		var cubes []geom.AABB
		var names []string
		for _, centre := range []geom.Vec3{{-3, y, -3}, {3, y, -3}, {-3, y, 3}, {3, y, 3}} {
			cubes = append(cubes, geom.Around(centre, geom.V(2, 0.6, 2)))
			names = append(names, strconv.Itoa(sectors.Sector(centre, geom.Vec3{})))
		}
		return figures.Solid(cubes).Names(names...).Mark(figures.Structure, 0, 1, 2, 3).Size(330, 220).Title(title)
	}
	return figures.Beside(drawOctantLayer(1, "Above the y plane"), drawOctantLayer(-1, "Below the y plane")).
		Alt("The eight sectors as two storeys of four. The upper storey has the even numbers, and the lower the odd ones.")
}

// Planes draws a top view of boxes, labelled at their centres, with the x and z splitting planes. Each
// corner is labelled with the indices of its upper and lower sectors.
func Planes(boxes []geom.AABB, planes geom.Vec3) *figures.Sketch {
	view := geom.Bounds(boxes).Union(geom.AABB{Min: planes, Max: planes})
	margin := geom.V(1, 0, 2).Scale(float32(view.Extent(geom.X)) / 14)
	view.Min, view.Max = view.Min.Sub(margin), view.Max.Add(margin)
	return drawPlanes(view, boxes, planes)
}

// Board draws [Planes] with a fixed viewport, for dragging the example boxes A to F. It marks their
// centres, and shades the sectors in shaded.
func Board(boxes []geom.AABB, planes geom.Vec3, shaded ...int) *figures.Sketch {
	view := geom.Box(-1, 0, -1, 17, 0, 14)
	s := drawPlanes(view, boxes, planes).Names().Size(400, 340)
	for id, box := range boxes {
		x, z := s.Project(box.Centre())
		s.Point(x, z, figures.Plain).Small().Text(x, z, scene.Letter(id), figures.Plain).Bold().Nudge(0, 11)
	}
	for _, corner := range listCorners(view) {
		if k := sectors.Sector(corner, planes); slices.Contains(shaded, k|sectors.LowY) || slices.Contains(shaded, k&^sectors.LowY) {
			s.Box(geom.AABB{Min: corner.Min(planes), Max: corner.Max(planes)}, figures.Focus).Behind()
		}
	}
	return s
}

func drawPlanes(view geom.AABB, boxes []geom.AABB, planes geom.Vec3) *figures.Sketch {
	s := drawSplitLines(figures.Above(boxes), view, planes)
	for _, corner := range listCorners(view) {
		k := sectors.Sector(corner, planes) &^ sectors.LowY
		drawCornerLabel(s, corner, planes, fmt.Sprintf("%d over %d", k, k+sectors.LowY))
	}
	return s
}

// drawSplitLines sets the viewport of s to view, and draws the x and z splitting planes.
func drawSplitLines(s *figures.Sketch, view geom.AABB, planes geom.Vec3) *figures.Sketch {
	x0, z0 := s.Project(view.Min)
	x1, z1 := s.Project(view.Max)
	x, z := s.Project(planes)
	return s.View(x0, z0, x1, z1).Line(x, z0, x, z1, figures.Structure).Line(x0, z, x1, z, figures.Structure)
}

// listCorners returns the four corners of view in the xz plane.
func listCorners(view geom.AABB) []geom.Vec3 {
	lo, hi := view.Min, view.Max
	return []geom.Vec3{lo, hi, geom.V(lo[geom.X], 0, hi[geom.Z]), geom.V(hi[geom.X], 0, lo[geom.Z])}
}

// drawCornerLabel draws text just inside corner, a corner of the viewport.
func drawCornerLabel(s *figures.Sketch, corner, planes geom.Vec3, text string) {
	x, z := s.Project(corner)
	s.Text(x, z, text, figures.Structure)
	right, up := 5.0, 10.0
	if corner[geom.Z] > planes[geom.Z] {
		up = -up
	}
	if corner[geom.X] > planes[geom.X] {
		s.AlignRight().Nudge(-right, up)
	} else {
		s.AlignLeft().Nudge(right, up)
	}
}

// newCube returns the cube from −halfExtent to halfExtent on each axis.
func newCube(halfExtent float32) geom.AABB {
	return geom.Around(geom.Vec3{}, geom.V(halfExtent, halfExtent, halfExtent))
}
