package variants

import (
	"fmt"
	"slices"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// Stage is one optimization step from the uniform grid to package fast, as a
// [broad.Phase]. Each is exact on any scene, and differs from the previous stage
// by one change. A stage implements only Pairs; the other methods are brute force.
type Stage struct {
	brute.Phase
	method stageMethod
	pairs  []geom.Pair // the result, while Pairs runs
}

// stageMethod passes each overlapping pair of s.Boxes to s.reportPair, and counts
// its operations.
type stageMethod interface{ search(s *Stage) }

var stageRegistry = []struct {
	name      string
	newMethod func() stageMethod
}{
	{"one cell", func() stageMethod { return new(mapGrid) }},
	{"counting sort", func() stageMethod { return new(sortedGrid) }},
	{"long runs", func() stageMethod { return new(runGrid) }},
	{"no branches", func() stageMethod { return new(branchlessGrid) }},
	{"bounds of eight", func() stageMethod { return new(packedTree) }},
	{"keep the order", func() stageMethod { return new(keptTree) }},
}

// ListStageNames returns the names that [NewStage] accepts, from the first stage to the last.
func ListStageNames() []string {
	names := make([]string, len(stageRegistry))
	for i, s := range stageRegistry {
		names[i] = s.name
	}
	return names
}

// NewStage returns an empty Stage for name.
func NewStage(name string) (*Stage, error) {
	for _, s := range stageRegistry {
		if s.name == name {
			return &Stage{method: s.newMethod()}, nil
		}
	}
	return nil, fmt.Errorf("unknown stage %q: choose from %q", name, ListStageNames())
}

// Pairs appends every overlapping pair to dst. Only hits are reported to the
// observer.
func (s *Stage) Pairs(dst []geom.Pair) []geom.Pair {
	s.pairs = dst
	if s.Len() > 1 {
		s.method.search(s)
	}
	dst = s.pairs
	s.pairs = nil
	return dst
}

// reportPair appends the overlapping pair in slots a and b to the result, and
// reports it to the observer.
func (s *Stage) reportPair(a, b int32) {
	pair := geom.MakePair(s.IDs[a], s.IDs[b])
	s.pairs = append(s.pairs, pair)
	s.Report(trace.Step{Kind: trace.Hit, A: pair.A, B: pair.B})
}

// testSlots tests the box in slot a against the boxes in other slots.
func (s *Stage) testSlots(a int32, others []int32) {
	s.Count.Visits++
	s.Count.Tests += len(others)
	for _, b := range others {
		if geom.Overlap(s.Boxes[a], s.Boxes[b]) {
			s.reportPair(a, b)
		}
	}
}

// resizeSlice returns a slice of length n, which reuses old if its capacity
// suffices.
func resizeSlice[E any](old []E, n int) []E { return slices.Grow(old[:0], n)[:n] }
