package sectorfig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/variants"
)

// PointersView returns a view for [figures.StepThrough] that draws the diagram of [Pointers] for s. It
// highlights the pointers that the last statement wrote, and labels the node o and the sector k.
func PointersView(s *variants.SectorsByCentre) figures.View {
	previous := captureLists(s)
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		current := captureLists(s)
		sketch := current.drawChanges(previous)
		previous = current
		for id := range s.Areas {
			if names := scope.Names(&s.Areas[id].CollisionObject, "o"); names != "" {
				sketch.Text(current.getNodeX(id), nodeRowY+1.55, names, figures.Focus).Bold()
			}
		}
		if k, ok := scope.Int("k"); ok && 0 <= k && k < sectors.NumCollisionAreas {
			sketch.Text(getColumnLeft(k)+columnWidth/2+0.45, -3.5*rowHeight, "k", figures.Focus).Bold()
		}
		return sketch.Legend(figures.Focus, "just written").Legend(figures.Structure, "head (solid), tail (dashed)").Legend(figures.Plain, "Next")
	}, &s.Grid.Head, &s.Grid.Tail, &s.Grid.NumObjects, s.Areas)
}

// ListView returns a view for [figures.StepThrough] of a loop over list k of grid. It draws boxes from
// above with the planes through planes, and the list with the cursors first, second and node.
func ListView(grid *sectors.CameraAlignedCollisionGrid, boxes []geom.AABB, planes geom.Vec3) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		topView := Planes(boxes, planes).Size(380, 230)
		k, ok := scope.Int("k")
		if !ok || k < 0 || k >= sectors.NumCollisionAreas {
			return figures.Stack(topView, figures.NewCells().Row("list", "").Variables(nil))
		}
		outerID, hasOuterID := scope.Int("scan:id")
		var names []string
		var labels []figures.Label
		node := grid.Head[k]
		for index := 0; node != nil && index < grid.NumObjects[k]; index++ {
			text := scope.Names(node, "first", "second", "node")
			if text == "" && hasOuterID && node.ObjectID == outerID {
				text = "id"
			}
			if text != "" {
				labels = append(labels, figures.Label{Index: index, Text: text})
				topView.Mark(figures.Focus, node.ObjectID)
			}
			names = append(names, scene.Letter(node.ObjectID))
			node = node.Next
		}
		if text := scope.Names((*sectors.CollisionObject)(nil), "first", "second", "node"); text != "" {
			labels = append(labels, figures.Label{Index: len(names), Text: text})
		}
		row := figures.NewCells().Row(fmt.Sprint("list ", k), append(names, "nil")...).Mark(figures.Muted, len(names))
		for index := range names {
			row.Link(index, index+1, figures.Plain)
		}
		return figures.Stack(topView, row.Variables(labels))
	}, &grid.Head)
}
