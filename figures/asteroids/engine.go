package asteroids

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// An Engine is the collision detection backend of a [Game].
type Engine struct {
	name          string
	newFinder     func() pairFinder
	referenceName string // the name of the reference algorithm, which is the fallback and a selectable engine
	isReference   bool   // the engine is that reference algorithm

	// The arguments of [AllPairs]. allPairsFunc is nil for engines from other constructors.
	allPairsFunc func(n int, overlapFunc func(i, j int) bool) []geom.Pair
	overlapFunc  func(a, b geom.AABB) bool
}

// A pairFinder returns the pairs of one frame. It may retain its data structure between frames.
type pairFinder func(boxes []geom.AABB) searchResult

type searchResult struct {
	pairs              []geom.Pair
	testCount          int
	incorrectTestPairs []geom.Pair // pairs for which the overlap function of [AllPairs] disagreed with the oracle
}

// Overlap returns a brute-force engine that uses your AABB overlap test.
func Overlap(overlap func(a, b geom.AABB) bool) Engine {
	e := AllPairs(testAllPairs, overlap)
	e.name = "your Overlap"
	e.allPairsFunc = nil // the pair loop is not student code, so it is not probed separately
	return e
}

func testAllPairs(n int, overlap func(i, j int) bool) (pairs []geom.Pair) {
	for j := range n {
		for i := range j {
			if overlap(i, j) {
				pairs = append(pairs, geom.MakePair(i, j))
			}
		}
	}
	return pairs
}

// AllPairs returns a brute-force engine that runs your pair loop, allPairs, with the AABB test
// overlap.
func AllPairs(allPairs func(n int, overlap func(i, j int) bool) []geom.Pair, overlap func(a, b geom.AABB) bool) Engine {
	findPairs := func(boxes []geom.AABB) (result searchResult) {
		result.pairs = allPairs(len(boxes), func(i, j int) bool {
			result.testCount++
			overlaps := overlap(boxes[i], boxes[j])
			if overlaps != geom.Overlap(boxes[i], boxes[j]) {
				result.incorrectTestPairs = append(result.incorrectTestPairs, geom.MakePair(i, j))
			}
			return overlaps
		})
		return result
	}
	return Engine{name: "your AllPairs", newFinder: func() pairFinder { return findPairs }, referenceName: "brute", allPairsFunc: allPairs, overlapFunc: overlap}
}

// Project returns an engine that runs your answer to a chapter's project. reference names that
// chapter's algorithm, such as "sectors".
func Project(maker project.Maker, reference string) Engine {
	world := geom.Box(0, 0, 0, fieldWidth, 4, fieldDepth) // the boxes span y from 0 to 1, so none straddles the middle plane
	return Phase("your project", func() broad.Phase { return project.Within(world, maker) }, reference)
}

// Phase returns an engine that runs the broad phase that maker constructs. reference names the
// algorithm to compare it with, such as "grid".
func Phase(name string, maker func() broad.Phase, reference string) Engine {
	return Engine{name: name, newFinder: func() pairFinder { return newPhaseFinder(maker()) }, referenceName: reference}
}

// Reference returns an engine that runs the course's algorithm called name.
func Reference(name string) Engine {
	e := Phase("the reference's "+name, func() broad.Phase {
		p, err := algorithms.New(name, 1)
		panicOnError(err)
		return p
	}, name)
	e.isReference = true
	return e
}

// Called returns a copy of e with the display name set to name.
func (e Engine) Called(name string) Engine {
	e.name = name
	return e
}

// newPhaseFinder returns a pairFinder that synchronises p with each frame's boxes by incremental
// removals, updates and insertions. p must be empty.
func newPhaseFinder(p broad.Phase) pairFinder {
	insertedCount := 0
	return func(boxes []geom.AABB) searchResult {
		before := p.Work()
		for ; insertedCount > len(boxes); insertedCount-- {
			panicOnError(p.Remove(insertedCount - 1))
		}
		for id := range insertedCount {
			panicOnError(p.Update(id, boxes[id]))
		}
		for ; insertedCount < len(boxes); insertedCount++ {
			panicOnError(p.Insert(insertedCount, boxes[insertedCount]))
		}
		pairs := p.Pairs(nil)
		return searchResult{pairs: pairs, testCount: p.Work().Since(before).Tests}
	}
}

func panicOnError(err error) {
	if err != nil {
		panic(fmt.Errorf("asteroids: %w", err))
	}
}

// A checkedResult is an engine's result for one frame, with its differences from the oracle's.
type checkedResult struct {
	searchResult
	figures.PairDiff
	boxes []geom.AABB
}

func findAndCheckPairs(findPairs pairFinder, boxes []geom.AABB) checkedResult {
	result := findPairs(slices.Clone(boxes))
	result.pairs = slices.Clone(result.pairs) // the engine may reuse its slice
	for i, p := range result.pairs {
		p = geom.MakePair(p.A, p.B)
		if p.A < 0 || p.B >= len(boxes) {
			panicOnError(fmt.Errorf("the pair of boxes %d and %d was reported, but the ids go from 0 to %d", p.A, p.B, len(boxes)-1))
		}
		result.pairs[i] = p
	}
	geom.SortPairs(result.pairs) // a canonical order makes the simulation identical for all correct engines
	return checkedResult{result, figures.CheckPairs(result.pairs, boxes), boxes}
}

// errorSources records which of the two functions of [AllPairs] have caused an incorrect pair.
type errorSources struct{ hasOverlapError, hasAllPairsError bool }

// recordErrors attributes each incorrect pair of v to overlap if its test of that pair was incorrect, and otherwise to allPairs.
func (s *errorSources) recordErrors(v checkedResult) {
	if v.IsEmpty() {
		return
	}
	wrongPairs := slices.Concat(v.Missed, v.Extra)
	_, unexplained := geom.DiffPairs(wrongPairs, v.incorrectTestPairs)
	s.hasOverlapError = s.hasOverlapError || len(unexplained) < len(wrongPairs)
	s.hasAllPairsError = s.hasAllPairsError || len(unexplained) > 0
}

// describe returns a sentence to append to the caption of the engine called name, or "" if overlap has caused no error.
func (s *errorSources) describe(name string) string {
	switch {
	case !s.hasOverlapError:
		return ""
	case s.hasAllPairsError:
		return fmt.Sprintf(" Some errors so far come from %s, and some from your Overlap, which it calls.", name)
	}
	return fmt.Sprintf(" Every error so far comes from your Overlap, which %s calls.", name)
}
