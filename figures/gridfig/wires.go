// Package gridfig draws bitonic sort, the parallel grid and the assembly experiment.
package gridfig

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/bitonic"
	"example.com/broadphase/reference/scene"
)

// A networkDiagram is a sorting network laid out from left to right, with wire w at y = −w.
type networkDiagram struct {
	bitonic.Network
	keyColumnXs []float64 // the x coordinate of the key column before each stage, and after the last
}

const (
	keyColumnMargin   = 1.0  // the distance from a key column to the nearest comparator
	comparatorSpacing = 0.35 // the horizontal offset between overlapping comparators of one stage
	keyRadius         = 0.4  // the radius of the circle around a key
)

func checkWireCount(n int) {
	if n < 2 || n > 16 {
		panic(fmt.Errorf("gridfig: a wire diagram needs 2 to 16 keys, got %d", n))
	}
}

func newNetworkDiagram(n int) networkDiagram {
	checkWireCount(n)
	d := networkDiagram{Network: bitonic.NewNetwork(n), keyColumnXs: []float64{0}}
	for i, s := range d.Stages {
		d.keyColumnXs = append(d.keyColumnXs, d.keyColumnXs[i]+2*keyColumnMargin+comparatorSpacing*float64(s.Stride-1))
	}
	return d
}

// drawNetwork draws the wires, and each comparator as an arrow towards its larger key. The wires are
// interrupted in each key column for which hasKeys returns true.
func (d networkDiagram) drawNetwork(hasKeys func(gap int) bool, getRole func(stage int, c bitonic.Comparator) figures.Role) *figures.Sketch {
	end := d.keyColumnXs[len(d.Stages)]
	s := figures.NewSketch().NoAxes().View(-0.7, 0.4-float64(d.Wires), end+0.7, 1.2).Size(660, 60+40*float64(d.Wires))
	for i, stage := range d.Stages {
		from, to := d.keyColumnXs[i], d.keyColumnXs[i+1]
		if hasKeys(i) {
			from += keyRadius
		}
		if hasKeys(i + 1) {
			to -= keyRadius
		}
		for w := range d.Wires {
			s.Line(from, -float64(w), to, -float64(w), figures.Muted).Small().Behind()
		}
		for k, c := range stage.Comparators() {
			x := d.keyColumnXs[i] + keyColumnMargin + comparatorSpacing*float64(k%stage.Stride)
			drawComparator(s, x, c, getRole(i, c))
		}
		s.Text((d.keyColumnXs[i]+d.keyColumnXs[i+1])/2, 0.8, fmt.Sprintf("%d / %d", min(stage.Size, d.Wires), stage.Stride), figures.Plain).Small()
	}
	return s
}

// drawComparator draws c as an arrow towards its larger key.
func drawComparator(s *figures.Sketch, x float64, c bitonic.Comparator, role figures.Role) {
	s.Arrow(x, -float64(c.Low), x, -float64(c.High), role).Point(x, -float64(c.Low), role).Small()
}

// drawKey draws text in a circle on wire.
func drawKey(s *figures.Sketch, x float64, wire int, text string, role figures.Role) {
	s.Circle(x, -float64(wire), keyRadius, role).Text(x, -float64(wire), text, figures.Plain).Bold()
}

func getDirectionRole(isDescending bool) figures.Role {
	if isDescending {
		return figures.Group(1)
	}
	return figures.Group(5)
}

// Wires draws the bitonic sorting network for n keys, with each stage's size and stride above it.
func Wires(n int) *figures.Sketch {
	d := newNetworkDiagram(n)
	return d.drawNetwork(func(int) bool { return false }, func(_ int, c bitonic.Comparator) figures.Role { return getDirectionRole(c.Low > c.High) }).
		Legend(getDirectionRole(false), "in an ascending run").Legend(getDirectionRole(true), "in a descending run").
		Alt(fmt.Sprintf("A sorting network: %d wires crossed by %d comparators in %d stages", n, d.Comparisons(), len(d.Stages)))
}

