package gridfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/bitonic"
)

// maxComparatorCount is the size of the largest network that [Through] draws.
const maxComparatorCount = 120

// A positionedComparator is a comparator with a column within its stage, chosen so that it overlaps no
// other comparator.
type positionedComparator struct {
	bitonic.Comparator
	columnIndex int
}

func (p positionedComparator) overlapsWireRange(c bitonic.Comparator) bool {
	return min(p.Low, p.High) <= max(c.Low, c.High) && min(c.Low, c.High) <= max(p.Low, p.High)
}

// scheduleStages assigns each comparator of network to the earliest stage in which both its wires are
// unused.
func scheduleStages(wireCount int, network [][2]int) (stages [][]positionedComparator) {
	nextFreeStage := make([]int, wireCount)
	for _, pair := range network {
		c := bitonic.Comparator{Low: pair[0], High: pair[1]}
		if min(c.Low, c.High) < 0 || max(c.Low, c.High) >= wireCount || c.Low == c.High {
			panic(fmt.Errorf("gridfig.Through: a comparator must join two different wires from 0 to %d, got %v", wireCount-1, pair))
		}
		stage, column := max(nextFreeStage[c.Low], nextFreeStage[c.High]), 0
		if stage == len(stages) {
			stages = append(stages, nil)
		}
		for slices.ContainsFunc(stages[stage], func(p positionedComparator) bool { return p.columnIndex == column && p.overlapsWireRange(c) }) {
			column++
		}
		stages[stage] = append(stages[stage], positionedComparator{c, column})
		nextFreeStage[c.Low] = stage + 1
		nextFreeStage[c.High] = stage + 1
	}
	return stages
}

// Through draws keys passing through a comparator network, and returns the output keys. Each element
// of network stores the wire for the smaller key and the wire for the larger.
func Through(keys []uint64, network [][2]int) (*figures.Sketch, []uint64) {
	checkWireCount(len(keys))
	if len(network) > maxComparatorCount {
		panic(fmt.Errorf("gridfig.Through: len(network) must be <= %d, got %d", maxComparatorCount, len(network)))
	}
	stages := scheduleStages(len(keys), network)
	if len(stages) == 0 {
		stages = [][]positionedComparator{nil} // draws the wires only
	}
	s, currentKeys, x := figures.NewSketch().NoAxes(), slices.Clone(keys), 0.0
	for _, stage := range stages {
		for wire, key := range currentKeys {
			drawKey(s, x, wire, fmt.Sprint(key), figures.Plain)
		}
		x = drawStage(s, x, stage, currentKeys)
	}
	sorted := slices.Sorted(slices.Values(keys))
	for wire, key := range currentKeys {
		role := figures.Found
		if len(network) == 0 {
			role = figures.Plain
		} else if key != sorted[wire] {
			role = figures.Missed
		}
		drawKey(s, x, wire, fmt.Sprint(key), role)
	}
	if len(network) > 0 {
		s.Legend(figures.Focus, "swapped").Legend(figures.Tested, "left alone").Legend(figures.Found, "in its place").Legend(figures.Missed, "out of place")
	}
	return s.View(-0.7, 0.4-float64(len(keys)), x+0.7, 0.6).Size(660, 10+40*float64(len(keys))).
		Alt(fmt.Sprintf("The keys %v leave %d comparators as %v", keys, len(network), currentKeys)), currentKeys
}

// drawStage applies stage to keys, draws it starting at x, and returns its end coordinate.
func drawStage(s *figures.Sketch, x float64, stage []positionedComparator, keys []uint64) (end float64) {
	end = x + 2*keyColumnMargin
	for _, c := range stage {
		role, comparatorX := figures.Tested, x+keyColumnMargin+comparatorSpacing*float64(c.columnIndex)
		if keys[c.Low] > keys[c.High] {
			keys[c.Low], keys[c.High] = keys[c.High], keys[c.Low]
			role = figures.Focus
		}
		drawComparator(s, comparatorX, c.Comparator, role)
		end = max(end, comparatorX+keyColumnMargin)
	}
	for wire := range keys {
		s.Line(x+keyRadius, -float64(wire), end-keyRadius, -float64(wire), figures.Muted).Small().Behind()
	}
	return end
}
