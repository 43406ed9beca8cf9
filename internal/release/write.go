package release

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/course"
)

// stagingDirectory is the subdirectory of the output directory in which a release is assembled.
const stagingDirectory = ".unfinished-release"

// prepareEmptyDirectory deletes the output of an interrupted release from dir, and returns an error if
// dir contains anything else.
func prepareEmptyDirectory(dir string) error {
	staging := filepath.Join(dir, stagingDirectory)
	if m, err := readManifest(os.DirFS(staging)); err == nil { // staging was complete, and partly moved to dir
		for _, top := range listTopLevelNames(m.Checksums) {
			if _, err := os.Lstat(filepath.Join(staging, top)); errors.Is(err, fs.ErrNotExist) {
				_ = os.Rename(filepath.Join(dir, top), filepath.Join(staging, top)) // on failure, CheckEmptyDirectory reports the entry
			}
		}
	}
	err := os.RemoveAll(staging)
	return cmp.Or(course.CheckEmptyDirectory(dir), err)
}

// listTopLevelNames returns the distinct first components of the keys of paths.
func listTopLevelNames[V any](paths map[string]V) []string {
	found := map[string]bool{}
	for name := range paths {
		top, _, _ := strings.Cut(name, "/")
		found[top] = true
	}
	return slices.Collect(maps.Keys(found))
}

// sortManifestLast sorts names with the manifest last, so that it is written after every file that it
// lists.
func sortManifestLast(names []string) []string {
	slices.Sort(names)
	if at := slices.Index(names, course.ManifestFile); at >= 0 {
		return append(slices.Delete(names, at, at+1), course.ManifestFile)
	}
	return names
}

// writeDirectory writes f to a staging directory, and then moves its entries into the empty directory
// dir.
func (f fileSet) writeDirectory(dir string) error {
	staging := filepath.Join(dir, stagingDirectory)
	for _, name := range sortManifestLast(slices.Collect(maps.Keys(f))) {
		file := filepath.Join(staging, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, f[name], 0o644); err != nil {
			return err
		}
	}
	for _, top := range sortManifestLast(listTopLevelNames(f)) {
		if err := os.Rename(filepath.Join(staging, top), filepath.Join(dir, top)); err != nil {
			return err
		}
	}
	return os.Remove(staging)
}

// checkFileAbsent returns an error if file exists, because an existing archive may already have been
// distributed.
func checkFileAbsent(file string) error {
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s already exists: choose another name, or delete it", file)
	}
	return nil
}

// writeZip atomically writes f to the archive file, under a directory with the archive's base name.
// The next run overwrites the temporary file of an interrupted run.
func (f fileSet) writeZip(file string) error {
	dir, base := filepath.Split(file)
	rootName := cmp.Or(strings.Trim(strings.TrimSuffix(base, filepath.Ext(base)), ". "), "course")
	var packed bytes.Buffer
	archive, now := zip.NewWriter(&packed), time.Now()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: rootName + "/" + name, Method: zip.Deflate, Modified: now}
		header.SetMode(0o644)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := w.Write(f[name]); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), os.MkdirAll(filepath.Dir(file), 0o755)); err != nil {
		return err
	}
	tempFile := filepath.Join(dir, "."+base+".unfinished")
	defer os.Remove(tempFile)
	if err := os.WriteFile(tempFile, packed.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(tempFile, file)
}

// commit writes f into c and deletes the paths in remove. Files are staged in the cache and then
// renamed, so an interrupted update leaves no temporary files outside the cache, and rarely a partly
// updated program.
func (f fileSet) commit(c course.Course, remove []string) error {
	staging := c.CachePath("update", "files")
	defer os.RemoveAll(staging)
	names := sortManifestLast(slices.Collect(maps.Keys(f)))
	for i, name := range names {
		if err := course.WriteFile(filepath.Join(staging, strconv.Itoa(i)), f[name]); err != nil {
			return err
		}
	}
	for _, name := range remove {
		if err := os.Remove(c.Path(name)); err != nil {
			return err
		}
	}
	for i, name := range names {
		if err := os.MkdirAll(filepath.Dir(c.Path(name)), 0o755); err != nil {
			return err
		}
		if err := atomic.ReplaceFile(filepath.Join(staging, strconv.Itoa(i)), c.Path(name)); err != nil {
			return err
		}
	}
	return nil
}
