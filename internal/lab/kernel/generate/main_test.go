package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
)

func TestApplyNamesMissingPatternOrDeclaration(t *testing.T) {
	_, err := sourcePatch{replacements: []regexpReplacement{{"gone", ""}}}.apply([]byte("package main"))
	assert.ErrorContains(t, err, "gone")
	_, err = sourcePatch{retainedDeclarations: []string{"Gone"}}.apply([]byte("package main"))
	assert.ErrorContains(t, err, "Gone")
}

func TestLoadGophernotesSourcesRemovesInterpreter(t *testing.T) {
	c, err := course.Find(".")
	require.NoError(t, err)
	files, err := loadGophernotesSources(t.Context(), c)
	require.NoError(t, err)
	for name, text := range files {
		assert.NotContains(t, string(text), "gomacro", name)
	}
	assert.NotContains(t, string(files["kernel.go"]), "log.Fatal")
}
