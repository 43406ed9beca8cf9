// Package release builds the student copy of the course, merges later releases into such a copy, and
// writes submission archives.
package release

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

// formatVersion is the version of the manifest, and of a submission.
const formatVersion = 1

// A manifest records the checksum of each released file, so that an update can detect which files a
// student has modified.
type manifest struct {
	FormatVersion int               `json:"format"`
	Title         string            `json:"title,omitempty"`
	CreatedAt     time.Time         `json:"made"`
	Checksums     map[string]string `json:"files"` // the file checksums, keyed by slash-separated path

	// UnitTimes stores the release time of each update unit (see getUpdateUnit) whose installed version is
	// older than CreatedAt.
	UnitTimes map[string]time.Time `json:"lessons,omitempty"`
}

// getReleaseTime returns the release time of the installed version of unit.
func (m manifest) getReleaseTime(unit string) time.Time {
	if made, ok := m.UnitTimes[unit]; ok {
		return made
	}
	return m.CreatedAt
}

// getUpdateUnit returns the group of files that is versioned together with name: its notebook or
// exercise directory, or "" for the program and its manual. An image is its own unit, because pages
// outside its directory, from any release, may display it.
func getUpdateUnit(name string) string {
	if isImage(name) {
		return name
	}
	parts := strings.Split(name, "/")
	if parts[0] != "exercises" && parts[0] != "notebooks" {
		return ""
	}
	return path.Join(parts[:min(3, len(parts))]...)
}

// isPage reports whether name is Markdown that students read: the manual or a statement.
func isPage(name string) bool {
	return path.Ext(name) == ".md" && !strings.HasPrefix(name, "internal/")
}

func isNotebook(name string) bool { return path.Ext(name) == ".ipynb" }

// A fileSet maps slash-separated paths to file contents.
type fileSet map[string][]byte

// computeChecksum returns a truncated SHA-256 hash of content. It ignores line endings, which git may
// convert, and everything but the cell sources if name is a notebook.
func computeChecksum(name string, content []byte) string {
	var f ipynb.File
	if isNotebook(name) && json.Unmarshal(content, &f) == nil {
		content = f.JoinSources()
	}
	sum := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:16])
}

func (m manifest) marshal() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", " ")
	return append(data, '\n'), err
}

func readManifest(root fs.FS) (m manifest, err error) {
	data, err := readFile(root, course.ManifestFile)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(data, &m); err != nil || m.FormatVersion < 1 || m.Checksums == nil {
		return m, fmt.Errorf("%s is damaged: copy it again from the original release", course.ManifestFile)
	}
	if m.FormatVersion > formatVersion {
		return m, fmt.Errorf("%s has format %d, and this program reads format %d: in the new release's directory, run `go run . update . --into YOUR-COPY`", course.ManifestFile, m.FormatVersion, formatVersion)
	}
	for name := range m.Checksums {
		top, _, _ := strings.Cut(strings.ToLower(name), "/")
		if _, err := filepath.Localize(name); err != nil || name == "." || top == ".git" || top == ".cache" || top == course.ManifestFile {
			return m, fmt.Errorf("%s lists %q, which is not a valid course path", course.ManifestFile, name)
		}
	}
	return m, nil
}
