//go:build unix

package jupyter

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFetchWidgetsSkipsInstalledExtensions(t *testing.T) {
	const unpack = `for e in anywidget @jupyter-widgets/jupyterlab-manager; do
		mkdir -p "$dir/share/jupyter/labextensions/$e" && touch "$dir/share/jupyter/labextensions/$e/package.json"; done`
	for _, tc := range []struct {
		name     string
		programs map[string]string
		calls    int
		err      string
	}{
		{"conda", map[string]string{"conda": "dir=$4; " + unpack}, 1, ""},
		{"pip after a failure", map[string]string{"conda": offlineScript, "python3": "dir=${11}; " + unpack}, 2, ""},
		{"offline", map[string]string{"conda": offlineScript}, 2, "no network"},
		{"success without files", map[string]string{"conda": ""}, 2, "no extensions"},
		{"no installer", nil, 0, "install micromamba"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, calls := setUpFakePrograms(t, tc.programs)
			for range 2 {
				if err := fetchWidgets(t.Context(), c, DiscardProgress); tc.err == "" {
					assert.NoError(t, err)
				} else {
					assert.ErrorContains(t, err, tc.err)
				}
			}
			assert.Equal(t, tc.err == "", HasWidgets(c))
			assert.Equal(t, tc.calls, strings.Count(calls(), "--no-deps"))
		})
	}
}
