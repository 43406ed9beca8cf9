//go:build unix

package runner_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/runner"
)

// TestMain serves one case when run as a worker. The case creates the directory os.Args[1], and
// simulates an OOM kill unless that directory already existed.
func TestMain(m *testing.M) {
	if harness.IsWorker() {
		harness.Serve(func() []harness.Case {
			return []harness.Case{{Run: func(*harness.T) {
				if !os.IsExist(os.Mkdir(os.Args[1], 0o755)) {
					_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				}
			}}}
		})
	}
	os.Exit(m.Run())
}

func TestRunCaseRetriesKilledWorker(t *testing.T) {
	executable, err := os.Executable()
	require.NoError(t, err)
	outcome, err := runner.Worker{Path: executable, Args: []string{filepath.Join(t.TempDir(), "a")}}.RunCase(t.Context(), 0, "")
	require.NoError(t, err)
	assert.True(t, outcome.Passed)

	_, err = runner.Worker{Path: executable, Args: []string{filepath.Join(t.TempDir(), "no", "a")}}.RunCase(t.Context(), 0, "")
	assert.ErrorIs(t, err, runner.ErrSystemFailure)
}
