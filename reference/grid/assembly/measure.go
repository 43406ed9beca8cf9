package assembly

import (
	"slices"
	"time"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/scene"
)

// A Method is a broad phase that finds the pairs of one frame from scratch.
// checkCount is the number of AABB overlap tests. It panics if a box is invalid.
type Method func(boxes []geom.AABB) (pairs []geom.Pair, checks int)

// BruteForce returns the all-pairs method, one reading of the paper's "serial algorithm".
func BruteForce() Method {
	return func(boxes []geom.AABB) ([]geom.Pair, int) {
		return brute.Pairs(boxes), len(boxes) * (len(boxes) - 1) / 2
	}
}

// SerialGrid returns the uniform grid of §1.2, the other reading of "serial algorithm".
func SerialGrid() Method {
	var s grid.Serial
	return func(boxes []geom.AABB) ([]geom.Pair, int) {
		before := s.Work()
		pairs, err := s.Pairs(boxes, nil)
		panicOnError(err)
		return pairs, s.Work().Since(before).Tests
	}
}

// ParallelGrid returns the paper's parallel uniform grid, with cells [grid.CellFactor]
// times as wide as the widest box. It uses workerCount workers for any scene size.
func ParallelGrid(workerCount int) Method {
	return ParallelGridWithFactor(grid.CellFactor, workerCount)
}

// ParallelGridWithFactor is [ParallelGrid] with another cell size factor, at least 1.
// The paper's factor is missing from our copy of §1.3.2.
func ParallelGridWithFactor(factor float64, workerCount int) Method {
	g := grid.NewLiuYang(0, workerCount)
	return func(boxes []geom.AABB) ([]geom.Pair, int) {
		before := g.Work()
		g.Edge = factor * grid.Widest(boxes)
		panicOnError(g.Build(boxes))
		pairs := g.Pairs(grid.Overlapping(boxes), nil)
		return pairs, g.Work().Since(before).Tests
	}
}

// LeGrandGrid returns the parallel grid with Le Grand's rules and the doubled cubes
// that they require. It is not the paper's method.
func LeGrandGrid(workerCount int) Method {
	g := grid.NewGrid(0, workerCount)
	return func(boxes []geom.AABB) ([]geom.Pair, int) {
		before := g.Work()
		cubes := grid.Cubes(boxes, 2)
		g.Edge = grid.CellSize(cubes)
		panicOnError(g.Build(cubes))
		pairs := g.Pairs(grid.Overlapping(boxes), nil)
		return pairs, g.Work().Since(before).Tests
	}
}

// A Result is the measurements of one method on one scene.
type Result struct {
	Checks   int     // the number of overlap tests in all frames
	Contacts int     // the number of pairs found in all frames
	MS       float64 // the median time of a frame, in milliseconds
}

// Measure runs method on every frame of s, and returns its counts and median time.
func Measure(method Method, s scene.Scene) (r Result) {
	var times []time.Duration
	for _, frame := range s.Frames {
		start := time.Now()
		pairs, checkCount := method(frame)
		times = append(times, time.Since(start))
		r.Checks += checkCount
		r.Contacts += len(pairs)
	}
	slices.Sort(times)
	r.MS = times[len(times)/2].Seconds() * 1000
	return r
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
