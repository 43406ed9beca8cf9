package containerfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// WatchSweep animates the comparisons on x that sweep, an answer to the exercise sweep-open-list,
// performs. The last step highlights the intervals of the pairs on which its result differs from the
// oracle's.
func WatchSweep(boxes []geom.AABB, sweep func(n int, ended func(earlier, later int) bool) []geom.Pair) *figures.Player {
	player, sorted, comparisonCount := figures.NewPlayer("Your Sweep"), newContainer(boxes).Intervals(geom.X), 0
	var bars []geom.AABB
	var names []string
	for _, i := range sorted {
		bars, names = append(bars, i.Entity.Box()), append(names, i.Entity.String())
	}
	draw := func() *figures.Sketch { return figures.Intervals(bars, geom.X).Names(names...).Size(460, 200) }
	pairs := sweep(len(sorted), func(earlier, later int) bool {
		comparisonCount++
		ended := sorted[earlier].End < sorted[later].Start
		answer, role := "No.", figures.Found
		if ended {
			answer, role = "Yes.", figures.Muted
		}
		player.Add(draw().Mark(role, earlier).Mark(figures.Focus, later).Cursor(float64(sorted[later].Start), figures.Focus),
			fmt.Sprintf("Has %s ended before %s starts? %s", names[earlier], names[later], answer), figures.Count("comparisons", comparisonCount))
		return ended
	})
	if comparisonCount == 0 && len(pairs) == 0 {
		return player.Add(draw(), "It asks for no comparison yet. Solve the exercise, then run this cell again.", figures.Count("comparisons", 0))
	}
	diff := figures.CheckPairs(pairs, projectOntoX(bars))
	caption := strings.TrimSpace(fmt.Sprintf("It returns %d pairs. %s", len(pairs), diff.Describe(names...)))
	last := draw()
	for _, pair := range diff.ListWrongPairs(len(bars)) {
		last.Mark(figures.Missed, pair.A, pair.B)
	}
	return player.Add(last, caption, figures.Count("comparisons", comparisonCount))
}

// projectOntoX returns the projections of boxes onto the x axis, as degenerate boxes.
func projectOntoX(boxes []geom.AABB) (projected []geom.AABB) {
	for _, box := range boxes {
		projected = append(projected, geom.Box(box.Min[geom.X], 0, 0, box.Max[geom.X], 0, 0))
	}
	return projected
}

// isValidNode reports whether node is in range. Node indices from a student's answer may not be.
func isValidNode(l *containertree.Layout, node int) bool { return node >= 0 && node < l.NumNodes() }

// Holder draws box over the leaf grid, with the expected enclosing node and node, the one that an
// answer computed.
func Holder(l *containertree.Layout, box geom.AABB, node int) *figures.Sketch {
	s := drawLeafGrid(figures.Above([]geom.AABB{box}), l).Names().Mark(figures.Focus, 0).Size(380, 380)
	expected, role, legend := l.GetNodeNumber(l.GetQuadNumbers(box)), figures.Group(0), "your node"
	if node != expected {
		role, legend = figures.Missed, "your node, which is wrong"
	}
	if isValidNode(l, node) {
		s.Box(getNodeBounds(l, node), role).Behind()
	}
	return s.Box(getNodeBounds(l, expected), figures.Found).Outline().Dashed().Bold().
		Legend(role, legend).Legend(figures.Found, "the reference's")
}

// SearchNodes runs an overlap query for box on the listed nodes of t, and draws the entities that it
// reads and finds. It highlights false negatives and duplicates.
func SearchNodes(t *containertree.ContainerTree, box geom.AABB, nodes []int) (s *figures.Sketch, found []int) {
	s = Map(t).Names().Size(400, 400)
	for _, e := range t.Entities() {
		s.Mark(figures.Muted, e.ID())
	}
	for _, node := range nodes {
		if !isValidNode(t.Layout, node) {
			continue
		}
		s.Box(getNodeBounds(t.Layout, node), figures.Structure).Outline().Bold()
		for _, i := range t.Node(node).Intervals(geom.X) {
			if i.Entity.Node() == node {
				s.Mark(figures.Tested, i.Entity.ID())
			}
		}
		panicOnError(t.InitNodeSearch(node, false, true, &box))
		var err error
		found, err = t.ReadSearch(found)
		panicOnError(err)
	}
	s.Mark(figures.Found, found...).Box(box, figures.Focus).Outline().Bold().
		Legend(figures.Found, "found").Legend(figures.Tested, "in a listed node").Legend(figures.Muted, "never read")
	for _, e := range t.Entities() {
		first := slices.Index(found, e.ID())
		if geom.Overlap(e.Box(), box) && (first < 0 || slices.Contains(found[first+1:], e.ID())) {
			s.Mark(figures.Missed, e.ID()).Legend(figures.Missed, "missed, or found twice")
		}
	}
	return s, found
}
