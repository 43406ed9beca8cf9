package figures

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/reference/geom"
)

// Above these limits, a sketch draws an evenly spaced sample and adds a note below the picture.
const (
	MaxBoxes      = 1000 // in a top view or a side view
	MaxSolidBoxes = 400  // in a 3D view
	MaxPairs      = 600  // the limit on intersections and connecting lines
)

// sampleItemsEvenly returns at most limit of items, evenly spaced.
func sampleItemsEvenly[T any](items []T, limit int) []T {
	if len(items) <= limit {
		return items
	}
	sample := make([]T, limit)
	for i := range sample {
		sample[i] = items[i*len(items)/limit]
	}
	return sample
}

// sampleItemsByPriority is sampleItemsEvenly with up to half of limit reserved for the items for which hasPriority is
// true.
func sampleItemsByPriority[T any](items []T, limit int, hasPriority func(T) bool) []T {
	if len(items) <= limit {
		return items
	}
	prioritised := slices.DeleteFunc(slices.Clone(items), func(t T) bool { return !hasPriority(t) })
	others := slices.DeleteFunc(slices.Clone(items), hasPriority)
	prioritised = sampleItemsEvenly(prioritised, max(limit/2, limit-len(others)))
	return append(sampleItemsEvenly(others, limit-len(prioritised)), prioritised...)
}

func (c *canvas) drawBoxes(s *sketchModel) {
	var ids []int
	for id, b := range s.boxes {
		if c.intersectsView(s.camera.ProjectSilhouette(b)) {
			ids = append(ids, id)
		}
	}
	limit, visibleCount := MaxBoxes, len(ids)
	if s.camera == render.OrthographicCamera {
		limit = MaxSolidBoxes
	}
	ids = sampleItemsByPriority(ids, limit, func(id int) bool { return s.roles[id] > Muted })
	c.addSamplingNote(len(ids), visibleCount, "boxes")
	slices.SortStableFunc(ids, func(i, j int) int {
		if s.camera == render.OrthographicCamera {
			return cmp.Compare(render.ComputeDepth(s.boxes[j]), render.ComputeDepth(s.boxes[i]))
		}
		return cmp.Compare(s.roles[i].getPriority(), s.roles[j].getPriority())
	})
	for _, id := range ids {
		c.drawBox(s.boxes[id], shape{role: s.roles[id], isSmall: c.isDense, isBold: s.roles[id] == Focus}.getStyle())
	}
	slices.Sort(ids) // so that label positions do not depend on roles
	for _, id := range ids {
		if id < len(s.names) {
			c.labels.AddRegionLabel(c.computeLabelRegion(s.boxes[id]), s.names[id], render.NewTextStyle(s.roles[id].getTextColour(), render.NormalFontSize).WithBold(), false)
		}
	}
}

// computeLabelRegion returns the pixel area for the label of b. In the 3D view it is on the front face.
func (c *canvas) computeLabelRegion(b geom.AABB) render.Rect {
	if c.camera != render.OrthographicCamera {
		return c.computePixelBounds(c.camera.ProjectSilhouette(b))
	}
	r := c.computePixelBounds(c.camera.ProjectCorners(b, 0, 1, 3, 2))
	return render.NewCentredRect(r.Centre(), r.Width()/2, min(r.Height(), 16))
}

