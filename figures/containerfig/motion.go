package containerfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
	"example.com/broadphase/reference/variants"
)

// Pairs returns the pairs that find, a method such as tree.CaseOne, adds to an empty set.
func Pairs(find func(*containertree.PairSet)) []geom.Pair {
	var pairs containertree.PairSet
	find(&pairs)
	return pairs.Pairs()
}

// drawPairCases draws the pairs of t with one colour for each of the three cases, and returns the pair
// count of each case.
func drawPairCases(t *containertree.ContainerTree) (s *figures.Sketch, counters []figures.Counter) {
	s = Map(t).Size(420, 420)
	for i, c := range []struct {
		find func(*containertree.PairSet)
		name string
		role figures.Role
	}{
		{t.CaseOne, "within a leaf", figures.Group(5)},
		{t.CaseTwo, "within the active list", figures.Group(4)},
		{t.CaseThree, "one of each", figures.Group(3)},
	} {
		pairs, name := Pairs(c.find), fmt.Sprint("case ", i+1)
		for _, p := range pairs {
			if s.Join(p.A, p.B, c.role); len(t.Entities()) > 26 { // with many boxes, the intersection alone is too small to see
				s.Mark(c.role, p.A, p.B)
			}
		}
		s.Legend(c.role, name+": "+c.name)
		counters = append(counters, figures.Count(name+" pairs", len(pairs)))
	}
	return s, counters
}

// Cases draws the overlapping pairs of t, coloured by the case that finds them.
func Cases(t *containertree.ContainerTree) *figures.Sketch {
	s, _ := drawPairCases(t)
	return s
}

// Routes returns one counter for each of the three cases, which lists the pairs of t that the case
// finds.
func Routes(t *containertree.ContainerTree) (counters []figures.Counter) {
	for i, find := range []func(*containertree.PairSet){t.CaseOne, t.CaseTwo, t.CaseThree} {
		counters = append(counters, figures.Show(fmt.Sprint("case ", i+1), formatPairs(Pairs(find))))
	}
	return counters
}

// Frames animates the overlapping pairs of t, and advances its entities by dt seconds per step.
func Frames(t *containertree.ContainerTree, steps int, dt float32) *figures.Player {
	player := figures.NewPlayer("Move, then find the pairs").Speed(5)
	for step := range steps {
		s, counters := drawPairCases(t)
		player.Add(s, fmt.Sprintf("After %.2f s. Pale grey boxes are at rest.", float32(step)*dt), append(counters, figures.Count("in the active list", t.ActiveList().Len()))...)
		panicOnError(t.MoveEntities(dt))
	}
	return player
}

// Move animates the trace events of one call of t.MoveEntities(dt).
func Move(t *containertree.ContainerTree, dt float32) *figures.Player {
	previousBoxes := Boxes(t.Entities())
	player := figures.NewPlayer("One call of MoveEntities").Add(Placement(t, nil), "Before the call.", figures.Show("parked", "[]"))
	var parked []int
	t.Observe(func(step trace.Step) {
		var caption string
		switch name := scene.Letter(step.A); step.Kind {
		case containertree.Moved:
			caption = fmt.Sprintf("Node %d moves %s.", step.Place, name)
		case containertree.Parked:
			parked = append(parked, step.A)
			caption = fmt.Sprintf("%s now belongs in node %d. It is taken out of all its containers, and parked.", name, step.Place)
		case containertree.Filed:
			parked = parked[1:]
			caption = fmt.Sprintf("All nodes have had their turn. %s is stored in node %d.", name, step.Place)
		default:
			return
		}
		e := t.Entities()[step.A]
		s := drawStateMap(t, e).Box(previousBoxes[step.A], figures.Focus).Outline().Dashed().Small()
		player.Add(figures.Beside(s, drawContainers(t, e)), caption, figures.Show("parked", fmt.Sprint(listBoxNames(parked))))
	})
	defer t.Observe(nil)
	panicOnError(t.MoveEntities(dt))
	return player
}

