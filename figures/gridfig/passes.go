package gridfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// A planarGrid is a uniform grid built in the plane y = 0, by the paper's method or Le Grand's.
type planarGrid struct {
	*grid.Grid
	runPass      func(t grid.Type, test func(a, b int) bool, dst []geom.Pair) []geom.Pair
	boxes        []geom.AABB
	footprints   []grid.Footprint // nil in the paper's method
	fillRecorder trace.Recorder   // the trace events of Fill
}

// buildLiuYangGrid builds the uniform grid of boxes with cellSize, as Liu and Yang's paper specifies.
func buildLiuYangGrid(boxes []geom.AABB, cellSize float64) *planarGrid {
	g := grid.NewLiuYang(cellSize, 1)
	f := &planarGrid{Grid: &g.Grid, runPass: g.Pass, boxes: boxes}
	g.Observe(f.fillRecorder.Record)
	defer g.Observe(nil)
	panicOnError(g.Build(projectOntoXZ(boxes)))
	return f
}

// buildLeGrandGrid builds the uniform grid of boxes with cellSize, by Le Grand's rules.
func buildLeGrandGrid(boxes []geom.AABB, cellSize float64) *planarGrid {
	g := grid.NewGrid(cellSize, 1)
	f := &planarGrid{Grid: g, runPass: g.Pass, boxes: boxes, footprints: grid.Squares(boxes, 2)}
	g.Observe(f.fillRecorder.Record)
	defer g.Observe(nil)
	panicOnError(g.Build(f.footprints))
	return f
}

func projectOntoXZ(boxes []geom.AABB) []geom.AABB {
	projected := slices.Clone(boxes)
	for i := range projected {
		projected[i].Min[geom.Y] = 0
		projected[i].Max[geom.Y] = 0
	}
	return projected
}

// findEntryCell returns the cell that contains the entry e.
func (f *planarGrid) findEntryCell(e grid.Entry) grid.Cell {
	index := slices.IndexFunc(f.fillRecorder.Steps, func(s trace.Step) bool {
		return s.A == e.Object() && grid.Type(s.Place) == e.Hash().Type()
	})
	return findPlanarCell(f.fillRecorder.Steps[index].Box.Centre(), f.Edge)
}

// Entering animates the cell assignment of [grid.LiuYang.Fill] for boxes and cellSize in a top view, one
// box per step.
func Entering(boxes []geom.AABB, cellSize float64) *figures.Player {
	return buildLiuYangGrid(boxes, cellSize).animateFill("Home cells and phantom cells")
}

// Filling animates the cell assignment of [grid.Grid.Fill] for boxes and cellSize in a top view, one
// footprint per step.
func Filling(boxes []geom.AABB, cellSize float64) *figures.Player {
	return buildLeGrandGrid(boxes, cellSize).animateFill("The cells of the doubled footprints")
}

func (f *planarGrid) animateFill(title string) *figures.Player {
	player := figures.NewPlayer(title)
	for object, box := range f.boxes {
		s := drawGrid(f.boxes, computePaddedBounds(f.boxes, 4), f.Edge, shadeNoCells).Mark(figures.Focus, object)
		var home grid.Cell
		phantomCount := 0
		for _, step := range f.fillRecorder.Steps {
			switch {
			case step.A != object:
			case step.Kind == grid.HomeCell:
				s.Box(step.Box, figures.Structure).Behind().Bold()
				home = findPlanarCell(step.Box.Centre(), f.Edge)
			default:
				s.Box(step.Box, figures.Muted).Behind()
				phantomCount++
			}
		}
		legend := "box"
		if f.footprints != nil {
			drawFootprint(s, f.footprints[object], figures.Focus).Outline().Dashed()
			legend = "box, and its footprint dashed"
		}
		s.Legend(figures.Focus, legend).Legend(figures.Structure, "home").Legend(figures.Muted, "phantom")
		centre := box.Centre()
		player.Add(s, fmt.Sprintf("%s has its centre at x = %.3g, z = %.3g, so it is at home in cell (%d, 0, %d).",
			scene.Letter(object), centre[geom.X], centre[geom.Z], home[geom.X], home[geom.Z]), figures.Count("phantoms", phantomCount))
	}
	return player.Stills(slices.Compact([]int{0, min(3, len(f.boxes)-1)})...)
}

