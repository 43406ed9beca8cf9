package gridfig

import (
	"fmt"
	"math"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

// planarCellTypes lists the cell types that occur in the plane y = 0.
var planarCellTypes = []grid.Type{0, 1, 4, 5}

func getCellTypeRole(t grid.Type) figures.Role {
	return []figures.Role{figures.Group(5), figures.Group(1), figures.Group(0), figures.Group(3)}[t&1|t>>2<<1]
}

// drawGrid draws a top view of boxes over the grid cells in view. It shades each cell for which
// isShaded returns true.
func drawGrid(boxes []geom.AABB, view geom.AABB, cellSize float64, isShaded func(grid.Cell) bool) *figures.Sketch {
	s := figures.Above(boxes).View(float64(view.Min[geom.X]), float64(view.Min[geom.Z]), float64(view.Max[geom.X]), float64(view.Max[geom.Z])).
		Size(440, 380).Grid(cellSize, figures.Structure)
	first, last := findPlanarCell(view.Min, cellSize), findPlanarCell(view.Max, cellSize)
	if cells := float64(last[geom.X]-first[geom.X]+1) * float64(last[geom.Z]-first[geom.Z]+1); cells > 1000 || cellSize <= 0 {
		panic(fmt.Errorf("gridfig: cellSize must be > 0 and give at most 1000 visible cells, got %g: increase it", cellSize))
	}
	for x := first[geom.X]; x <= last[geom.X]; x++ {
		for z := first[geom.Z]; z <= last[geom.Z]; z++ {
			if c := (grid.Cell{x, 0, z}); isShaded(c) {
				s.Box(c.Box(cellSize), getCellTypeRole(c.Type())).Behind()
			}
		}
	}
	return s
}

func findPlanarCell(p geom.Vec3, cellSize float64) grid.Cell {
	return grid.CellOf(grid.Point{float64(p[geom.X]), 0, float64(p[geom.Z])}, cellSize)
}

func shadeAllCells(grid.Cell) bool { return true }
func shadeNoCells(grid.Cell) bool  { return false }

func addCellTypeLegend(s *figures.Sketch) *figures.Sketch {
	for _, t := range planarCellTypes {
		s.Legend(getCellTypeRole(t), fmt.Sprint("type ", t))
	}
	return s
}

// computePaddedBounds returns the bounds of boxes, expanded by margin on every side.
func computePaddedBounds(boxes []geom.AABB, margin float32) geom.AABB {
	b, m := geom.Bounds(boxes), geom.V(margin, margin, margin)
	return geom.AABB{Min: b.Min.Sub(m), Max: b.Max.Add(m)}
}

// drawFootprint adds the top view of f to s.
func drawFootprint(s *figures.Sketch, f grid.Footprint, role figures.Role) *figures.Sketch {
	x, z := f.Centre[geom.X], f.Centre[geom.Z]
	if f.Radius > 0 {
		return s.Circle(x, z, f.Radius, role)
	}
	return s.Rect(x-f.Half[geom.X], z-f.Half[geom.Z], x+f.Half[geom.X], z+f.Half[geom.Z], role)
}

// Homes draws the serial uniform grid of boxes and its overlap tests. The cell size is the extent of the
// widest box.
func Homes(boxes []geom.AABB) *figures.Sketch {
	var serial grid.Serial
	var steps trace.Recorder
	serial.Observe(steps.Record)
	_, err := serial.Pairs(boxes, nil)
	panicOnError(err)
	return figures.Above(boxes).Grid(serial.Edge, figures.Structure).Trace(steps.Steps).
		Title(fmt.Sprintf("Cells of %.3g: %d tests", serial.Edge, serial.Work().Tests))
}

// Types draws the colouring of the cells by type, with a box that overlaps one cell of each type.
func Types() *figures.Sketch {
	s := drawGrid(nil, geom.Box(-2, 0, -1, 3.999, 0, 2.999), 1, shadeAllCells).Size(440, 300)
	for i := range int64(24) {
		c := grid.Cell{i%6 - 2, 0, i/6 - 1}
		s.Text(float64(c[geom.X])+0.5, float64(c[geom.Z])+0.5, fmt.Sprint(c.Type()), getCellTypeRole(c.Type())).Bold()
	}
	return s.Rect(0.65, 0.6, 1.4, 1.35, figures.Plain).Dashed().
		Alt("Cells in four colours, so that cells of one colour never touch. A box on a corner meets one cell of each.")
}

// footprintsOverlap reports whether a and b, each a sphere or a box, overlap.
func footprintsOverlap(a, b grid.Footprint) bool {
	distance := 0.0
	for axis := range 3 {
		gap := math.Abs(a.Centre[axis]-b.Centre[axis]) - a.Half[axis] - b.Half[axis]
		distance = math.Hypot(distance, max(gap, 0))
	}
	return distance <= a.Radius+b.Radius
}

// Loss draws a top view of a and b with their footprints multiplied by scale, and reports in the title
// whether Le Grand's rules produce a false negative.
func Loss(a, b grid.Footprint, scale, cellSize float64) *figures.Sketch {
	var tally variants.GridTally
	panicOnError(tally.Try(a, b, scale, cellSize))
	outcome, role := "found", figures.Found
	if !footprintsOverlap(a, b) {
		outcome, role = "apart, so no pair", figures.Tested
	} else if tally.Unreached > 0 {
		outcome, role = "lost, in no home together", figures.Missed
	} else if tally.Skipped > 0 {
		outcome, role = "lost, wrongly skipped", figures.Missed
	}
	midpoint := geom.V(float32(a.Centre[geom.X]+b.Centre[geom.X])/2, 0, float32(a.Centre[geom.Z]+b.Centre[geom.Z])/2)
	s := drawGrid(nil, geom.Around(midpoint, geom.V(4, 0, 4)), cellSize, shadeAllCells).Size(270, 270)
	for _, f := range []grid.Footprint{a, b} {
		drawFootprint(s, variants.ScaleFootprint(f, scale), figures.Plain).Outline().Dashed()
		drawFootprint(s, f, role).Point(f.Centre[geom.X], f.Centre[geom.Z], figures.Plain).Small()
	}
	title := fmt.Sprintf("s = %.3g, L = %.3g: %s", scale, cellSize, outcome)
	return addCellTypeLegend(s).Title(title).Alt("Two objects and their footprints. " + title)
}
