package project_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
	"example.com/broadphase/reference/scene"
)

// bruteForceProject is brute force as a project.
type bruteForceProject []int

func newBruteForceProject(geom.AABB) project.Structure { return &bruteForceProject{} }

func (e *bruteForceProject) Put(id int, _ geom.AABB) {
	if !slices.Contains(*e, id) {
		*e = append(*e, id)
	}
}

func (e *bruteForceProject) Remove(id int) {
	*e = slices.DeleteFunc(*e, func(other int) bool { return other == id })
}

func (e *bruteForceProject) Pairs(test func(a, b int)) {
	for i, a := range *e {
		for _, b := range (*e)[:i] {
			test(a, b)
		}
	}
}

// fixedPairsProject is a project that always generates the same candidate pairs.
type fixedPairsProject []geom.Pair

func (fixedPairsProject) Put(int, geom.AABB) {}
func (fixedPairsProject) Remove(int)         {}
func (s fixedPairsProject) Pairs(test func(a, b int)) {
	for _, p := range s {
		test(p.A, p.B)
	}
}

func ExamplePhase() {
	phase := project.Phase(newBruteForceProject)
	pairs, err := scene.Still("letters", scene.Letters()).Play(phase, 0)
	fmt.Println(scene.Spell(geom.SortPairs(pairs)), phase.Work().Tests, err)
	// Output: [AB CD DE] 15 <nil>
}

func TestPhaseConformsWithCorrectProject(t *testing.T) {
	conformance.Run(t, func() broad.Phase { return project.Phase(newBruteForceProject) })
}

func TestPhaseExposesProjectErrors(t *testing.T) {
	findPairs := func(s project.Structure) []geom.Pair {
		pairs, err := scene.Still("letters", scene.Letters()).Play(project.Phase(func(geom.AABB) project.Structure { return s }), 0)
		require.NoError(t, err)
		return pairs
	}
	assert.Equal(t, []string{"AB", "AB"}, scene.Spell(findPairs(fixedPairsProject{{A: 0, B: 1}, {A: 1, B: 0}, {A: 0, B: 5}})))
	assert.PanicsWithError(t, "the project called test(0, 6): the arguments must be the ids of two different stored boxes", func() { findPairs(fixedPairsProject{{A: 0, B: 6}}) })
	assert.Panics(t, func() { findPairs(fixedPairsProject{{A: 2, B: 2}}) })
	assert.Panics(t, func() { findPairs(nil) })
}

func TestPhaseExpandsFlatWorld(t *testing.T) {
	var world geom.AABB
	recordWorld := func(w geom.AABB) project.Structure { world = w; return fixedPairsProject{} }
	flat := scene.Still("flat", []geom.AABB{geom.Box(0, 0, 8, 3, 0, 8)})
	_, err := flat.Play(project.Phase(recordWorld), 0)
	require.NoError(t, err)
	assert.Equal(t, geom.Box(0, -1, 4, 3, 1, 12), world)
	_, err = flat.Play(project.Within(geom.Box(0, 0, 0, 9, 0, 9), recordWorld), 0)
	require.NoError(t, err)
	assert.Equal(t, geom.Box(0, -1, 0, 9, 1, 9), world)
}

func TestFuncConvertsSlotsToIDs(t *testing.T) {
	phase := project.Func(brute.Pairs)
	for i, box := range scene.Letters() {
		require.NoError(t, phase.Insert(50-10*i, box))
	}
	require.NoError(t, phase.Remove(50))
	assert.ElementsMatch(t, []geom.Pair{{A: 20, B: 30}, {A: 10, B: 20}}, phase.Pairs(nil))
	assert.Panics(t, func() { project.Func(func([]geom.AABB) []geom.Pair { return []geom.Pair{{A: 0, B: 1}} }).Pairs(nil) })
}

func TestAskingCountsOverlapTests(t *testing.T) {
	phase := project.Asking(func(n int, overlap func(i, j int) bool) (pairs []geom.Pair) {
		for i := range n - 1 {
			if overlap(i, i+1) {
				pairs = append(pairs, geom.Pair{A: i, B: i + 1})
			}
		}
		return pairs
	})
	require.NoError(t, broad.Load(phase, scene.Letters()))
	assert.Equal(t, []string{"AB", "CD", "DE"}, scene.Spell(phase.Pairs(nil)))
	assert.Equal(t, 5, phase.Work().Tests)
}
