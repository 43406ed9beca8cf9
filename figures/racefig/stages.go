package racefig

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
	"example.com/broadphase/reference/variants"
)

// Cells draws a top view of boxes over the uniform grid that [variants.FitLattice] computes for them.
func Cells(boxes []geom.AABB) *figures.Sketch {
	l, s := variants.FitLattice(boxes), figures.Above(boxes)
	for i := range l.Size[geom.X] - 2 {
		for k := range l.Size[geom.Z] - 2 {
			x, z := float64(l.Origin[geom.X])+float64(i)*l.Edge[geom.X], float64(l.Origin[geom.Z])+float64(k)*l.Edge[geom.Z]
			s.Rect(x, z, x+l.Edge[geom.X], z+l.Edge[geom.Z], figures.Structure).Outline().Dashed()
		}
	}
	return s
}

// Homes draws the [Cells] of boxes, with each box's minimum corner and the index of the cell that contains
// it.
func Homes(boxes []geom.AABB) *figures.Sketch {
	l, s := variants.FitLattice(boxes), Cells(boxes)
	for id, home := range l.Homes(boxes, nil) {
		s.Dot(boxes[id].Min, figures.Focus).Bold().Label(strconv.Itoa(home))
	}
	return s.Legend(figures.Focus, "lower corner, and the number of its cell")
}

// Neighbours draws the 3×3×3 neighbourhood of a home cell, layer by layer, with each cell's index
// offset. The searched cells share one colour or, if byRun is true, have one colour per contiguous
// run.
func Neighbours(l variants.Lattice, byRun bool) *figures.Panels {
	forwardOffsets, rows := l.Ahead(), l.RowsAhead()
	var layers []figures.Figure
	for z, title := range []string{"the layer before (z − 1)", "its own layer", "the layer after (z + 1)"} {
		s := figures.NewSketch().NoAxes().Size(190, 190).Title(title)
		for cell := range 9 {
			x, y := cell%3, cell/3
			row := l.Size[geom.X] * (y - 1 + l.Size[geom.Y]*(z-1))
			step, role := row+x-1, figures.Muted
			switch searched := step == 0 || slices.Contains(forwardOffsets[:], step); {
			case searched && byRun:
				role = figures.Group(1 + slices.Index(rows[:], row))
			case step == 0:
				role = figures.Focus
			case searched:
				role = figures.Structure
			}
			text := "home"
			if step != 0 {
				text = strings.Replace(fmt.Sprintf("%+d", step), "-", "−", 1)
			}
			s.Rect(float64(x), float64(y), float64(x)+0.94, float64(y)+0.94, role).
				Text(float64(x)+0.47, float64(y)+0.47, text, figures.Plain)
		}
		layers = append(layers, s)
	}
	return figures.Beside(layers...).Legend(figures.Muted, "not searched").
		Alt("Three layers of nine cells. The home and the 13 cells with higher numbers are searched; they lie in five rows.")
}

// Sorted draws boxes in ID order and sorted by home cell, with the start offset of each occupied cell.
func Sorted(boxes []geom.AABB) *figures.Cells {
	l := variants.FitLattice(boxes)
	homes := l.Homes(boxes, nil)
	order := make([]int, len(boxes))
	for id := range order {
		order[id] = id
	}
	texts := func() (texts []string) {
		for _, id := range order {
			texts = append(texts, fmt.Sprintf("%s\nin cell %d", scene.Letter(id), homes[id]))
		}
		return texts
	}
	c := figures.NewCells().Row("by id", texts()...)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(homes[a], homes[b]) })
	c.Row("order", texts()...).Indexed()
	for index, id := range order {
		c.Drop(id, index, figures.Plain)
		if index == 0 || homes[order[index-1]] != homes[id] {
			c.Pointer(index, fmt.Sprintf("start[%d]", homes[id]))
		}
	}
	return c
}

