package asteroids_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/asteroids"
	"example.com/broadphase/reference/geom"
)

var shouldUpdateImage = flag.Bool("update", false, "regenerate game.svg, the README's image")

func TestGameSVGMatchesReadmeImage(t *testing.T) {
	const file = "game.svg"
	game := asteroids.Game(asteroids.AllPairs(newPairLoop(8), geom.Overlap))
	_, counts := runGame(t, game, 45, 6)
	assert.Positive(t, counts["pairs missed"])
	if *shouldUpdateImage {
		require.NoError(t, game.Save(file))
	}
	if os.Getenv("CI") == "true" { // floating-point rounding may differ on another CPU
		stored, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.True(t, string(stored) == game.SVG()+"\n", "run go test ./figures/asteroids -update")
	}
}
