package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"example.com/broadphase/internal/testkit/jupytertest"
)

// The course and all that it imports are checked from source. Generating their
// machine code as well, which nothing here could run, would take ten times as long.
func TestPackagesTypeCheckForMacOSAndWindows(t *testing.T) {
	if !jupytertest.IsCI() {
		t.Skip("only when CI=true")
	}
	for system, processor := range map[string]string{"darwin": "arm64", "windows": "amd64"} {
		loaded, err := packages.Load(&packages.Config{
			Context: t.Context(),
			Mode:    packages.LoadAllSyntax &^ packages.NeedTypesInfo,
			Env:     append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"),
		}, "./...")
		require.NoError(t, err)
		require.NotEmpty(t, loaded)
		for p := range packages.Postorder(loaded) {
			assert.Empty(t, p.Errors, "%s for %s", p.PkgPath, system)
		}
	}
}
