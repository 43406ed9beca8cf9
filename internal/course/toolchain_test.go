package course

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/goversion"
)

// installMockGo adds a mock go command to PATH that prints its version. It switches
// toolchains as the real command does, unless isOffline is set.
func installMockGo(t *testing.T, installed string, isOffline bool) {
	if runtime.GOOS == "windows" {
		t.Skip("the mock is a shell script")
	}
	onSwitch := `echo "$GOTOOLCHAIN"`
	if isOffline {
		onSwitch = `echo "no network" >&2; exit 1`
	}
	script := "#!/bin/sh\nif [ \"$GOTOOLCHAIN\" = local ]; then echo '" + installed + "'; else " + onSwitch + "; fi\n"
	directory := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(directory, "go"), []byte(script), 0o755))
	t.Setenv("PATH", directory)
	t.Setenv("GOTOOLCHAIN", "local")
}

func TestRunGoSwitchesToolchainOnlyOnUntestedRelease(t *testing.T) {
	for _, test := range []struct{ installed, expected string }{
		{"go1.26.0", "go1.26.0"},
		{"go1.100.2", goversion.Select("go1.100.2", runtime.Version())},
	} {
		t.Run(test.installed, func(t *testing.T) {
			installMockGo(t, test.installed, false)
			actual, err := Course{Root: t.TempDir()}.RunGo(t.Context(), "build")
			require.NoError(t, err)
			assert.Equal(t, test.expected, actual)
		})
	}
}

func TestRunGoReportsFailedToolchainDownload(t *testing.T) {
	installMockGo(t, "go1.28.0", true)
	_, err := Course{Root: t.TempDir()}.RunGo(t.Context(), "build")
	assert.ErrorContains(t, err, "the installed Go is go1.28.0")
	assert.ErrorContains(t, err, "could not download that toolchain: no network")
}

func TestVersionConstantsMatchProjectFiles(t *testing.T) {
	c, err := Find(".")
	require.NoError(t, err)
	for file, expected := range map[string]string{
		"go.mod":        "\ngo " + strings.TrimPrefix(goversion.Language, "go") + ".",
		".ci/run":       goversion.NewestTested,
		"docs/setup.md": goversion.NewestTested,
		"CHANGELOG.md":  "\n## " + Version + " ",
	} {
		content, err := os.ReadFile(c.Path(file))
		require.NoError(t, err)
		assert.True(t, strings.Contains(string(content), expected), "%s does not contain %q", file, expected)
	}
}
