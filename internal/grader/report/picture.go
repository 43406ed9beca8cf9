package report

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"

	"example.com/broadphase/figures"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

// The size limits of a picture. The failure message describes the omitted data.
const (
	maxShapes = 200
	maxCells  = 24
	maxNodes  = 127
	maxBoxes  = 40 // above this count, only one wrong pair is drawn
)

const failureAltText = "A picture of the failing case"

// renderPicture renders p as HTML with the alternative text alt, or returns "" if p is empty.
func renderPicture(p harness.Picture, alt string) (page template.HTML) {
	// Part of p comes from the answer, and package figures panics on invalid values such as NaN. The
	// failure is then reported without a picture.
	defer func() { _ = recover() }()
	var parts []figures.Figure
	if len(p.Boxes)+len(p.Regions)+len(p.Balls)+len(p.Arrows)+len(p.Got)+len(p.Want) > 0 {
		parts = append(parts, drawGeometry(p))
	}
	if len(p.Rows) > 0 {
		parts = append(parts, drawRows(p.Rows))
	}
	if len(p.Trees) > 0 {
		parts = append(parts, drawTrees(p.Trees))
	}
	if len(parts) == 0 {
		return ""
	}
	return template.HTML(figures.Stack(parts...).Alt(alt).HTML())
}

// drawGeometry draws a top view and a side view of p, since disjoint boxes can overlap in one
// projection.
func drawGeometry(p harness.Picture) figures.Figure {
	if len(p.Boxes) > maxBoxes {
		if missing := filterValidPairs(p.Missing, len(p.Boxes)); len(missing) > 0 {
			return drawIsolatedPair(p.Boxes, missing[0], figures.Missed, "missing")
		}
		if extra := filterValidPairs(p.Extra, len(p.Boxes)); len(extra) > 0 {
			return drawIsolatedPair(p.Boxes, extra[0], figures.Focus, "extra")
		}
	}
	var clippedCount int
	p.Arrows, clippedCount = clipArrows(p.Arrows, p.Boxes)
	views := figures.Beside(drawShapes(figures.Above(p.Boxes), p).Title("From above"), drawShapes(figures.Side(p.Boxes), p).Title("From the side"))
	for _, entry := range []struct {
		count int
		role  figures.Role
		text  string
	}{
		{len(p.Found), figures.Found, "found"},
		{len(p.Missing), figures.Missed, "missing"},
		{len(p.Extra), figures.Focus, "extra"},
		{len(p.Want), figures.Found, "expected"},
		{len(p.Got), figures.Missed, "got"},
		{clippedCount, figures.Focus, "the arrow is cut short"},
	} {
		if entry.count > 0 {
			views.Legend(entry.role, entry.text)
		}
	}
	return views
}

// clipArrows shortens each arrow that is over 50 times as long as the scene, and would dominate the
// scale of the view. It also returns the number of shortened arrows.
func clipArrows(arrows []harness.Arrow, boxes []geom.AABB) (clipped []harness.Arrow, clippedCount int) {
	if len(boxes) == 0 {
		return arrows, 0
	}
	getMaxExtent := func(b geom.AABB) float64 { return max(b.Extent(geom.X), b.Extent(geom.Y), b.Extent(geom.Z)) }
	scene := geom.Bounds(boxes)
	for _, a := range arrows {
		sceneExtent := getMaxExtent(scene.Union(geom.AABB{Min: a.From, Max: a.From}))
		if length := getMaxExtent(geom.AABB{Min: a.From.Min(a.To), Max: a.From.Max(a.To)}); sceneExtent > 0 && length > 50*sceneExtent {
			a.To = a.From.Add(a.To.Sub(a.From).Scale(float32(sceneExtent / length)))
			clippedCount++
		}
		clipped = append(clipped, a)
	}
	return clipped, clippedCount
}

// drawIsolatedPair draws the two boxes of pair, without the other boxes.
func drawIsolatedPair(boxes []geom.AABB, pair geom.Pair, role figures.Role, label string) figures.Figure {
	view := func(s *figures.Sketch, title string) figures.Figure {
		for _, id := range []int{pair.A, pair.B} {
			s.Box(boxes[id], role).Label(strconv.Itoa(id))
		}
		return s.Title(title).Size(280, 220)
	}
	views := figures.Beside(view(figures.Above(nil), "From above"), view(figures.Side(nil), "From the side"))
	return views.Legend(role, fmt.Sprintf("%s: %v, without the other %d boxes", label, pair, len(boxes)-2))
}

