package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

// volatileTag marks a cell whose outputs are nondeterministic, such as a timing.
const volatileTag = "volatile"

// liveTag marks a cell that shows a live figure and depends on no other cell.
const liveTag = "live"

// stepTag marks a cell that shows a stepper.
const stepTag = "step"

func writeNotebook(f ipynb.File, path string) error {
	data, err := f.Bytes()
	if err != nil {
		return err
	}
	return course.WriteFile(path, data)
}

// compareWithStored returns an error that describes how the stored notebook differs from rebuilt, or nil.
func compareWithStored(c course.Course, name string, rebuilt ipynb.File) error {
	stored, err := ipynb.Read(c.Path(course.GetNotebookPath(name)))
	if err != nil {
		return fmt.Errorf("the stored notebook cannot be read: %w", err)
	}
	if stored.ComputeSourceChecksum() != rebuilt.ComputeSourceChecksum() {
		return fmt.Errorf("the stored cells differ from %s and the exercises", course.GetNotebookTextPath(name))
	}
	for i, cell := range rebuilt.Cells {
		expected, expectedErr := json.Marshal(stored.Cells[i].Outputs)
		actual, actualErr := json.Marshal(cell.Outputs)
		if err := errors.Join(expectedErr, actualErr); err != nil {
			return err
		}
		if !cell.HasTag(volatileTag) && !bytes.Equal(expected, actual) {
			return fmt.Errorf("cell %d has different outputs (tag it %q if they differ in every run):\n%s\n%s",
				i+1, volatileTag, indentText(string(cell.Source)), formatDifference("stored:", expected, "now:   ", actual))
		}
	}
	if stored.Metadata.Course.TextHash != rebuilt.Metadata.Course.TextHash {
		return fmt.Errorf("the stored notebook was not built from the current %s", course.GetNotebookTextPath(name))
	}
	if !stored.HasStubOutputs() {
		return errors.New("the stored notebook does not record that its outputs come from the stubs")
	}
	return nil
}

// formatDifference returns excerpts of expected and actual around the first byte at which they differ.
func formatDifference(expectedLabel string, expected []byte, actualLabel string, actual []byte) string {
	offset := 0
	for offset < min(len(expected), len(actual)) && expected[offset] == actual[offset] {
		offset++
	}
	formatExcerpt := func(text []byte) []byte {
		return bytes.Join(bytes.Fields(bytes.ToValidUTF8(text[max(0, offset-50):min(len(text), offset+50)], nil)), []byte(" "))
	}
	return fmt.Sprintf("%s …%s…\n%s …%s…", expectedLabel, formatExcerpt(expected), actualLabel, formatExcerpt(actual))
}

// storeNotebook replaces the stored notebook with rebuilt if they differ or force is true, and
// returns a status for the log.
func storeNotebook(c course.Course, name string, rebuilt ipynb.File, force bool) (status string, err error) {
	if !force && compareWithStored(c, name, rebuilt) == nil {
		return "unchanged", nil
	}
	status = "written"
	path := c.Path(course.GetNotebookPath(name))
	old, err := ipynb.Read(path)
	isUnedited := err == nil && (old.HasValidSourceChecksum() || old.ComputeSourceChecksum() == rebuilt.ComputeSourceChecksum())
	if !isUnedited && !errors.Is(err, fs.ErrNotExist) {
		backup, err := backUpNotebook(c, name)
		if err != nil {
			return "", err
		}
		status += "; the .ipynb had been edited, and that version is kept as " + backup
	}
	return status, writeNotebook(rebuilt, path)
}

// backUpNotebook moves the stored notebook to an unused name in a git-ignored directory, and
// returns the new path.
func backUpNotebook(c course.Course, name string) (string, error) {
	const dir = "notebooks/edited"
	if err := os.MkdirAll(c.Path(dir), 0o755); err != nil {
		return "", err
	}
	if err := os.WriteFile(c.Path(dir, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		backup := fmt.Sprintf("%s/%s-%d.ipynb", dir, name, n)
		if _, err := os.Lstat(c.Path(backup)); err != nil {
			return backup, os.Rename(c.Path(course.GetNotebookPath(name)), c.Path(backup))
		}
	}
}
