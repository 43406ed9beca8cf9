package figures

import (
	"errors"
	"fmt"

	"example.com/broadphase/figures/internal/measure"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// MaxWorkSize is the maximum box count for [WorkAgainstN]. A line ends earlier if one frame would exceed
// about a billion operations.
const MaxWorkSize = 1_000_000

// WorkAgainstN plots the operation count of one steady-state frame against each box count in sizes, on
// logarithmic axes. names are algorithms or [Runner] names; the default is every algorithm. A Runner with
// wrong pairs gets a footnote in place of a line.
func WorkAgainstN(kind scene.Kind, sizes []int, names ...string) *Chart {
	if len(names) == 0 {
		names = algorithms.Names()
	}
	for i, n := range sizes {
		if validate.CheckLimit("boxes", n, MaxWorkSize); n < 1 || i > 0 && n <= sizes[i-1] {
			validate.Panicf("WorkAgainstN: sizes must be increasing and >= 1, got %v", sizes)
		}
	}
	c := NewChart("boxes", "tests + comparisons + visits").LogX().LogY().Title(fmt.Sprintf("Work in one frame of the %s scene", kind))
	for _, name := range names {
		if err := addWorkLine(c, name, kind, sizes); err != nil {
			c.AddRemark(fmt.Sprintf("No line for %s: %v", name, err))
		}
	}
	return c
}

// addWorkLine adds the line of name to c, unless it is a [Runner] with wrong pairs at any size.
func addWorkLine(c *Chart, name string, kind scene.Kind, sizes []int) *WrongPairsError {
	var work []float64
	for _, n := range sizes {
		isWithinBudget, err := measure.IsWithinBudget(name, kind, n)
		validate.PanicOnError(err)
		if !isWithinBudget {
			c.notes = append(c.notes, fmt.Sprintf("%s would take too long on %s boxes.", name, Commas(n)))
			break
		}
		run, err := RunByName(name, scene.Generate(kind, n, 1, 1), nil)
		if wrongPairs, ok := errors.AsType[*WrongPairsError](err); ok {
			return wrongPairs
		}
		validate.PanicOnError(err)
		work = append(work, float64(run.FrameWork[0].Total()))
	}
	if IsRunner(name) {
		c.notes = append(c.notes, name+" counts only what it reports; for a project, that is its tests.")
	}
	c.Line(name, Floats(sizes[:len(work)]), work)
	return nil
}

// SteadyWork runs s through the algorithm called name, and returns the operation counts of the last frame:
// updating the moved boxes, then finding the pairs. It panics if a [Runner] reports wrong pairs.
func SteadyWork(name string, s scene.Scene) trace.Work {
	if len(s.Frames) < 2 {
		validate.Panicf("SteadyWork: s must have at least two frames, got %d", len(s.Frames))
	}
	run, err := RunByName(name, s, nil)
	if err != nil {
		validate.Panicf("%s: %w", name, err)
	}
	return run.FrameWork[len(run.FrameWork)-1]
}
