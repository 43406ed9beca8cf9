// Package course locates a copy of the course on disk, resolves paths in it and runs the go command in
// it.
package course

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// ModulePath is the course's module path.
const ModulePath = "example.com/broadphase"

// Version is the course's release number: the first heading of the changelog.
const Version = "0.3.0"

// ManifestFile is the name of the release manifest in the root of every student copy.
const ManifestFile = "release.json"

// A Course is the root directory of a checkout or of a student copy.
type Course struct {
	Root string // the absolute path of the course directory
}

// ErrNotFound indicates that a directory is not inside a course.
var ErrNotFound = errors.New("not inside the course")

// Find returns the course that contains dir, by searching dir and its ancestors for the course's
// go.mod.
func Find(dir string) (Course, error) {
	start, err := filepath.Abs(dir)
	if err != nil {
		return Course{}, err
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if mod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil && modfile.ModulePath(mod) == ModulePath {
			return Course{Root: dir}, nil
		}
		if dir == filepath.Dir(dir) {
			return Course{}, fmt.Errorf("%s is %w: change to the course directory, or create one with `broadphase init DIR`", start, ErrNotFound)
		}
	}
}

// Path returns the absolute form of elem, a slash-separated path relative to c.Root.
func (c Course) Path(elem ...string) string {
	return filepath.Join(c.Root, filepath.FromSlash(filepath.Join(elem...)))
}

// CachePath returns the absolute path of elem in the git-ignored .cache directory.
func (c Course) CachePath(elem ...string) string { return c.Path(".cache", filepath.Join(elem...)) }

// CheckEmptyDirectory returns an error unless dir is an empty directory or does not exist.
func CheckEmptyDirectory(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file: name a new or empty directory", dir)
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty (it contains %s): name a new or empty directory", dir, entries[0].Name())
	}
	if errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return err
}
