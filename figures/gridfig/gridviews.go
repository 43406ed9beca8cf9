package gridfig

import (
	"fmt"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
)

// FillView returns a view for [figures.StepThrough] that draws g during [grid.LiuYang.Fill] of boxes: a top
// view with the cells home and c, and the slots of the current object.
func FillView(g *grid.Grid, boxes []geom.AABB) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		object, hasObject := scope.Int("object")
		if !hasObject || object >= min(len(boxes), g.Len()) {
			return figures.Stack(drawTopView(boxes, g.Edge), drawSlotRow(make([]grid.Entry, grid.Types), false).Variables(nil))
		}
		s := drawTopView(boxes, g.Edge).Mark(figures.Focus, object)
		alt := fmt.Sprintf("object is %s.", scene.Letter(object))
		home, hasHome := scope.Value("home").(grid.Cell)
		homeName := "home"
		if c, ok := scope.Value("c").(grid.Cell); ok && c == home {
			homeName = "home, c"
		} else if ok {
			alt += labelCell(s, c, g.Edge, "c", figures.Muted)
		}
		if hasHome {
			alt += labelCell(s, home, g.Edge, homeName, figures.Structure)
		}
		slots := g.Slots[object*grid.Types:][:grid.Types]
		isHomeWritten := slots[0] != 0 || scope.Value("control") != nil || g.Controls[object].Touches != 0
		return figures.Stack(s.Alt(alt), drawSlotRow(slots, isHomeWritten).Variables(scope.Labels("usedCount")))
	}, &g.Slots, &g.Controls)
}

// drawSlotRow draws one object's slots, and leaves blank those that are still zero. Zero is also the entry
// of object 0 at home in cell (0, 0, 0), so slot 0 is drawn if isHomeWritten is true.
func drawSlotRow(slots []grid.Entry, isHomeWritten bool) *figures.Cells {
	texts, roles := make([]string, len(slots)), make([]figures.Role, len(slots))
	for i, e := range slots {
		switch {
		case e == grid.NoEntry:
			texts[i], roles[i] = formatHashColumn(e.Hash()), figures.Muted
		case i == 0 && isHomeWritten:
			texts[i], roles[i] = formatHashColumn(e.Hash()), figures.Structure
		case e == 0:
			texts[i] = "\n\n"
		default:
			texts[i] = formatHashColumn(e.Hash())
		}
	}
	cells := figures.NewCells().Row("slots", texts...)
	for i, role := range roles {
		cells.Mark(role, i)
	}
	return cells.Alt(fmt.Sprintf("The slots are %v.", slots))
}

// PassView returns a view for [figures.StepThrough] that draws g during [grid.LiuYang.Candidates]: a top view
// of boxes with the current cell and pair, and the run of that cell's entries.
func PassView(g *grid.Grid, boxes []geom.AABB) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		s := drawTopView(boxes, g.Edge)
		c, hasCell := scope.Value("Candidates:c").(grid.CollisionCell)
		if !hasCell {
			return figures.Stack(s, figures.NewCells().Row("run", "").Variables(nil))
		}
		run := g.Run(c)
		passType := run[0].Hash().Type()
		cell := findCellOfType(boxes[run[0].Object()], passType, g.Edge)
		alt := labelCell(s, cell, g.Edge, fmt.Sprint("type ", passType), getCellTypeRole(passType))
		a, hasA := scope.Int("a")
		b, hasB := scope.Int("b")
		if hasA && hasB {
			role, outcome := classifyTest(scope.Value("hit"))
			s.Pair(a, b, role)
			alt += fmt.Sprintf(" %s and %s %s.", scene.Letter(a), scene.Letter(b), outcome)
		}
		if corner, ok := scope.Value("corner").(geom.Vec3); ok {
			s.Dot(corner, figures.Focus).Label("corner")
		}
		return figures.Stack(s.Alt(alt), drawRun(run, scope))
	}, &g.Entries)
}

// classifyTest returns the role and the description of a pair. hit is the result of its overlap test, or nil.
func classifyTest(hit any) (role figures.Role, outcome string) {
	switch hit {
	case true:
		return figures.Found, "overlap"
	case false:
		return figures.Tested, "are apart"
	}
	return figures.Focus, "are about to be tested"
}

// drawRun draws the objects of run, labelled with the variables first and second of scope.
func drawRun(run []grid.Entry, scope *figures.Scope) *figures.Cells {
	var objects []string
	var labels []figures.Label
	for i, e := range run {
		objects = append(objects, formatEntryObject(e))
		for _, name := range []string{"first", "second"} {
			if scope.Value("Candidates:"+name) == e {
				labels = append(labels, figures.Label{Index: i, Text: name})
			}
		}
	}
	return figures.NewCells().Row("run of "+run[0].Hash().String(), objects...).Variables(labels)
}

// findCellOfType returns the cell of type t that box overlaps. box must overlap one, and be at most cellSize wide.
func findCellOfType(box geom.AABB, t grid.Type, cellSize float64) grid.Cell {
	cell := grid.CellOf(grid.Point{float64(box.Min[geom.X]), float64(box.Min[geom.Y]), float64(box.Min[geom.Z])}, cellSize)
	differentBits := cell.Type() ^ t
	for axis := range cell {
		cell[axis] += int64(differentBits >> axis & 1)
	}
	return cell
}

// drawTopView draws boxes over the whole of the grid cells that they overlap.
func drawTopView(boxes []geom.AABB, cellSize float64) *figures.Sketch {
	view := grid.Cell{}.Box(cellSize)
	if len(boxes) > 0 {
		bounds := geom.Bounds(boxes)
		view = findPlanarCell(bounds.Min, cellSize).Box(cellSize).Union(findPlanarCell(bounds.Max, cellSize).Box(cellSize))
	}
	return figures.Above(boxes).ViewBox(view).Size(300, 260).Grid(cellSize, figures.Structure)
}

// labelCell shades c in s, and returns a sentence for the alt text. It writes name at the bottom of c in an even
// row and at the top in an odd row, away from the boxes that cross the border between the two.
func labelCell(s *figures.Sketch, c grid.Cell, cellSize float64, name string, role figures.Role) (alt string) {
	box := c.Box(cellSize)
	z, nudge := box.Min[geom.Z], 6.0
	if c[geom.Z]&1 == 1 {
		z, nudge = box.Max[geom.Z], -9
	}
	s.Box(box, role).Behind().Text(float64(box.Min[geom.X]), float64(z), name, figures.Plain).Small().Bold().AlignLeft().Nudge(4, nudge)
	return fmt.Sprintf(" %s: cell %v.", name, c.Hash())
}
