package treefig_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/treefig"
	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/scene"
)

// This test must pass for any valid tree implementation, because TestFiguresRenderWithEditedReference
// runs it on edited ones.
func TestRotateShowsEachCase(t *testing.T) {
	for remainingIsLeaf, remaining := range map[bool]string{true: "Its sibling, a leaf,", false: "Its sibling, an inner node,"} {
		for fits, merge := range map[bool]string{true: "objects fit in", false: "objects do not fit"} {
			html := treefig.Rotate(treefig.Lopsided(remainingIsLeaf, fits), treefig.Larger).HTML()
			for _, expected := range []string{remaining, merge} {
				assert.True(t, strings.Contains(html, expected), "case %t, %t lacks %q", remainingIsLeaf, fits, expected)
			}
		}
	}
	assert.NotPanics(t, func() {
		treefig.Names().HTML()
		treefig.DetachCases().HTML()
		treefig.MergeCases().HTML()
		treefig.Insert(aabbtree.NewTree(), scene.Letters()...).HTML()
	})
}

// Notebook 00 instructs the reader to edit the reference implementation.
func TestFiguresRenderWithEditedReference(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the tree for each edit")
	}
	for name, edit := range map[string]struct{ file, from, to string }{
		"larger leaves":     {"tree.go", "LeafSize = 4", "LeafSize = 8"},
		"the farther child": {"balance.go", "&target) > computeCentreDistance(", "&target) < computeCentreDistance("},
		"another factor":    {"balance.go", "VolumeCompare = 3", "VolumeCompare = 20"},
	} {
		t.Run(name, func(t *testing.T) {
			original, err := filepath.Abs(filepath.Join("..", "..", "reference", "aabbtree", edit.file))
			require.NoError(t, err)
			source, err := os.ReadFile(original)
			require.NoError(t, err)
			require.Contains(t, string(source), edit.from)

			directory := t.TempDir()
			edited, overlay := filepath.Join(directory, edit.file), filepath.Join(directory, "overlay.json")
			listing, err := json.Marshal(map[string]map[string]string{"Replace": {original: edited}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlay, listing, 0o600))
			require.NoError(t, os.WriteFile(edited, []byte(strings.Replace(string(source), edit.from, edit.to, 1)), 0o600))

			out, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", overlay, "-run", "^TestRotateShowsEachCase$").CombinedOutput()
			assert.NoError(t, err, "%s", out)
		})
	}
}
