package coursetest

import (
	"archive/zip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
)

// Files maps slash-separated paths to file contents.
type Files map[string]string

// Write writes the files below dir, and returns dir.
func (f Files) Write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

// BuildZip returns a zip archive of f as a string.
func (f Files) BuildZip(t testing.TB) string {
	t.Helper()
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		w, err := archive.Create(name)
		require.NoError(t, err)
		_, err = w.Write([]byte(f[name]))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

// CopyWithPrivateCases returns a copy of the course in which the exercise overlap has one private case. The
// case's name starts with SECRET, and the case's boxes are at coordinate 7001.
func CopyWithPrivateCases(t testing.TB) course.Course {
	t.Helper()
	c := CopyCourse(t)
	Files{"solutions/01-boxes/overlap/private/private.go": `package private

import (
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/geom"
)

func Table(overlap func(a, b geom.AABB) bool) []harness.Case {
	return []harness.Case{{Name: "SECRET far boxes", Run: func(t *harness.T) {
		a := geom.Box(7001, 0, 0, 7002, 1, 1)
		t.Call("Overlap(%v, %[1]v)", a)
		t.Show(harness.Picture{Boxes: []geom.AABB{a}})
		harness.Equal(t, overlap(a, a), true)
	}}}
}
`}.Write(t, c.Root)
	return c
}
