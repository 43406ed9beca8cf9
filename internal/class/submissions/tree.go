package submissions

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// A fileNode is a file or directory, on disk or in a zip archive. Nothing is
// extracted under a name that a student chose, and no symbolic link is followed.
type fileNode struct {
	name string
	mode fs.FileMode

	diskPath     string      // set for a node on disk
	zipEntry     *zip.File   // set for a file in an archive
	children     []*fileNode // set for a directory in an archive
	archive      *fileNode   // the enclosing archive, or nil
	isUnsafePath bool        // the archive path is absolute, contains "..", or is too deep

	isFalseCanvasMatch bool   // name matches the Canvas pattern, but is not from Canvas
	uploadedName       string // name without the platform's prefix, if any
	parentPath         string // path of the enclosing multi-student directory
}

var (
	notebookPattern  = regexp.MustCompile(`(?i)\.ipynb(\.json|\.txt)?$`)
	goFilePattern    = regexp.MustCompile(`(?i)\.go((-\d+)?\.txt)?$`)
	extensionPattern = regexp.MustCompile(`(?i)(\.tar|\.go|\.ipynb)?\.[^.]*$`)
)

func (n *fileNode) getExtension() string { return strings.ToLower(path.Ext(n.name)) }

func (n *fileNode) isZip() bool {
	return n.mode.IsRegular() && !n.isUnsafePath && n.getExtension() == ".zip"
}

func (n *fileNode) isContainer() bool { return n.mode.IsDir() || n.isZip() }

func (n *fileNode) isNotebook() bool { return notebookPattern.MatchString(n.name) }

// isAnswerFile reports whether n is a Go file or a notebook.
func (n *fileNode) isAnswerFile() bool {
	return n.mode.IsRegular() && (n.isNotebook() || goFilePattern.MatchString(n.name))
}

// getStem returns the name of n, without the extension if n is a file.
func (n *fileNode) getStem() string {
	if n.mode.IsDir() {
		return n.name
	}
	return extensionPattern.ReplaceAllString(n.name, "")
}

func (n *fileNode) open() (io.ReadCloser, error) {
	if n.zipEntry != nil {
		return n.zipEntry.Open()
	}
	return os.Open(n.diskPath)
}

// FileTimes are an upload's modification times, in Unix nanoseconds.
type FileTimes struct {
	ModifiedUnixNano int64 `json:"modified,string"` // latest zip entry time, which copying preserves; else SavedUnixNano
	SavedUnixNano    int64 `json:"saved,string"`    // latest time on disk, which changes with every download
}

func (n *fileNode) getTimes() (times FileTimes) {
	if n.archive == nil {
		times.SavedUnixNano = getLatestDiskTime(n.diskPath)
	} else {
		times.SavedUnixNano, times.ModifiedUnixNano = n.archive.getTimes().SavedUnixNano, n.getLatestEntryTime()
	}
	if times.ModifiedUnixNano == 0 {
		times.ModifiedUnixNano = times.SavedUnixNano
	}
	return times
}

func getLatestDiskTime(root string) (latest int64) {
	_ = filepath.Walk(root, func(_ string, info fs.FileInfo, err error) error { // Upload.ReadContent reports errors
		if err == nil && !info.IsDir() {
			latest = max(latest, info.ModTime().UnixNano())
		}
		return nil
	})
	return latest
}

func (n *fileNode) getLatestEntryTime() (latest int64) {
	const zipEpochYear = 1980 // an entry without a time has this year or an earlier one
	if n.zipEntry != nil && n.zipEntry.Modified.Year() > zipEpochYear {
		latest = n.zipEntry.Modified.UnixNano()
	}
	for _, child := range n.children {
		latest = max(latest, child.getLatestEntryTime())
	}
	return latest
}

// isIgnoredName reports whether name is a hidden file, a backup or an operating system's metadata.
func isIgnoredName(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") ||
		strings.HasSuffix(name, "-checkpoint.ipynb") || strings.HasSuffix(name, "-checkpoint.go") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}

// normalizeName converts a file name to UTF-8 in NFC.
func normalizeName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // the zip default, which decodes every byte
	}
	return norm.NFC.String(name)
}

// buildTree builds the directory tree of entries, the files of archive, and returns the top-level nodes.
func buildTree(archive *fileNode, entries []*zip.File) []*fileNode {
	root := &fileNode{}
	type childKey struct {
		parent *fileNode
		name   string
	}
	directories := map[childKey]*fileNode{}
	for _, entry := range entries {
		name := strings.ReplaceAll(normalizeName(entry.Name), `\`, "/")
		isDirectory := strings.HasSuffix(name, "/") || entry.Mode().IsDir()
		parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
		if len(parts) > 0 && (slices.Contains(parts, "..") || name[0] == '/' || len(parts) > maxDirectoryDepth) {
			root.children = append(root.children, &fileNode{name: name, archive: archive, isUnsafePath: true})
			continue
		}
		parent := root
		for i, part := range parts {
			if i == len(parts)-1 && !isDirectory {
				parent.children = append(parent.children, &fileNode{name: part, mode: entry.Mode().Type(), zipEntry: entry, archive: archive})
				break
			}
			key := childKey{parent, part}
			if directories[key] == nil {
				directories[key] = &fileNode{name: part, mode: fs.ModeDir, archive: archive}
				parent.children = append(parent.children, directories[key])
			}
			parent = directories[key]
		}
	}
	return root.children
}
