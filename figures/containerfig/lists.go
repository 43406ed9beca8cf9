package containerfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// newContainer returns a container with one active entity for each of boxes.
func newContainer(boxes []geom.AABB) *containertree.IntervalListContainer {
	c := containertree.NewIntervalListContainer()
	c.InsertEntities(containertree.Entities(boxes, true))
	return c
}

// Projection draws a top view of boxes, with the projection of each onto the x axis.
func Projection(boxes []geom.AABB) *figures.Sketch {
	s := figures.Above(boxes).Size(540, 480)
	baseline := float64(geom.Bounds(boxes).Min[geom.Z]) - 1
	for row, i := range newContainer(boxes).Intervals(geom.X) {
		id, y := i.Entity.ID(), baseline-1.2*float64(row)
		s.Mark(figures.Group(id), id)
		for _, x := range []float32{i.Start, i.End} {
			s.Line(float64(x), y, float64(x), float64(boxes[id].Min[geom.Z]), figures.Group(id)).Dashed().Small()
		}
		s.Rect(float64(i.Start), y-1, float64(i.End), y, figures.Group(id)).Label(i.String())
	}
	return s.NoAxes().Alt("Boxes from above, and under them their intervals on x, sorted by start")
}

// Lists draws the interval lists of c, one for each axis.
func Lists(c *containertree.IntervalListContainer) *figures.Cells {
	cells := figures.NewCells()
	for axis := range 3 {
		intervals := c.Intervals(axis)
		cells.Row(geom.AxisName(axis)+" list", formatIntervals(intervals)...)
		for k, i := range intervals {
			cells.Mark(figures.Group(i.Entity.ID()), k)
		}
	}
	return cells
}

func formatIntervals(intervals []containertree.Interval) (texts []string) {
	for _, i := range intervals {
		texts = append(texts, fmt.Sprintf("%v\n%g to %g", i.Entity, i.Start, i.End))
	}
	return texts
}

// traceSweep runs sweep and prune on x, and calls draw after each step with the IDs in the open list.
func traceSweep(boxes []geom.AABB, draw func(step trace.Step, open []int, work trace.Work)) {
	c := newContainer(boxes)
	var open []int
	before := c.Work()
	c.Observe(func(step trace.Step) {
		switch step.Kind {
		case containertree.Opened:
			open = append(open, step.A)
		case containertree.Dropped:
			open = slices.DeleteFunc(open, func(id int) bool { return id == step.B })
		}
		draw(step, open, c.Work().Since(before))
	})
	c.SweepAndTest(geom.X, new(containertree.PairSet))
}

// SweepCrowd animates sweep and prune on x for a large number of boxes, one box per step.
func SweepCrowd(boxes []geom.AABB) *figures.Player {
	player := figures.NewPlayer("A line sweeps the scene").Speed(4)
	var hits []geom.Pair
	sweptCount := 0
	traceSweep(boxes, func(step trace.Step, open []int, work trace.Work) {
		if step.Kind == trace.Hit {
			hits = append(hits, geom.MakePair(step.A, step.B))
		}
		if step.Kind != containertree.Opened {
			return
		}
		sweptCount++
		s := figures.Above(boxes).Names().ViewBox(geom.Bounds(boxes)).Size(420, 420).Pairs(hits, figures.Found).
			Mark(figures.Tested, open...).Mark(figures.Focus, step.A).Cursor(float64(step.Box.Min[geom.X]), figures.Focus).
			Legend(figures.Focus, "just reached").Legend(figures.Tested, "cut by the line").Legend(figures.Found, "pair found")
		player.Add(s, fmt.Sprintf("The new box is tested against the others that the line cuts: %d.", len(open)-1),
			figures.Count("tests", work.Tests), figures.Count("brute force by now", sweptCount*(sweptCount-1)/2), figures.Count("pairs", len(hits)))
	})
	return player
}

// Sweep animates sweep and prune on x for a few boxes, one comparison per step.
func Sweep(boxes []geom.AABB) *figures.Player {
	player := figures.NewPlayer("The sweep along x")
	var candidates []geom.Pair
	comparisonCount := 0
	var sorted []geom.AABB
	var names []string
	row := map[int]int{} // index in the sorted list, by ID
	for k, i := range newContainer(boxes).Intervals(geom.X) {
		sorted, names, row[i.Entity.ID()] = append(sorted, i.Entity.Box()), append(names, i.Entity.String()), k
	}
	traceSweep(boxes, func(step trace.Step, open []int, _ trace.Work) {
		a, b, start := scene.Letter(step.A), scene.Letter(step.B), step.Box.Min[geom.X]
		s := figures.Intervals(sorted, geom.X).Names(names...).Size(400, 200)
		for _, id := range open {
			s.Mark(figures.Tested, row[id])
		}
		var caption string
		switch step.Kind {
		case containertree.Opened:
			caption = a + " has no one left to meet, and joins the open list."
		case containertree.Met:
			candidates, comparisonCount = append(candidates, geom.MakePair(step.A, step.B)), comparisonCount+1
			s.Pair(row[step.A], row[step.B], figures.Found)
			caption = fmt.Sprintf("%s starts at %g, and %s reaches to %g: they overlap on x.", a, start, b, boxes[step.B].Max[geom.X])
		case containertree.Dropped:
			comparisonCount++
			s.Mark(figures.Muted, row[step.B])
			caption = fmt.Sprintf("%s starts at %g, but %s ended at %g. %s is dropped for good.", a, start, b, boxes[step.B].Max[geom.X], b)
		default:
			return
		}
		s.Mark(figures.Focus, row[step.A]).Cursor(float64(start), figures.Focus).Legend(figures.Focus, "newcomer").Legend(figures.Tested, "open")
		player.Add(figures.Beside(s, figures.PairMatrix(len(boxes)).Pairs(candidates, figures.Found)), caption,
			figures.Show("open list", fmt.Sprint(listBoxNames(open))), figures.Count("comparisons", comparisonCount))
	})
	return player
}

