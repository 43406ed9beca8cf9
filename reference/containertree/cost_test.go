package containertree_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/cover"
)

// newStatementCounter builds testdata/cost with coverage counters. The returned
// function counts the statements executed to create a tree and make one call.
func newStatementCounter(t *testing.T) func(depth int, call string) float64 {
	dir := t.TempDir()
	program := filepath.Join(dir, "cost.exe")
	profile := filepath.Join(dir, "profile")
	runCommand := func(name string, args ...string) {
		out, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	runCommand("go", "test", "-c", "-o", program, "-covermode=count", "-coverpkg=.", "./testdata/cost")
	return func(depth int, call string) (statements float64) {
		runCommand(program, "-test.coverprofile="+profile, fmt.Sprint("-depth=", depth), "-call="+call)
		files, err := cover.ParseProfiles(profile)
		require.NoError(t, err)
		for _, file := range files {
			for _, block := range file.Blocks {
				statements += float64(block.NumStmt * block.Count)
			}
		}
		return statements
	}
}

// The depth is log₄ of the number of leaves. So init is O(q log q) for q leaves
// if its cost for each leaf is linear in the depth.
func TestBC11_LayoutCostIsLinearInDepth(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	countStatements := newStatementCounter(t)
	newCallCounter := func(call string) func(int) float64 {
		return func(depth int) float64 { return countStatements(depth, call) - countStatements(depth, "") }
	}
	for name, cost := range map[string]func(depth int) float64{
		"init, for each leaf": func(depth int) float64 { return countStatements(depth, "") / float64(int(1)<<(2*depth)) },
		"GetNodeNumber":       newCallCounter("GetNodeNumber"),
		"GetNodeBoundingBox":  newCallCounter("GetNodeBoundingBox"),
	} {
		low := cost(4)
		middle := cost(6)
		high := cost(8)
		t.Logf("%s: %.1f, %.1f and %.1f statements at depths 4, 6 and 8", name, low, middle, high)
		assert.Greater(t, middle, low, name)
		assert.InDelta(t, middle-low, high-middle, 0.5, "%s: two more levels must always cost the same", name)
	}
}
