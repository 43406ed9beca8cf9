package course

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

// GetNotebookPath returns the slash-separated, course-relative path of the notebook name, such as
// "01-boxes".
func GetNotebookPath(name string) string { return "notebooks/" + name + ".ipynb" }

// GetNotebookTextPath returns the course-relative path of the Markdown source of the notebook name.
func GetNotebookTextPath(name string) string { return "notebooks/text/" + name + ".md" }

// SelectNotebooks returns the sorted names of the notebooks that match selectors, or all names if
// selectors is empty. A selector is a notebook's number, name or path.
func (c Course) SelectNotebooks(selectors []string) ([]string, error) {
	files, err := fs.Glob(os.DirFS(c.Root), GetNotebookTextPath("[0-9]*"))
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		files[i] = parseNotebookName(f)
	}
	if len(selectors) == 0 {
		return files, nil
	}
	var selected []string
	for _, selector := range selectors {
		previousCount := len(selected)
		for _, name := range files {
			if strings.HasPrefix(name+"-", parseNotebookName(selector)+"-") || strings.HasPrefix(name, "0"+selector+"-") {
				selected = append(selected, name)
			}
		}
		if len(selected) == previousCount {
			return nil, fmt.Errorf("no notebook %q in notebooks/text, which has: %s", selector, strings.Join(files, ", "))
		}
	}
	slices.Sort(selected)
	return slices.Compact(selected), nil
}

var exerciseCellPattern = regexp.MustCompile(`(?m)^%%exercise +(\S+)`)

// ListExerciseIDs returns the ids of the %%exercise cells in the Markdown source of notebook.
func (c Course) ListExerciseIDs(notebook string) (ids []string, err error) {
	text, err := os.ReadFile(c.Path(GetNotebookTextPath(notebook)))
	for _, cell := range exerciseCellPattern.FindAllSubmatch(text, -1) {
		ids = append(ids, string(cell[1]))
	}
	return ids, err
}

func parseNotebookName(path string) string {
	base := path[1+strings.LastIndexAny(path, `/\`):]
	return strings.TrimSuffix(strings.TrimSuffix(base, ".md"), ".ipynb")
}
