package variants

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/trace"
)

// GridTally counts overlapping pairs by their outcome under Le Grand's rules. The
// paper's own method, [grid.LiuYang], misses none.
type GridTally struct {
	Once      int // the number of pairs tested exactly once, which is correct
	Repeated  int // the number of pairs tested more than once
	Unreached int // false negatives: neither object overlaps the other's home cell
	Skipped   int // false negatives: the skip rule assumed an earlier pass that did not test the pair
	Saved     int // the pairs in Once that would be tested twice without the skip rule
}

// Try builds a grid of the two overlapping objects a and b, scaled by scale, and
// increments the counter of the outcome.
func (t *GridTally) Try(a, b grid.Footprint, scale, cellSize float64) error {
	g := grid.NewGrid(cellSize, 1)
	if err := g.Build([]grid.Footprint{ScaleFootprint(a, scale), ScaleFootprint(b, scale)}); err != nil {
		return err
	}
	skips := 0
	g.Observe(func(s trace.Step) {
		if s.Kind == grid.Skipped {
			skips++
		}
	})
	tests := len(g.Pairs(func(_, _ int) bool { return true }, nil))
	switch {
	case tests > 1:
		t.Repeated++
	case tests == 1:
		t.Once++
		t.Saved += skips
	case skips > 0:
		t.Skipped++
	default:
		t.Unreached++
	}
	return nil
}

// String formats all counts except Saved.
func (t GridTally) String() string {
	return fmt.Sprintf("%d found once, %d more than once, %d never in a home cell together, %d wrongly skipped", t.Once, t.Repeated, t.Unreached, t.Skipped)
}

// ScaleFootprint returns f scaled about its centre by scale.
func ScaleFootprint(f grid.Footprint, scale float64) grid.Footprint {
	for axis := range f.Half {
		f.Half[axis] *= scale
	}
	f.Radius *= scale
	return f
}

// GridShape is a distribution of objects whose radius or half extent is at most 1.
type GridShape string

// The distributions that [GridLosses] samples.
const (
	GridBalls      GridShape = "equal balls"
	GridMixedBalls GridShape = "mixed balls"
	GridCubes      GridShape = "equal cubes"
	GridMixedCubes GridShape = "mixed cubes"
	GridBoxes      GridShape = "boxes"
)

func (shape GridShape) sampleFootprint(rng *rand.Rand) (f grid.Footprint) {
	size := func() float64 { return 0.1 + 0.9*rng.Float64() }
	switch shape {
	case GridBalls:
		f.Radius = 1
	case GridMixedBalls:
		f.Radius = size()
	case GridCubes:
		f.Half = [3]float64{1, 1, 1}
	case GridMixedCubes:
		half := size()
		f.Half = [3]float64{half, half, half}
	default:
		f.Half = [3]float64{size(), size(), size()}
	}
	return f
}

// GridLosses is a seeded Monte Carlo test: it counts the outcomes of pairCount
// random overlapping pairs, for a scale and a cellSize that may be too small.
func GridLosses(shape GridShape, scale, cellSize float64, pairCount int) (GridTally, error) {
	rng := rand.New(rand.NewPCG(1, 1))
	var tally GridTally
	for range pairCount {
		a, b := shape.sampleOverlappingPair(rng, cellSize)
		if err := tally.Try(a, b, scale, cellSize); err != nil {
			return tally, err
		}
	}
	return tally, nil
}

// sampleOverlappingPair positions a uniformly in a 2×2×2 block, which has a cell
// of every type, and b so that it overlaps a, by rejection sampling.
func (shape GridShape) sampleOverlappingPair(rng *rand.Rand, cellSize float64) (a, b grid.Footprint) {
	a, b = shape.sampleFootprint(rng), shape.sampleFootprint(rng)
	radii := a.Radius + b.Radius
	for {
		distance := 0.0
		for axis := range 3 {
			offset := (2*rng.Float64() - 1) * (a.Half[axis] + b.Half[axis] + radii)
			a.Centre[axis] = 2 * cellSize * rng.Float64()
			b.Centre[axis] = a.Centre[axis] + offset
			distance = math.Hypot(distance, offset)
		}
		if radii == 0 || distance <= radii {
			return a, b
		}
	}
}