func listBoxNames(ids []int) (names []string) {
	for _, id := range ids {
		names = append(names, scene.Letter(id))
	}
	return names
}

// Sieve draws a pair matrix for each axis of sweep and prune on boxes: the pairs that overlap on that
// axis, and their intersection with the previous axes' pairs.
func Sieve(boxes []geom.AABB) figures.Figure {
	c := newContainer(boxes)
	var candidates [3][]geom.Pair
	c.Observe(func(s trace.Step) {
		if s.Kind == containertree.Met {
			candidates[s.Place] = append(candidates[s.Place], geom.MakePair(s.A, s.B))
		}
	})
	c.GetOverlappingBoundingBoxes(new(containertree.PairSet))
	var panels []figures.Figure
	remaining := candidates[geom.X]
	for _, axis := range []int{geom.X, geom.Z, geom.Y} {
		remaining = slices.DeleteFunc(slices.Clone(candidates[axis]), func(p geom.Pair) bool { return !slices.Contains(remaining, p) })
		panels = append(panels, figures.PairMatrix(len(boxes)).Pairs(candidates[axis], figures.Tested).Pairs(remaining, figures.Found).
			Title(fmt.Sprintf("%s: meets %d, keeps %d", geom.AxisName(axis), len(candidates[axis]), len(remaining))))
	}
	return figures.Beside(panels...).Legend(figures.Found, "kept").Legend(figures.Tested, "met, but ruled out by an earlier axis")
}

// Sort animates the modified shaker sort, an insertion sort, of the list of c for axis, one comparison
// per step. It modifies c.
func Sort(c *containertree.IntervalListContainer, axis int) *figures.Player {
	player, before := figures.NewPlayer("The modified shaker sort"), c.Work()
	marker, isScanningBack := trace.None, false
	c.Observe(func(step trace.Step) {
		intervals := c.Intervals(axis)
		findIndex := func(id int) int {
			return slices.IndexFunc(intervals, func(i containertree.Interval) bool { return i.Entity.ID() == id })
		}
		if !isScanningBack {
			marker = step.B
		}
		a, b := scene.Letter(step.A), scene.Letter(step.B)
		cells := figures.NewCells().Row(geom.AxisName(axis)+" list", formatIntervals(intervals)...).Mark(figures.Focus, findIndex(step.A)).Pointer(findIndex(marker), "marker")
		var caption string
		switch {
		case step.Kind == containertree.Spliced:
			isScanningBack, caption = false, a+" is unhooked and hooked in again: one move, however far. Back to the marker."
		case step.Kind == containertree.OutOfOrder:
			isScanningBack, caption = true, fmt.Sprintf("%s belongs before %s. Look further back.", a, b)
			cells.Link(findIndex(step.A), findIndex(step.B), figures.Missed)
		case isScanningBack:
			caption = fmt.Sprintf("%s may stand behind %s, so that is its place.", a, b)
			cells.Link(findIndex(step.A), findIndex(step.B), figures.Found)
		default:
			caption = fmt.Sprintf("%s may stand behind %s. The marker moves on.", a, b)
			cells.Link(findIndex(step.A), findIndex(step.B), figures.Found)
		}
		player.Add(cells, caption, figures.Count("comparisons", c.Work().Since(before).Comparisons))
	})
	defer c.Observe(nil)
	c.SortOneList(axis)
	return player
}

// Unsorted returns a container whose entities were in ID order on x, and have moved to the x
// coordinates in starts. Its intervals are updated, but its lists are not sorted.
func Unsorted(starts []int) *containertree.IntervalListContainer {
	var from, to []geom.AABB
	makeBox := func(x int) geom.AABB { return geom.Box(float32(x), 0, 0, float32(x+1), 1, 1) }
	for id, start := range starts {
		from, to = append(from, makeBox(id)), append(to, makeBox(start))
	}
	return Shifted(from, to)
}

// Shifted returns a container in which entity i has moved from from[i] to to[i]. Its intervals are
// updated, but its lists are not sorted.
func Shifted(from, to []geom.AABB) *containertree.IntervalListContainer {
	c, entities := containertree.NewIntervalListContainer(), containertree.Entities(from, true)
	c.InsertEntities(entities)
	for id, e := range entities {
		e.Velocity = to[id].Min.Sub(from[id].Min)
		panicOnError(e.Move(1))
	}
	c.ActualizeLists()
	return c
}

// Crowding draws boxes in the viewport view, above the pair matrix of the tests that sweep and prune
// on x performs.
func Crowding(title string, boxes []geom.AABB, view geom.AABB) figures.Figure {
	var steps trace.Recorder
	traceSweep(boxes, func(s trace.Step, _ []int, _ trace.Work) { steps.Record(s) })
	tests := len(steps.Pairs(containertree.Met))
	return figures.Stack(figures.Above(boxes).ViewBox(view).Size(280, 280), figures.PairMatrix(len(boxes)).Trace(steps.Steps)).
		Title(fmt.Sprintf("%s: %d tests", title, tests))
}