// Spin animates the oriented box and the AABB of e, an entity that rotates about the y axis. It
// advances t by dt seconds per step.
func Spin(t *containertree.ContainerTree, e *containertree.Entity, steps int, dt float32) *figures.Player {
	player := figures.NewPlayer("Turning on the spot").Speed(3)
	for range steps {
		var outline []float64
		halfAxes := e.Arms()
		for _, sign := range [][2]float32{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}} {
			corner := e.Box().Centre().Add(halfAxes[geom.X].Scale(sign[0])).Add(halfAxes[geom.Z].Scale(sign[1]))
			outline = append(outline, float64(corner[geom.X]), float64(corner[geom.Z]))
		}
		s := drawNumberedMap(t).Names().Mark(figures.Focus, e.ID()).Polygon(figures.Plain, outline...).
			Legend(figures.Plain, "the block").Legend(figures.Focus, "its box, and where that is stored")
		player.Add(figures.Beside(s, drawContainers(t, e)),
			fmt.Sprintf("The box is %.1f m by %.1f m.", e.Box().Extent(geom.X), e.Box().Extent(geom.Z)), figures.Count("node", e.Node()))
		panicOnError(t.MoveEntities(dt))
	}
	return player
}

// Searches draws the tests of an overlap query for box twice: with the document's stub for
// calculateNodeNumbers, and with the full implementation.
func Searches(t *containertree.ContainerTree, box geom.AABB) figures.Figure {
	drawPanel := func(name string, search func() ([]int, error)) figures.Figure {
		s, nodes, before := Map(t).Size(330, 330), 0, t.Work()
		for _, e := range t.Entities() {
			s.Mark(figures.Muted, e.ID())
		}
		t.Observe(func(step trace.Step) {
			switch step.Kind {
			case containertree.Searched:
				nodes++
			case trace.Miss:
				s.Mark(figures.Tested, step.A)
			}
		})
		defer t.Observe(nil)
		hits, err := search()
		panicOnError(err)
		return s.Mark(figures.Found, hits...).Box(box, figures.Focus).Outline().Bold().
			Title(fmt.Sprintf("%s: %d nodes, %d tests", name, nodes, t.Work().Since(before).Tests))
	}
	return figures.Beside(
		drawPanel("Stub", func() ([]int, error) { return variants.BaderStubSearch(t, box) }),
		drawPanel("Real", func() ([]int, error) {
			panicOnError(t.InitSearch(box, false))
			return t.ReadSearch(nil)
		}),
	).Legend(figures.Found, "found").Legend(figures.Tested, "tested in vain").Legend(figures.Muted, "never tested")
}

// Frozen animates the reference tree beside a tree whose active list is never updated. newEntities is
// called once for each tree.
func Frozen(config containertree.Config, newEntities func() []*containertree.Entity, steps int, dt float32) *figures.Player {
	t := Plant(config, newEntities())
	frozen := variants.NewBaderFrozenTree(t.Layout, newEntities())
	player := figures.NewPlayer("The active list that nobody updates")
	for range steps {
		actual, expected := frozen.Pairs(), Pairs(t.GetOverlappingBoundingBoxes)
		missing, extra := geom.DiffPairs(actual, expected)
		caption := "Both agree."
		if !slices.Equal(actual, expected) {
			caption = fmt.Sprintf("With its list frozen, the tree loses %v and invents %v.", formatPairs(missing), formatPairs(extra))
		}
		correct, _ := geom.DiffPairs(extra, actual)
		frozenView := Map(t).Pairs(correct, figures.Found).Pairs(missing, figures.Missed).Title("Frozen list")
		for _, p := range extra {
			frozenView.Mark(figures.Missed, p.A, p.B)
		}
		panels := figures.Beside(frozenView, Map(t).Pairs(expected, figures.Found).Title("Reference"))
		player.Add(panels.Legend(figures.Found, "found").Legend(figures.Missed, "lost or invented"), caption,
			figures.Show("frozen active list", formatContents(frozen.ActiveList)), figures.Show("reference", formatContents(t.ActiveList())))
		panicOnError(t.MoveEntities(dt))
		panicOnError(frozen.MoveEntities(dt))
	}
	return player
}

func formatPairs(pairs []geom.Pair) string {
	if len(pairs) == 0 {
		return "nothing"
	}
	return strings.Join(scene.Spell(pairs), ", ")
}
