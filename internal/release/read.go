package release

import (
	"archive/zip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"example.com/broadphase/internal/course"
)

// maxReleaseBytes is the maximum size of a release in bytes, about ten times the size of the whole course.
const maxReleaseBytes = 256 << 20

// readRelease reads the release in source, a directory or zip archive with an optional wrapper
// directory. It verifies every file against the manifest's checksums.
func readRelease(source string) (manifest, fileSet, error) {
	info, err := os.Stat(source)
	if err != nil {
		return manifest{}, nil, err
	}
	root := os.DirFS(source)
	if !info.IsDir() {
		archive, err := zip.OpenReader(source)
		if err != nil {
			return manifest{}, nil, fmt.Errorf("the release is not a directory or a valid zip archive (%w): download it again", err)
		}
		defer archive.Close()
		root = archive
	}
	if root, err = findReleaseRoot(root); err != nil {
		return manifest{}, nil, err
	}
	m, err := readManifest(root)
	if err != nil {
		return m, nil, err
	}
	contents, size := fileSet{}, 0
	for name, expected := range m.Checksums {
		if contents[name], err = readFile(root, name); err != nil {
			return m, nil, fmt.Errorf("the release is incomplete (%w): download it again", err)
		}
		if size += len(contents[name]); size > maxReleaseBytes {
			return m, nil, fmt.Errorf("the release exceeds the limit of %d MB", maxReleaseBytes>>20)
		}
		if computeChecksum(name, contents[name]) != expected {
			return m, nil, fmt.Errorf("%s has been changed since it was released: use an unmodified copy of the release", name)
		}
	}
	return m, contents, nil
}

func findReleaseRoot(root fs.FS) (fs.FS, error) {
	for _, pattern := range []string{course.ManifestFile, "*/" + course.ManifestFile} {
		switch found, _ := fs.Glob(root, pattern); { // the patterns are well formed
		case len(found) == 1:
			return fs.Sub(root, path.Dir(found[0]))
		case len(found) > 1:
			return nil, fmt.Errorf("found several releases, such as %s and %s: name one", path.Dir(found[0]), path.Dir(found[1]))
		}
	}
	return nil, fmt.Errorf("not a release, because it has no %s: name the directory or zip archive from your instructor", course.ManifestFile)
}

// readFile is like [fs.ReadFile], but ignores the declared file size and reads at most
// maxReleaseBytes+1 bytes.
func readFile(root fs.FS, name string) ([]byte, error) {
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxReleaseBytes+1))
}
