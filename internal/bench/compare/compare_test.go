package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/reference/scene"
	"example.com/broadphase/scenefile"
)

func TestWriteAABBsRoundTrips(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scene.aabbs")
	expected := generateScene(scene.Mixed, 50, 3)
	require.NoError(t, writeAABBs(path, expected))
	actual, err := scenefile.Read(path)
	require.NoError(t, err)
	assert.Equal(t, expected.Frames, actual.Frames)
}

func TestGameFiltersExcludeFloorPairs(t *testing.T) {
	for hasFilters, expected := range map[bool]bool{false: true, true: false} {
		g, err := newGameWorkload(400, hasFilters)
		require.NoError(t, err)
		_, err = g.runFrame(0, func() {})
		require.NoError(t, err)
		floorPairs := false
		for _, pair := range g.phase.Pairs(nil) {
			floorPairs = floorPairs || pair.B < 400
		}
		assert.Equal(t, expected, floorPairs)
	}
}
