package variants_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/variants"
)

func newStage(t testing.TB, name string) *variants.Stage {
	s, err := variants.NewStage(name)
	require.NoError(t, err)
	return s
}

func TestStagesConformToContract(t *testing.T) {
	for _, name := range variants.ListStageNames() {
		t.Run(name, func(t *testing.T) { conformance.Run(t, func() broad.Phase { return newStage(t, name) }) })
	}
}

// Twenty frames exceed the rebuild interval of the last stage.
func TestStagesMatchOracleOnAwkwardScenes(t *testing.T) {
	for _, kind := range scene.AwkwardKinds() {
		s := scene.Generate(kind, 300, 20, 1)
		expected := brute.Pairs(s.Frames[20])
		for _, name := range variants.ListStageNames() {
			actual, err := s.Play(newStage(t, name), 20)
			require.NoError(t, err)
			assert.Equal(t, expected, geom.SortPairs(actual), "%s on %s", name, kind)
		}
	}
}

func TestGridStagesHaveEqualTestCounts(t *testing.T) {
	s := scene.Generate(scene.Uniform, 1000, 0, 1)
	var tests []int
	for _, name := range variants.ListStageNames()[:4] {
		stage := newStage(t, name)
		_, err := s.Play(stage, 0)
		require.NoError(t, err)
		tests = append(tests, stage.Work().Tests)
	}
	assert.Equal(t, []int{tests[0], tests[0], tests[0], tests[0]}, tests)
	assert.Less(t, tests[0], 8*s.Len())
}

func TestNewStageListsNamesForUnknownStage(t *testing.T) {
	_, err := variants.NewStage("warp")
	assert.ErrorContains(t, err, `"counting sort"`)
}

func BenchmarkStages(b *testing.B) {
	s := scene.Generate(scene.Uniform, 10_000, 15, 1)
	for _, name := range variants.ListStageNames() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := s.Play(newStage(b, name), 15)
				require.NoError(b, err)
			}
		})
	}
}
