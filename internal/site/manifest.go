package site

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/broadphase/internal/course"
)

// manifestFile lists a site's files, so that the next build in the same directory removes exactly those files.
const manifestFile = ".broadphase-site"

// readManifest returns the file names of the previous site in dir. If there is no manifest, dir
// must be empty or absent.
func readManifest(dir string) ([]string, error) {
	list, err := os.ReadFile(filepath.Join(dir, manifestFile))
	if err != nil {
		return nil, course.CheckEmptyDirectory(dir)
	}
	names := strings.Split(strings.ReplaceAll(string(list), "\r", ""), "\n")
	return slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(name) }), nil
}

// replaceSite writes files to dir. It deletes previousFiles first, because they may contain
// content that the new site must not publish.
func replaceSite(dir string, previousFiles []string, files map[string][]byte) error {
	for _, name := range previousFiles {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Join(dir, "assets"), 0o755); err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(files))
	if err := os.WriteFile(filepath.Join(dir, manifestFile), []byte(strings.Join(names, "\n")+"\n"), 0o644); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), files[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}
