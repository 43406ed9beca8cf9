package sectorfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

// computePlaneOrigin returns the intersection of the three splitting planes of s in world space.
func computePlaneOrigin(s *variants.SectorsByCentre) geom.Vec3 {
	return s.Camera.Add(s.Grid.ActualGridVariance)
}

// addListRow adds the list of sector k to cells as a row.
func addListRow(cells *figures.Cells, g *sectors.CameraAlignedCollisionGrid, k int) *figures.Cells {
	var names []string
	for _, id := range g.List(k) {
		names = append(names, scene.Letter(id))
	}
	return cells.Row(fmt.Sprint("list ", k), names...)
}

func describeOverlapTest(step trace.Step, boxes []geom.AABB) string {
	if step.Kind == trace.Miss {
		return figures.DescribeSeparation(boxes[step.A], boxes[step.B])
	}
	return "they overlap"
}

// PairLoop builds the linked lists of s, and animates the nested loop over the pairs of each list.
func PairLoop(s *variants.SectorsByCentre) *figures.Player {
	s.Build()
	player, k := figures.NewPlayer("Two pointers, one list"), 0
	var tests []trace.Step
	s.Grid.Observe(func(step trace.Step) {
		if step.Kind == sectors.EnterSector {
			k = step.Place
		}
		if step.Kind != trace.Hit && step.Kind != trace.Miss {
			return
		}
		tests = append(tests, step)
		list := s.Grid.List(k)
		i, j := slices.Index(list, step.A), slices.Index(list, step.B)
		cells := addListRow(figures.NewCells(), s.Grid, k).Mark(figures.Focus, i, j).Pointer(i, "first").Pointer(j, "second")
		for coordinate := range len(list) - 1 {
			cells.Link(coordinate, coordinate+1, figures.Plain)
		}
		move := "second follows one link"
		if j == i+1 {
			move = "first is at " + scene.Letter(step.A) + ", and second starts just after it"
		}
		topView := Planes(s.Boxes, computePlaneOrigin(s)).Pair(step.A, step.B, figures.Focus).Size(320, 320)
		player.Add(figures.Beside(topView, figures.Stack(cells, figures.PairMatrix(len(s.Boxes)).Trace(tests))).
			Legend(figures.Focus, "being tested").Legend(figures.Tested, "tested, apart").Legend(figures.Found, "overlapping"),
			fmt.Sprintf("Pointer %s. Test %s against %s: %s.", move, scene.Letter(step.A), scene.Letter(step.B), describeOverlapTest(step, s.Boxes)), figures.Count("tests", len(tests)))
	})
	defer s.Grid.Observe(nil)
	s.Pairs()
	return player.Stills(player.Len() / 2)
}

// Exact animates the pair search of a [sectors.ExactGrid] on boxes, and shows the deduplication rule that
// assigns each pair to one sector.
func Exact(boxes []geom.AABB, planes geom.Vec3) *figures.Player {
	var grid sectors.ExactGrid
	ids := make([]int, len(boxes))
	for i := range ids {
		ids[i] = i
	}
	grid.Build(ids, boxes, planes)
	var steps trace.Recorder
	grid.Observe(steps.Record)
	grid.Pairs(nil)

	player, k := figures.NewPlayer("Every box in every sector that it reaches"), trace.None
	var reported []geom.Pair
	addStep := func(a, b int, caption string) {
		topView := Planes(boxes, planes).Pairs(reported, figures.Found).Mark(figures.Focus, a, b).Size(380, 380)
		if a != trace.None && geom.Overlap(boxes[a], boxes[b]) {
			topView.Dot(boxes[a].Intersection(boxes[b]).Min, figures.Focus).Bold().Label("corner")
		}
		player.Add(figures.Beside(topView, drawLists(&grid, k, a, b)).Legend(figures.Focus, "being tested").Legend(figures.Found, "reported"),
			caption, figures.Count("pairs reported", len(reported)))
	}
	addStep(trace.None, trace.None, "A box that a plane cuts is in more than one list.")
	for i, step := range steps.Steps {
		captionPrefix := fmt.Sprintf("List %d tests %s against %s: %s", k, scene.Letter(step.A), scene.Letter(step.B), describeOverlapTest(step, boxes))
		switch {
		case step.Kind == sectors.EnterSector:
			k = step.Place
		case step.Kind == trace.Miss:
			addStep(step.A, step.B, captionPrefix+".")
		case step.Kind == trace.Hit && i+1 < len(steps.Steps) && steps.Steps[i+1].Kind == sectors.Repeat:
			addStep(step.A, step.B, fmt.Sprintf("%s. But the corner is in sector %d, so this list keeps quiet.", captionPrefix, steps.Steps[i+1].Place))
		case step.Kind == trace.Hit:
			reported = append(reported, geom.MakePair(step.A, step.B))
			addStep(step.A, step.B, captionPrefix+". The corner is in this sector, so the pair is reported.")
		}
	}
	addStep(trace.None, trace.None, fmt.Sprintf("Done: %v, once each, from %d tests.", scene.Spell(reported), grid.Work().Tests))
	return player.Stills(1, player.Len()-1)
}

// Lists draws the non-empty linked lists of grid.
func Lists(grid *sectors.ExactGrid) *figures.Cells {
	return drawLists(grid, trace.None, trace.None, trace.None)
}

// drawLists draws the non-empty lists of grid, and highlights the IDs a and b in list k.
func drawLists(grid *sectors.ExactGrid, k, a, b int) *figures.Cells {
	cells := figures.NewCells()
	for list, n := range grid.NumObjects {
		if n == 0 {
			continue
		}
		addListRow(cells, &grid.CameraAlignedCollisionGrid, list)
		for coordinate, id := range grid.List(list) {
			if list == k && (id == a || id == b) {
				cells.Mark(figures.Focus, coordinate)
			}
		}
	}
	return cells
}
