package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/testkit/coursetest"
)

func TestCheckStepWritesPage(t *testing.T) {
	c := coursetest.CopyCourse(t)
	t.Chdir(c.Root)
	assert.Contains(t, runCLI(t, 1, "check", "overlap"), "go run . check overlap --step\n")
	assert.NoDirExists(t, c.CachePath("steps"))

	assert.Contains(t, runCLI(t, 1, "check", "overlap", "--step=7"), "overlap.html\n")
	page := coursetest.ReadFile(t, c, ".cache/steps/overlap.html")
	assert.Contains(t, page, "overlap, case 7: one shared corner is enough")
	assert.Contains(t, page, "= false, expected true")
}
