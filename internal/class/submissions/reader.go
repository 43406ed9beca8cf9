package submissions

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/broadphase/internal/course"
)

var errTooLarge = errors.New("too large")

// A limitedNodeReader reads nodes within a byte budget, which bounds the cost of a zip bomb.
type limitedNodeReader struct {
	remainingBytes int64
	maxIndexBytes  int64 // size limit in bytes of one archive's central directory; negative for no limit
	cleanups       []func()
}

func (r *limitedNodeReader) close() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

// copyContent writes n's content to w. It returns errTooLarge if the content exceeds limit bytes or the
// remaining byte budget.
func (r *limitedNodeReader) copyContent(w io.Writer, n *fileNode, limit int64) error {
	limit = min(limit, r.remainingBytes)
	if n.zipEntry != nil && n.zipEntry.UncompressedSize64 > uint64(max(limit, 0)) {
		return errTooLarge
	}
	content, err := n.open()
	if err != nil {
		return err
	}
	defer content.Close()
	size, err := io.Copy(w, io.LimitReader(content, limit+1))
	if r.remainingBytes -= size; size > limit {
		return errTooLarge
	}
	return err
}

// listChildren returns the entries of the directory or archive n, sorted by name and without ignored names.
func (r *limitedNodeReader) listChildren(n *fileNode) (children []*fileNode, err error) {
	switch {
	case n.isZip():
		children, err = r.listArchive(n)
	case n.diskPath != "":
		var entries []os.DirEntry
		entries, err = os.ReadDir(n.diskPath)
		for _, e := range entries {
			children = append(children, &fileNode{name: normalizeName(e.Name()), mode: e.Type(), diskPath: filepath.Join(n.diskPath, e.Name())})
		}
	default:
		children = slices.Clone(n.children)
	}
	children = slices.DeleteFunc(children, func(c *fileNode) bool { return !c.isUnsafePath && isIgnoredName(c.name) })
	slices.SortStableFunc(children, func(a, b *fileNode) int { return strings.Compare(a.name, b.name) })
	return children, err
}

func (r *limitedNodeReader) listArchive(n *fileNode) ([]*fileNode, error) {
	file, err := r.openArchiveFile(n)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	limited := &limitedReaderAt{file, r.maxIndexBytes}
	archive, err := zip.NewReader(limited, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	limited.remainingBytes = -1
	return buildTree(n, archive.File), nil
}

// openArchiveFile opens the archive n. A nested archive is copied to a temporary file first.
func (r *limitedNodeReader) openArchiveFile(n *fileNode) (*os.File, error) {
	if n.diskPath != "" {
		file, err := os.Open(n.diskPath)
		if err == nil {
			r.cleanups = append(r.cleanups, func() { file.Close() })
		}
		return file, err
	}
	directory, remove, err := course.CreateTempDir()
	if err != nil {
		return nil, fmt.Errorf("creating a temporary directory: %w", err)
	}
	r.cleanups = append(r.cleanups, remove)
	file, err := os.Create(filepath.Join(directory, "inner.zip"))
	if err != nil {
		return nil, fmt.Errorf("creating a temporary file: %w", err)
	}
	r.cleanups = append(r.cleanups, func() { file.Close() })
	return file, r.copyContent(file, n, r.remainingBytes)
}

// A limitedReaderAt returns errTooLarge after reading remainingBytes bytes. A negative remainingBytes disables
// the limit.
type limitedReaderAt struct {
	io.ReaderAt
	remainingBytes int64
}

func (r *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if r.remainingBytes >= 0 {
		if int64(len(p)) > r.remainingBytes {
			return 0, errTooLarge
		}
		r.remainingBytes -= int64(len(p))
	}
	return r.ReaderAt.ReadAt(p, offset)
}
