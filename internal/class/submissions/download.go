// Package submissions finds each student's answers in directories, zip archives,
// Go files, notebooks, and Canvas's and Moodle's bulk downloads. It extracts
// only the answers' text, and reports the files that match no exercise.
package submissions

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// An Upload is the files of one student or team in a download.
type Upload struct {
	Origin
	HasGenericName bool // the name, such as submission.zip, identifies no student
	nodes          []*fileNode
}

// GetTimes returns the modification times of u.
func (u Upload) GetTimes() (times FileTimes) {
	for _, n := range u.nodes {
		nodeTimes := n.getTimes()
		times = FileTimes{max(times.ModifiedUnixNano, nodeTimes.ModifiedUnixNano), max(times.SavedUnixNano, nodeTimes.SavedUnixNano)}
	}
	return times
}

// Options control how [OpenDownload] divides a download into uploads.
type Options struct {
	Layout
	// MatchCanvasUser looks up a user id and a name in the roster. It may be nil.
	MatchCanvasUser func(id, name string) UserMatch
}

// A Download is a list of uploads. The caller must close it.
type Download struct {
	Uploads          []Upload
	UnmatchedEntries []string  // entries that belong to no upload
	SavedAt          time.Time // the modification time of the file; zero for a directory

	catalog *Catalog
	options Options
	reader  limitedNodeReader
}

// Close closes the download's archives and removes its temporary files.
func (d *Download) Close() { d.reader.close() }

func newRootNode(path string) (*fileNode, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("reading the submissions: %w", err)
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	return &fileNode{name: normalizeName(filepath.Base(path)), mode: info.Mode().Type(), diskPath: path}, nil
}

// OpenUpload returns the file or directory at path as one student's upload.
func OpenUpload(path string) (Upload, error) {
	root, err := newRootNode(path)
	if err != nil {
		return Upload{}, err
	}
	return Upload{Origin: Origin{Name: root.getStem(), RawName: root.getStem()}, nodes: []*fileNode{root}}, nil
}

const maxDownloadBytes = 32 << 30 // the limit in bytes for extracting the archives that wrap a download

// OpenDownload lists the uploads in the directory or zip archive at path.
func OpenDownload(path string, catalog *Catalog, options Options) (*Download, error) {
	root, err := newRootNode(path)
	if err != nil {
		return nil, err
	}
	d := &Download{catalog: catalog, options: options, reader: limitedNodeReader{remainingBytes: maxDownloadBytes, maxIndexBytes: -1}}
	if root.mode.IsRegular() { // extracted files have the archive's times, which are in the server's time zone
		d.SavedAt = time.Unix(0, root.getTimes().SavedUnixNano)
	}
	entries, err := d.unwrapContainer(root, true, maxDirectoryDepth)
	if err == nil {
		err = d.addEntries(entries)
	}
	if err == nil && len(d.Uploads) == 0 {
		err = fmt.Errorf("%s contains no submissions: expected a directory, zip archive, .go file or notebook for each student", path)
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	d.assignUploadNames()
	return d, nil
}

// assignUploadNames sets each upload's EntryPath, HasDuplicateName and Name.
func (d *Download) assignUploadNames() {
	origins, nameCounts, entryCounts := make([]*Origin, len(d.Uploads)), map[string]int{}, map[string]int{}
	for i := range d.Uploads {
		u := &d.Uploads[i]
		origins[i], u.EntryPath = &u.Origin, path.Join(u.nodes[0].parentPath, u.nodes[0].name)
		if entryCounts[u.EntryPath]++; entryCounts[u.EntryPath] > 1 { // a zip archive can contain one name twice
			u.EntryPath += fmt.Sprintf(" (%d)", entryCounts[u.EntryPath])
		}
		if u.PlatformID == "" {
			nameCounts[strings.ToLower(u.RawName)]++
		}
	}
	for _, o := range origins {
		o.HasDuplicateName = o.PlatformID == "" && nameCounts[strings.ToLower(o.RawName)] > 1
	}
	AssignUniqueNames(origins)
}