// Guessing measures the cost of branch misprediction. It times [geom.Overlap] twice on the same pairs
// of nearby boxes: in random order, and grouped by the comparison that exits early, which makes the
// branches predictable.
func Guessing() *figures.BarChart {
	rng := rand.New(rand.NewPCG(1, 0))
	newRandomBox := func() geom.AABB {
		return geom.Around(geom.V(rng.Float32(), rng.Float32(), rng.Float32()).Scale(3), geom.V(0.5, 0.5, 0.5))
	}
	var random [][2]geom.AABB
	var byExit [7][][2]geom.AABB
	for range 200_000 {
		a, b := newRandomBox(), newRandomBox()
		exit := 1 + slices.Index([]bool{
			a.Min[0] <= b.Max[0], b.Min[0] <= a.Max[0], a.Min[1] <= b.Max[1],
			b.Min[1] <= a.Max[1], a.Min[2] <= b.Max[2], b.Min[2] <= a.Max[2],
		}, false)
		random, byExit[exit] = append(random, [2]geom.AABB{a, b}), append(byExit[exit], [2]geom.AABB{a, b})
	}
	randomTime, hits := measureOverlapTests(random)
	sortedTime, _ := measureOverlapTests(slices.Concat(byExit[:]...))
	return figures.Bars("nanoseconds per test", []string{"in random order", "sorted by outcome"}, []float64{randomTime, sortedTime}).
		Title(fmt.Sprintf("The same %s tests, with the same %s hits", figures.Commas(len(random)), figures.Commas(hits)))
}

func measureOverlapTests(boxPairs [][2]geom.AABB) (nanoseconds float64, hits int) {
	var times []float64
	for range 5 {
		start := time.Now()
		hits = 0
		for i := range boxPairs {
			if geom.Overlap(boxPairs[i][0], boxPairs[i][1]) {
				hits++
			}
		}
		times = append(times, timing.Since(start))
	}
	return 1e6 * timing.ComputeMedian(times) / float64(len(boxPairs)), hits
}

// Eights draws the two lowest levels of the 8-wide BVH of stage in a top view: the leaf boxes, and the
// bounds of each group of eight.
func Eights(stage *variants.Stage) *figures.Sketch {
	s := figures.NewSketch().NoAxes()
	for i, b := range stage.Bounds(0) {
		s.Box(b, figures.Group(i/8))
	}
	for i, b := range stage.Bounds(1) {
		s.Box(b, figures.Group(i)).Outline().Bold()
	}
	return s.Alt("Boxes in groups of eight, each group with its own colour and a bound around it.")
}

// Decay animates the degradation of a refitted BVH, by running s through the stage "keep the order".
func Decay(s scene.Scene) *figures.Player {
	stage, err := variants.NewStage("keep the order")
	panicOnError(err)
	panicOnError(broad.Load(stage, s.Frames[0]))
	view := geom.Bounds(slices.Concat(s.Frames...))
	player := figures.NewPlayer("An order that is kept").Speed(2)
	for f, frame := range s.Frames {
		if f > 0 {
			panicOnError(broad.Move(stage, frame, s.Moved(f)))
		}
		before := stage.Work()
		stage.Pairs(nil)
		w, description := stage.Work().Since(before), "the same eights, in new bounds"
		if w.Comparisons > 0 {
			description = "sorted afresh"
		}
		player.Add(Eights(stage).ViewBox(view), fmt.Sprintf("Frame %d: %s.", f, description),
			figures.Count("tests", w.Tests), figures.Count("comparisons", w.Comparisons))
	}
	return player
}

// Lanes draws a SIMD overlap test of box against up to eight boxes: the six comparisons in every lane,
// and the mask that is their AND.
func Lanes(box geom.AABB, lanes []geom.AABB) *figures.Cells {
	c := figures.NewCells()
	addRow := func(name string, role figures.Role, test func(lane int) (text string, holds bool)) {
		var texts []string
		var trueLanes []int
		for lane := range lanes {
			text, holds := test(lane)
			if texts = append(texts, text); holds {
				trueLanes = append(trueLanes, lane)
			}
		}
		c.Row(name, texts...).Mark(role, trueLanes...)
	}
	addRow("lane", figures.Plain, func(lane int) (string, bool) { return scene.Letter(lane), false })
	for axis := range 3 {
		name := geom.AxisName(axis)
		addRow(fmt.Sprintf("min %s ≤ %g", name, box.Max[axis]), figures.Focus, func(lane int) (string, bool) {
			return fmt.Sprint(lanes[lane].Min[axis]), lanes[lane].Min[axis] <= box.Max[axis]
		})
		addRow(fmt.Sprintf("max %s ≥ %g", name, box.Min[axis]), figures.Focus, func(lane int) (string, bool) {
			return fmt.Sprint(lanes[lane].Max[axis]), lanes[lane].Max[axis] >= box.Min[axis]
		})
	}
	addRow("mask", figures.Found, func(lane int) (string, bool) {
		if geom.Overlap(box, lanes[lane]) {
			return "1", true
		}
		return "0", false
	})
	return c.Legend(figures.Focus, "the comparison holds").Legend(figures.Found, "all six hold")
}
