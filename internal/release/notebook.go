package release

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

// A RerunFunc rebuilds the notebook name from its Markdown source and executes it.
type RerunFunc func(name string) (ipynb.File, error)

// prepareNotebook returns the student version of the notebook name, with only the selected exercises.
//
// No edit that an instructor made in the .ipynb is released. Exercise cells are reset to their stubs.
// Their outputs, and those of cells that import an answer, are cleared because they may show a
// solution. If any other cell or the Markdown source was edited, the notebook is rebuilt with rerun.
func prepareNotebook(c course.Course, name string, all, selected exercise.Set, rerun RerunFunc) (ipynb.File, error) {
	text, err := os.ReadFile(c.Path(course.GetNotebookTextPath(name)))
	if err != nil {
		return ipynb.File{}, err
	}
	f, err := ipynb.Read(c.Path(course.GetNotebookPath(name)))
	if err == nil {
		f.Cells, err = resetExercises(f.Cells, all)
	}
	if err != nil || !f.HasValidSourceChecksum() || !f.IsBuiltFrom(text) {
		if f, err = rerun(name); err != nil {
			return ipynb.File{}, err
		}
	}
	f.Cells, err = resetExercises(f.Cells, selected)
	return f, err
}

// formatPlaceholder returns the text that replaces an unassigned exercise. [Update] matches this text
// in stored notebooks, so it must not change.
func formatPlaceholder(id string) ipynb.Text {
	return ipynb.Text("*The exercise `" + id + "` belongs here, but it has not been set.*")
}

var placeholderPattern = regexp.MustCompile(strings.Replace(regexp.QuoteMeta(string(formatPlaceholder("ID"))), "ID", "([a-z0-9-]+)", 1))

// IsPlaceholder reports whether c is the placeholder of an unassigned exercise.
func IsPlaceholder(c ipynb.Cell) bool { return placeholderPattern.MatchString(string(c.Source)) }

// resetExercises restores the statement and stub cells of each exercise in set, and replaces those of
// any other exercise with a placeholder.
func resetExercises(cells []ipynb.Cell, set exercise.Set) ([]ipynb.Cell, error) {
	var out []ipynb.Cell
	for _, c := range cells {
		e, notFoundErr := set.Find(c.Metadata.ExerciseID)
		switch {
		case c.Metadata.ExerciseID == "":
			if c.Type == ipynb.Code && ipynb.FindImportedExercises(string(c.Source)) != nil {
				c.Outputs, c.ExecutionCount = []ipynb.Output{}, json.RawMessage("null")
			}
		case notFoundErr != nil && c.IsAnswer():
			continue
		case notFoundErr != nil:
			c = ipynb.Cell{Type: ipynb.Markdown, ID: c.ID, Source: formatPlaceholder(c.Metadata.ExerciseID)}
		case c.IsAnswer():
			stub, err := e.FormatStubCell()
			if err != nil {
				return nil, err
			}
			if c.Source = stub; c.Type == ipynb.Code {
				c.Outputs, c.ExecutionCount = []ipynb.Output{}, json.RawMessage("null")
			}
		default:
			c.Source = e.FormatStatementCell()
		}
		out = append(out, c)
	}
	return out, nil
}
