//go:build unix

package jupyter

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
)

// Fake installer scripts. Each logs its arguments, and creates a fake Python that also logs its arguments.
const (
	logCallScript      = "#!/bin/sh\nPATH=/usr/bin:/bin\necho \"${0##*/} $*\" >> \"$CALLS\"\n"
	createPythonScript = `mkdir -p "$dir/bin" && head -n 3 "$0" > "$dir/bin/python" && chmod +x "$dir/bin/python"`
	condaScript        = "dir=$4; " + createPythonScript
	pythonScript       = "dir=$3; " + createPythonScript
	offlineScript      = "echo no network; exit 1"
)

// setUpFakePrograms replaces PATH with a directory that contains only programs, a map from name to shell script.
func setUpFakePrograms(t *testing.T, programs map[string]string) (c course.Course, calls func() string) {
	bin, log := t.TempDir(), filepath.Join(t.TempDir(), "calls")
	for name, script := range programs {
		require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte(logCallScript+script), 0o755))
	}
	t.Setenv("PATH", bin)
	t.Setenv("CALLS", log)
	return course.Course{Root: filepath.Join(t.TempDir(), "mein Kurs ü")}, func() string {
		text, _ := os.ReadFile(log)
		return string(text)
	}
}

func TestCreatePrivateInstallationTriesInstallersInOrder(t *testing.T) {
	const fromForge = " create .* --override-channels --channel conda-forge --file packages.txt\n"
	const withPip = "python3 -m venv .*\npython -I -m pip install .*--requirement packages.txt\n"
	for _, tc := range []struct {
		name       string
		programs   map[string]string
		calls, err string
	}{
		{"micromamba first", map[string]string{"micromamba": condaScript, "conda": condaScript, "python3": pythonScript}, "^micromamba" + fromForge + "python .*--version\n$", ""},
		{"conda", map[string]string{"conda": condaScript, "python3": pythonScript}, "^conda" + fromForge, ""},
		{"venv and pip", map[string]string{"python3": pythonScript}, "^" + withPip, ""},
		{"the next after a failure", map[string]string{"mamba": offlineScript, "python3": pythonScript}, "^mamba" + fromForge + withPip, ""},
		{"all fail", map[string]string{"conda": offlineScript}, "^conda", "no network"},
		{"success without a Python", map[string]string{"conda": ""}, "^conda", "installing it failed"},
		{"nothing", nil, "^$", "install micromamba"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, calls := setUpFakePrograms(t, tc.programs)
			_, err := createPrivateInstallation(t.Context(), c, DiscardProgress)
			assert.Regexp(t, tc.calls, calls())
			_, found := Find(c, AuthorTools)
			assert.Equal(t, tc.err == "", found)
			if tc.err == "" {
				assert.NoError(t, err)
			} else {
				assert.ErrorIs(t, err, ErrUnavailable)
				assert.ErrorContains(t, err, tc.err)
			}
		})
	}
}

func TestInstallerArgumentsHaveNoShellMetacharacters(t *testing.T) {
	c, calls := setUpFakePrograms(t, map[string]string{"conda": `cat packages.txt >> "$CALLS.list"; exit 1`, "python3": offlineScript})
	c.Root += " R&D (100%)"
	_, err := createPrivateInstallation(t.Context(), c, DiscardProgress)
	require.Error(t, err)
	assert.NotRegexp(t, `[<>&|^%()"]`, calls())
	list, err := os.ReadFile(os.Getenv("CALLS") + ".list")
	require.NoError(t, err)
	assert.Contains(t, string(list), "jupyterlab>=4,<5\n")
}

func TestCreatePrivateInstallationRecoversFromInterruptAndMove(t *testing.T) {
	c, calls := setUpFakePrograms(t, map[string]string{"conda": condaScript})
	assertInstallCount := func(c course.Course, expectedCount int) {
		t.Helper()
		_, err := createPrivateInstallation(t.Context(), c, DiscardProgress)
		require.NoError(t, err)
		assert.Equal(t, expectedCount, strings.Count(calls(), "conda create"))
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, err := createPrivateInstallation(ctx, c, DiscardProgress)
	require.ErrorIs(t, err, context.Canceled)
	partialEnvironment := filepath.Join(getEnvironmentsDir(c), "incomplete", "bin")
	require.NoError(t, os.MkdirAll(partialEnvironment, 0o755))
	assertInstallCount(c, 1)
	assert.NoDirExists(t, partialEnvironment)
	assertInstallCount(c, 1)

	moved := course.Course{Root: c.Root + " moved"}
	require.NoError(t, os.Rename(c.Root, moved.Root))
	assertInstallCount(moved, 2)
}

func TestFindRequiresOnlyJupyterLabForStudents(t *testing.T) {
	c, _ := setUpFakePrograms(t, map[string]string{"jupyter-lab": ""})
	_, found := Find(c, StudentTools)
	assert.True(t, found)
	_, found = Find(c, AuthorTools)
	assert.False(t, found)
}

func TestNewLabCommandLetsArgumentsOverrideDefaults(t *testing.T) {
	args := Installation{}.NewLabCommand(t.Context(), "root", "first.ipynb", "--notebook-dir=other", "--port", "9999").Args
	assert.Contains(t, args, "--ServerApp.ip=127.0.0.1")
	assert.Contains(t, args, "--LabApp.default_url=/lab/tree/first.ipynb")
	assert.NotContains(t, args, "--ServerApp.root_dir=root")
	assert.Equal(t, "9999", args[len(args)-1])
}
