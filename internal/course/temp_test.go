package course

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRemoveOrphanedTempDirsSkipsLockedDirectories(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	live, remove, err := CreateTempDir()
	require.NoError(t, err)
	dead := filepath.Join(temp, tempPrefix+"1")
	require.NoError(t, WriteFile(filepath.Join(dead, "answer", "program"), nil))
	require.NoError(t, WriteFile(dead+lockSuffix, nil))

	removeOrphanedTempDirs()
	assert.DirExists(t, live)
	remove()
	remaining, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, remaining)
}
