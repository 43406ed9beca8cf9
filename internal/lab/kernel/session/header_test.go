package session

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
)

func TestCheckExerciseHeaderRejectsMissingHeader(t *testing.T) {
	c, err := course.Find(".")
	require.NoError(t, err)
	const file = "package allpairs\n\nfunc AllPairs() {}"
	for _, cell := range []string{
		file,
		"// My answer.\n" + file,
		"// %%exercise all-pairs\n" + file,
		"%exercise all-pairs\n" + file,
		"// mine\n%%exercise all-pairs\n" + file,
		"// mine\n%%exercise all-pairs",
	} {
		assert.ErrorContains(t, checkExerciseHeader(c, cell), "\n%%exercise all-pairs", cell)
	}
	for _, cell := range []string{"x := 1", "package main\nfunc main() {}", "// %%exercise all-pairs\nx := 1", "%cd ..", "package unheard"} {
		assert.NoError(t, checkExerciseHeader(c, cell), cell)
	}
}