func drawShapes(s *figures.Sketch, p harness.Picture) *figures.Sketch {
	for _, region := range truncateSlice(p.Regions, maxShapes) {
		s.Box(region, figures.Structure).Outline().Behind()
	}
	for _, ball := range truncateSlice(p.Balls, maxShapes) {
		x, y := s.Project(ball.Centre)
		s.Circle(x, y, float64(ball.Radius), figures.Focus).Dot(ball.Centre, figures.Focus).Small()
	}
	for _, arrow := range truncateSlice(p.Arrows, maxShapes) {
		s.Vector(arrow.From, arrow.To, figures.Focus)
	}
	for _, box := range filterValidBoxes(p.Want) {
		s.Box(box, figures.Found).Outline().Bold()
	}
	for _, box := range filterValidBoxes(p.Got) {
		s.Box(box, figures.Missed).Outline().Dashed()
	}
	n := len(p.Boxes)
	return s.Pairs(filterValidPairs(p.Found, n), figures.Found).Pairs(filterValidPairs(p.Extra, n), figures.Focus).Pairs(filterValidPairs(p.Missing, n), figures.Missed).Size(280, 220)
}

// filterValidPairs returns the pairs of two distinct indices in [0, boxCount). An answer may report
// invalid pairs.
func filterValidPairs(pairs []geom.Pair, boxCount int) []geom.Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p geom.Pair) bool { return min(p.A, p.B) < 0 || max(p.A, p.B) >= boxCount || p.A == p.B })
}

func filterValidBoxes(boxes []geom.AABB) []geom.AABB {
	return slices.DeleteFunc(slices.Clone(truncateSlice(boxes, maxShapes)), func(b geom.AABB) bool { return b.Check() != nil })
}

// drawRows draws the same index range of each of rows, with "…" for omitted cells.
func drawRows(rows []harness.Row) figures.Figure {
	rows = truncateSlice(rows, figures.MaxRows)
	from, to := selectCellRange(rows)
	cells := figures.NewCells()
	for _, row := range rows {
		if len(row.Cells) == 0 {
			cells.Row(row.Label, "empty").Mark(figures.Muted, 0)
			continue
		}
		var texts []string
		if from > 0 {
			texts = append(texts, "…")
		}
		shift := len(texts) - from
		for i := from; i < min(to, len(row.Cells)); i++ {
			texts = append(texts, fmt.Sprintf("%.40s", row.Cells[i]))
		}
		if len(row.Cells) > to {
			texts = append(texts, "…")
		}
		cells.Row(row.Label, texts...)
		for _, i := range row.Wrong {
			cells.Mark(figures.Missed, min(i+shift, len(texts)-1))
		}
	}
	return cells
}

// selectCellRange returns the index range of rows to draw: the first maxCells cells if they include the
// first wrong cell, and otherwise a window centred on that cell.
func selectCellRange(rows []harness.Row) (from, to int) {
	var wrong []int
	for _, row := range rows {
		wrong = append(wrong, row.Wrong...)
	}
	if len(wrong) == 0 || slices.Min(wrong) < maxCells {
		return 0, maxCells
	}
	const contextSize = 5
	return slices.Min(wrong) - contextSize, slices.Min(wrong) + contextSize + 1
}

func drawTrees(trees []harness.Tree) figures.Figure {
	var drawn []figures.Figure
	for _, tree := range trees {
		t := figures.NewTree().Title(tree.Label)
		for i, node := range truncateSlice(tree.Nodes, maxNodes) {
			role := figures.Plain
			if node.Wrong {
				role = figures.Missed
			}
			if i == 0 {
				node.Parent = -1
			}
			t.Node(i, node.Parent, node.Label, role)
		}
		drawn = append(drawn, t)
	}
	return figures.Beside(drawn...)
}

func truncateSlice[E any](items []E, maxLength int) []E { return items[:min(len(items), maxLength)] }