// Searching animates the paper's collision passes for boxes and cellSize in a top view, one overlap test
// per step.
func Searching(boxes []geom.AABB, cellSize float64) *figures.Player {
	return buildLiuYangGrid(boxes, cellSize).animateTests("The paper's passes, test by test")
}

// Meetings animates the collision passes with Le Grand's rules for boxes and cellSize in a top view, one
// candidate pair per step.
func Meetings(boxes []geom.AABB, cellSize float64) *figures.Player {
	return buildLeGrandGrid(boxes, cellSize).animateTests("The passes under Le Grand's rules")
}

func (f *planarGrid) animateTests(title string) *figures.Player {
	player, matrix := figures.NewPlayer(title), figures.PairMatrix(len(f.boxes))
	duplicateLegend := "skipped"
	if f.footprints == nil {
		duplicateLegend = "reported by another cell"
	}
	var cell grid.Cell
	testCount := 0
	f.Observe(func(step trace.Step) {
		var role figures.Role
		var outcome string
		switch step.Kind {
		case grid.CellStarted:
			cell = f.findEntryCell(f.Entries[step.Place])
			return
		case grid.Skipped:
			role, outcome = figures.Focus, "are skipped, as the work of an earlier pass."
		case grid.NotOwned:
			role, outcome = figures.Focus, "overlap, but another cell is their owner."
		case trace.Hit:
			role, outcome = figures.Found, "overlap, and are reported."
		case trace.Miss:
			role, outcome = figures.Tested, "are "+figures.DescribeSeparation(f.boxes[step.A], f.boxes[step.B])+"."
		default:
			return
		}
		if step.Kind != grid.Skipped {
			testCount++
		}
		if role != figures.Focus {
			matrix.Pair(step.A, step.B, role)
		}
		s := drawGrid(f.boxes, computePaddedBounds(f.boxes, 2), f.Edge, shadeNoCells).Size(380, 320).Box(cell.Box(f.Edge), figures.Structure).Behind().Pair(step.A, step.B, role)
		panels := figures.Beside(s, matrix).Legend(figures.Structure, "this cell").Legend(figures.Tested, "apart").
			Legend(figures.Found, "overlapping").Legend(figures.Focus, duplicateLegend)
		caption := fmt.Sprintf("Pass %d, cell %v: %s and %s %s", cell.Type(), cell.Hash(), scene.Letter(step.A), scene.Letter(step.B), outcome)
		player.Add(panels, caption, figures.Count("tests", testCount))
	})
	for _, t := range planarCellTypes {
		f.runPass(t, grid.Overlapping(f.boxes), nil)
	}
	if player.Len() == 0 {
		player.Add(drawGrid(f.boxes, computePaddedBounds(f.boxes, 2), f.Edge, shadeNoCells), "No cell has a pair to test.", figures.Count("tests", 0))
	}
	return player
}

// Passes animates the paper's collision passes for boxes in a top view, one pass per step. It shades the
// cells that each pass processes.
func Passes(boxes []geom.AABB) *figures.Player {
	f := buildLiuYangGrid(boxes, grid.CellFactor*grid.Widest(projectOntoXZ(boxes)))
	player := figures.NewPlayer(fmt.Sprintf("%d boxes, in four passes", len(boxes)))
	pairCount := 0
	for _, t := range planarCellTypes {
		searched, isInPass := map[grid.Cell]bool{}, map[int]bool{}
		for _, c := range f.Cells[t] {
			searched[f.findEntryCell(f.Entries[c.Start])] = true
			for _, e := range f.Run(c) {
				isInPass[e.Object()] = true
			}
		}
		newPairs := f.runPass(t, grid.Overlapping(boxes), nil)
		pairCount += len(newPairs)
		s := drawGrid(boxes, computePaddedBounds(boxes, 0.5), f.Edge, func(c grid.Cell) bool { return searched[c] }).Size(560, 480)
		for id := range boxes {
			if !isInPass[id] {
				s.Mark(figures.Muted, id)
			}
		}
		addCellTypeLegend(s.Pairs(newPairs, figures.Found)).Legend(figures.Found, "found now").Legend(figures.Muted, "not in this pass")
		player.Add(s, fmt.Sprintf("The tinted cells are those of type %d with two boxes or more. All are searched at once.", t),
			figures.Count("cells", len(searched)), figures.Count("pairs so far", pairCount))
	}
	return player
}