// Flow animates keys passing through a bitonic sorting network, one stage per step.
func Flow(keys []uint64) *figures.Player {
	d, comparisonCount := newNetworkDiagram(len(keys)), 0
	permutations := d.TracePermutations(keys)
	player := figures.NewPlayer("Keys on the wires")
	for stageCount, permutation := range permutations {
		hasMoved := func(wire int) bool { return stageCount > 0 && permutation[wire] != permutations[stageCount-1][wire] }
		s := d.drawNetwork(func(gap int) bool { return gap == stageCount }, func(stage int, c bitonic.Comparator) figures.Role {
			switch {
			case stage != stageCount-1:
				return figures.Muted
			case hasMoved(c.Low):
				return figures.Focus
			}
			return figures.Tested
		})
		for wire, from := range permutation {
			role := figures.Plain
			if hasMoved(wire) {
				role = figures.Focus
			}
			if stageCount > 0 {
				s.Text(d.keyColumnXs[stageCount-1], -float64(wire), fmt.Sprint(keys[permutations[stageCount-1][wire]]), figures.Muted).Nudge(0, 8)
			}
			drawKey(s, d.keyColumnXs[stageCount], wire, fmt.Sprint(keys[from]), role)
		}
		caption := "The keys, before the first stage."
		if stageCount > 0 {
			var currentKeys []uint64
			for _, from := range permutation {
				currentKeys = append(currentKeys, keys[from])
			}
			caption = describeStage(d.Stages[stageCount-1], currentKeys)
			comparisonCount += d.Stages[stageCount-1].Len()
		}
		player.Add(s.Legend(figures.Focus, "swapped").Legend(figures.Tested, "compared, and left alone"), caption, figures.Count("comparisons", comparisonCount))
	}
	return player
}

// describeStage returns the caption of stage s. keys is that stage's output.
func describeStage(s bitonic.Stage, keys []uint64) string {
	goal := fmt.Sprintf("runs of %d", s.Size)
	switch remainder := s.Wires % s.Size; {
	case s.Size >= s.Wires:
		goal = fmt.Sprintf("one run of %d", s.Wires)
	case remainder > 0:
		goal += fmt.Sprintf(", and a last one of %d", remainder)
	}
	text := fmt.Sprintf("Towards %s: keys %d apart are compared.", goal, s.Stride)
	if s.Stride > 1 {
		return text
	}
	switch runDirections := classifyRuns(s, keys); {
	case slices.Equal(runDirections, []string{"up"}):
		return text + " All are sorted."
	case len(runDirections) > 4 && len(slices.Compact(slices.Clone(runDirections))) == len(runDirections) && !slices.Contains(runDirections, unsortedDirection):
		return text + " The runs now go up and down in turn."
	default:
		return text + " The runs now go " + strings.Join(runDirections, ", ") + "."
	}
}

const unsortedDirection = "neither way"

// classifyRuns returns the sort direction of each run of keys. A run of equal keys is assigned the direction
// that stage s specifies.
func classifyRuns(s bitonic.Stage, keys []uint64) (runDirections []string) {
	for run := range slices.Chunk(keys, s.Size) {
		backwards := slices.Clone(run)
		slices.Reverse(backwards)
		up, down := slices.IsSorted(run), slices.IsSorted(backwards)
		switch {
		case down && (!up || s.IsDescending(len(runDirections)*s.Size)):
			runDirections = append(runDirections, "down")
		case up:
			runDirections = append(runDirections, "up")
		default:
			runDirections = append(runDirections, unsortedDirection)
		}
	}
	return runDirections
}

// Ties draws keys after every stage, each with a letter for its initial index, which shows that
// bitonic sort is not stable.
func Ties(keys []uint64) *figures.Sketch {
	d := newNetworkDiagram(len(keys))
	s := d.drawNetwork(func(int) bool { return true }, func(int, bitonic.Comparator) figures.Role { return figures.Plain })
	var last []string
	for gap, permutation := range d.TracePermutations(keys) {
		last = last[:0]
		for wire, from := range permutation {
			last = append(last, fmt.Sprint(keys[from])+strings.ToLower(scene.Letter(from)))
			drawKey(s, d.keyColumnXs[gap], wire, last[wire], figures.Group(from))
		}
	}
	return s.Alt(fmt.Sprintf("The keys %v, lettered in order, leave the network as %v", keys, last))
}
