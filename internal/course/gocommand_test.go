package course

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSelectTrimpathFlagDisablesTrimmingOnlyInBuildCheckout(t *testing.T) {
	home, err := Find(".")
	require.NoError(t, err)
	source, err := filepath.Abs("gocommand.go")
	require.NoError(t, err)
	other := Course{Root: t.TempDir()}
	require.NoError(t, WriteFile(other.Path("internal/course/gocommand.go"), nil))

	assert.Equal(t, "-trimpath=false", home.selectTrimpathFlagForSource(source))
	assert.Equal(t, "-trimpath", other.selectTrimpathFlagForSource(source))
	assert.Equal(t, "-trimpath", home.selectTrimpathFlagForSource(ModulePath+"/internal/course/gocommand.go"))
}