func (c *canvas) drawPairs(s *sketchModel) {
	pairs := slices.DeleteFunc(slices.Clone(s.pairs), func(p markedPair) bool {
		return !c.intersectsView(s.camera.ProjectSilhouette(s.boxes[p.A].Union(s.boxes[p.B])))
	})
	shown := sampleItemsByPriority(pairs, MaxPairs, func(p markedPair) bool { return p.role != Tested })
	c.addSamplingNote(len(shown), len(pairs), "pairs")
	slices.SortStableFunc(shown, func(p, q markedPair) int { return cmp.Compare(p.role.getPriority(), q.role.getPriority()) })
	for _, p := range shown {
		a, b, hue := s.boxes[p.A], s.boxes[p.B], p.role.getColour()
		style := render.NewStrokeStyle(hue, 2.5)
		if len(s.boxes) > maxLabelledBoxes {
			style.StrokeWidth = 1
		}
		switch lo, hi := max(a.Min[geom.X], b.Min[geom.X]), min(a.Max[geom.X], b.Max[geom.X]); {
		case s.camera == render.IntervalCamera && lo <= hi:
			band := a.Union(b)
			band.Min[geom.X], band.Max[geom.X] = lo, hi
			c.drawBox(band, render.Style{Fill: hue.WithAlpha(0.3)})
		case geom.Overlap(a, b):
			style.Fill = hue.WithAlpha(0.7)
			if s.camera == render.OrthographicCamera { // the intersection may be behind a third box, which must remain visible
				style.Fill = hue.WithAlpha(0.5)
			}
			c.drawBox(a.Intersection(b), style)
		default:
			c.drawConnector(c.computeLabelRegion(a), c.computeLabelRegion(b), p.role, len(s.boxes) <= maxLabelledBoxes)
		}
	}
}

// drawConnector draws a line between the centres of a and b. If hasLabels is true, the line stops short of
// their labels.
func (c *canvas) drawConnector(a, b render.Rect, role Role, hasLabels bool) {
	from, to := a.Centre(), b.Centre()
	if !hasLabels {
		c.AddLine(render.Style{Stroke: role.getColour().WithAlpha(0.7), StrokeWidth: 0.8}, from, to)
		return
	}
	gap := to.Sub(from).Normalise().Scale(min(12, to.Sub(from).Length()/4))
	from, to = from.Add(gap), to.Sub(gap)
	c.AddLine(shape{role: role, isBold: role == Focus, isOutline: true}.getStyle(), from, to)
	c.AddCircle(render.NewFillStyle(role.getColour()), from, 2.5)
	c.AddCircle(render.NewFillStyle(role.getColour()), to, 2.5)
}

func (c *canvas) addSamplingNote(shownCount, totalCount int, itemsName string) {
	if shownCount < totalCount {
		c.notes = append(c.notes, fmt.Sprintf("Showing %s of %s %s.", Commas(shownCount), Commas(totalCount), itemsName))
	}
}

// drawFloor draws the ground plane and the axis indicator. Each labelled box also gets a shadow, and dashed
// vertical lines to it if the box is above the ground.
func (c *canvas) drawFloor(s *sketchModel) {
	floor := s.computeFloor()
	projectBase := func(b geom.AABB) []render.Point { return c.convertToPixels(c.camera.ProjectCorners(b, 1, 0, 4, 5)) }
	c.drawClippedPolygon(render.Style{Fill: render.SurfaceColour.WithAlpha(1), Stroke: render.BorderColour.WithAlpha(1), StrokeWidth: 1}, projectBase(floor))
	for _, b := range s.boxes[:min(len(s.names), maxLabelledBoxes)] {
		shadow := b
		shadow.Min[geom.Y] = floor.Min[geom.Y]
		c.drawClippedPolygon(render.NewFillStyle(render.BorderColour), projectBase(shadow))
		for i, corner := range projectBase(b)[:3] {
			if shadowCorner := projectBase(shadow)[i]; shadowCorner != corner {
				c.drawClippedLine(render.Style{Stroke: Muted.getColour().WithAlpha(1), StrokeWidth: 1, IsDashed: true}, corner, shadowCorner)
			}
		}
	}
	origin := render.NewPoint(20, c.frame.Max.Y-12)
	for axis := range 3 {
		var v geom.Vec3
		v[axis] = 1
		d := c.camera.Project(v).Normalise()
		d.Y = -d.Y
		c.AddArrow(render.NewStrokeStyle(render.SecondaryTextColour, 1), origin, origin.Add(d.Scale(24)))
		c.AddText(render.NewTextStyle(render.SecondaryTextColour, render.SmallFontSize), origin.Add(d.Scale(31)), geom.AxisName(axis))
	}
}
