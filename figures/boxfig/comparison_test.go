package boxfig

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/figures"
)

func TestDrawComparisonShowsTestCounts(t *testing.T) {
	drawComparison(Arena(35, 1, 3), []string{"brute", "aabbtree"}, func(_ int, panels *figures.Panels, _ int) {
		assert.Contains(t, panels.SVG(), "brute: 595 tests")
	})
}
