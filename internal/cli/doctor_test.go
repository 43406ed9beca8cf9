package cli

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
)

func TestVersionFlagPrintsReleaseAndGo(t *testing.T) {
	var out strings.Builder
	require.Equal(t, 0, Main([]string{"--version"}, &out, &out))
	assert.Contains(t, out.String(), "broadphase version "+course.Version+", built with "+runtime.Version())
}

func TestPrintDiagnosticsReportsMissingTools(t *testing.T) {
	c, userDir := course.Course{Root: t.TempDir()}, t.TempDir()
	report := func() (string, error) {
		var out strings.Builder
		err := printDiagnostics(t.Context(), &out, c, userDir)
		return out.String(), err
	}
	text, _ := report()
	assert.Contains(t, text, "doctor --install-kernel")
	assert.NoFileExists(t, kernel.GetSpecPath(userDir), "nothing is installed unasked")

	require.NoError(t, kernel.InstallSpec(c, userDir))
	t.Setenv("PATH", t.TempDir())
	text, err := report()
	assert.ErrorIs(t, err, errAlreadyReported)
	assert.Contains(t, text, "install Go")
	assert.Contains(t, text, "install micromamba")
	assert.NotContains(t, text, "--install-kernel")
}
