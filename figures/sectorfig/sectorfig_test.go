package sectorfig_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/figures/sectorfig"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
	"example.com/broadphase/reference/variants"
)

func TestAnimationCaptionsMatchGridEvents(t *testing.T) {
	newLetterSectors := func() *variants.SectorsByCentre {
		return variants.NewSectorsByCentre(scene.Letters(), geom.V(12.5, 3, 7))
	}
	newSplitField := func() *sectors.Field {
		f, err := sectors.NewField([]sectors.Body{{Position: geom.V(-1, 5, 5), Radius: 2}, {Type: sectors.Ship, Position: geom.V(1, 5, 5), Radius: 2}}, 1)
		require.NoError(t, err)
		f.Width, f.Grid.GridVarianceAmount = 40, 0
		return f
	}
	for caption, c := range map[string]struct {
		player *figures.Player
		steps  int
	}{
		"the tail, D, links to E":        {sectorfig.Build(newLetterSectors()), 1 + 2*6 + 1},
		"Test C against E: apart on x":   {sectorfig.PairLoop(newLetterSectors()), 4},
		"the corner is in sector 5":      {sectorfig.Exact(scene.Letters(), geom.V(10.5, 3, 7)), 1 + 7 + 1},
		"Missed: [AB]":                   {sectorfig.Encounter("Parted", newSplitField(), 3, geom.Box(-9, 0, -9, 9, 0, 9)), 3},
		"hold [1 0 0 0 1 0 0 0] objects": {sectorfig.Flight(newSplitField(), 2), 2},
	} {
		assert.Equal(t, c.steps, c.player.Len(), caption)
		assert.Contains(t, c.player.HTML(), caption)
	}
}

func TestMissesSoFarEndsAtOverallRate(t *testing.T) {
	missed := make([]bool, 200)
	missed[0], missed[199] = true, true
	assert.Contains(t, sectorfig.MissesSoFar(missed, 0.25).SVG(), "experiment: 1.0% in the end")
}

func TestPointersHighlightsOnlyStaleLinks(t *testing.T) {
	s := variants.NewSectorsByCentre(scene.Letters(), geom.V(12.5, 3, 7))
	s.Build()
	assert.NotContains(t, sectorfig.Pointers(s).SVG(), figures.Missed.Hex())
	s.Omit, s.Camera = 1, geom.V(10.5, 3, 7)
	s.Build()
	assert.Contains(t, sectorfig.Pointers(s).SVG(), figures.Missed.Hex())
}
