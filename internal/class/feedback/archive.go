package feedback

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/course/ipynb"
)

// supportedExtensions are the file types that convertPage can produce.
var supportedExtensions = []string{".zip", ".ipynb", ".html", ".go", ".txt"}

// convertPage returns the feedback in the file type of fileName, because Canvas displays the feedback file under
// the name of the student's own file.
func convertPage(fileName string, html, text []byte) ([]byte, error) {
	switch path.Ext(fileName) {
	case ".html":
		return html, nil
	case ".zip":
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		err := errors.Join(addZipEntry(archive, "feedback.html", html), archive.Close())
		return content.Bytes(), err
	case ".ipynb":
		codeBlock := "    " + strings.ReplaceAll(string(text), "\n", "\n    ") // indentation prevents rendering as Markdown
		return json.Marshal(map[string]any{
			"cells":    []ipynb.Cell{{Type: ipynb.Markdown, ID: "feedback", Source: ipynb.Text(codeBlock)}},
			"metadata": struct{}{}, "nbformat": 4, "nbformat_minor": 5,
		})
	}
	return text, nil
}

func addZipEntry(archive *zip.Writer, name string, content []byte) error {
	w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = w.Write(content)
	}
	return err
}

// An Archive collects feedback files in the staging directory. AddDelivery is safe for concurrent use.
type Archive struct {
	directory *outdir.Directory

	mutex   sync.Mutex
	entries []archiveEntry
}

type archiveEntry struct{ fileName, recipientKey, checksum string }

func (e archiveEntry) getStagedPath() string { return path.Join("deliveries", e.checksum) }

// NewArchive returns an empty archive.
func NewArchive(directory *outdir.Directory) *Archive { return &Archive{directory: directory} }

// AddDelivery stages the file for the delivery d. html and text are two renderings of the same page.
func (a *Archive) AddDelivery(d File, html, text []byte) error {
	content, err := convertPage(d.FileName, html, text)
	if err != nil {
		return err
	}
	e := archiveEntry{d.FileName, d.RecipientKey, attempts.ComputeChecksum(append([]byte(d.FileName), text...))}
	a.mutex.Lock()
	a.entries = append(a.entries, e)
	a.mutex.Unlock()
	return a.directory.StageBytes(e.getStagedPath(), content)
}

// WriteZips stages the full archive and the archive of changes. isChanged maps each file's
// checksum to whether the file is in the archive of changes; previous is that map from the
// previous run. A changed file is included until staff delete the archive of changes.
func (a *Archive) WriteZips(previous map[string]bool, isFirstRun bool) (isChanged map[string]bool, err error) {
	slices.SortFunc(a.entries, func(x, y archiveEntry) int {
		return cmp.Or(cmp.Compare(x.recipientKey, y.recipientKey), cmp.Compare(x.fileName, y.fileName))
	})
	all := slices.CompactFunc(a.entries, func(x, y archiveEntry) bool { return x.recipientKey == y.recipientKey })
	hasPendingChanges := a.directory.HasPreviousFile(outdir.ChangesZip)
	isChanged = map[string]bool{}
	var changes []archiveEntry
	for _, e := range all {
		wasChanged, isKnown := previous[e.checksum]
		if isChanged[e.checksum] = !isFirstRun && (!isKnown || wasChanged && hasPendingChanges); isChanged[e.checksum] {
			changes = append(changes, e)
		}
	}
	return isChanged, errors.Join(a.writeZip(outdir.FeedbackZip, all), a.writeZip(outdir.ChangesZip, changes))
}

func (a *Archive) writeZip(name string, entries []archiveEntry) error {
	if len(entries) == 0 {
		return nil
	}
	return a.directory.StageFile(name, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, e := range entries {
			content, err := a.directory.ReadStagedFile(e.getStagedPath())
			if err := errors.Join(err, addZipEntry(archive, e.fileName, content)); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
