//go:build unix

package runner

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Linux uses in-memory files, so this test calls the fallback for other systems directly.
func TestWorkerWritesResultToScratchDirectory(t *testing.T) {
	executable, err := os.Executable()
	require.NoError(t, err)
	dir := t.TempDir()
	files, err := createDiskFile(dir)
	require.NoError(t, err)
	_, err = runAndCapture(Worker{Path: executable, Args: []string{dir}}.newCommand(t.Context(), 0), files, func() {})
	require.NoError(t, err)
	result, finished := readResult(files)
	assert.True(t, finished && result.Passed)
	files.remove()
	assert.NoDirExists(t, files.directory)
}
