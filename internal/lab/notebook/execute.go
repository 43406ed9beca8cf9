package notebook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	drawing "example.com/broadphase/figures"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
)

// cellTimeoutSeconds limits the execution time of one cell.
const cellTimeoutSeconds = "180"

// Execute runs every cell of f in Jupyter, from the course's notebooks directory, and returns f
// with its outputs. A cell's error is recorded as an output.
func Execute(ctx context.Context, installation jupyter.Installation, c course.Course, f ipynb.File) (ipynb.File, error) {
	scratchDir, err := os.MkdirTemp("", "broadphase-jupyter-")
	if err != nil {
		return ipynb.File{}, err
	}
	defer os.RemoveAll(scratchDir)
	path := c.Path(course.GetNotebookPath(filepath.Base(scratchDir)))
	defer os.Remove(path)
	if err := writeNotebook(f, path); err != nil {
		return ipynb.File{}, err
	}
	cmd := installation.NewCommand(ctx, jupyter.Execute, "--inplace", "--allow-errors", "--timeout="+cellTimeoutSeconds, path)
	jupyter.IsolateCommand(cmd, scratchDir)
	if err := jupyter.RunCommand(cmd); err != nil {
		return ipynb.File{}, errors.Join(ctx.Err(), fmt.Errorf("the notebook's execution failed: %w", err))
	}
	executed, err := ipynb.Read(path)
	if err != nil {
		return ipynb.File{}, err
	}
	executed.Metadata = f.Metadata
	for i := range executed.Cells {
		executed.Cells[i].Outputs = normalizeOutputs(executed.Cells[i].Outputs, c.Root)
	}
	return executed, nil
}

var liveFigureIDPattern = regexp.MustCompile(`(<bp-live-figure) data-figure="\w*"`)

// normalizeOutputs removes nondeterminism from outputs: it merges consecutive stream messages,
// makes paths relative to root, and removes the ids of live figures.
func normalizeOutputs(outputs []ipynb.Output, root string) []ipynb.Output {
	merged := outputs[:0]
	for _, o := range outputs {
		if last := len(merged) - 1; last >= 0 && o.StreamName != "" && merged[last].StreamName == o.StreamName {
			merged[last].Text += o.Text
		} else {
			merged = append(merged, o)
		}
	}
	relative := strings.NewReplacer(root+string(filepath.Separator), "", root, ".")
	for i, o := range merged {
		merged[i].Text = ipynb.Text(relative.Replace(string(o.Text)))
		for mime, representation := range o.Data {
			if text, ok := representation.(string); ok {
				o.Data[mime] = liveFigureIDPattern.ReplaceAllString(relative.Replace(text), "$1")
			}
		}
	}
	return merged
}

// collectCellErrors returns an error that describes the first three cells of f with an error output or a
// failed live figure.
func collectCellErrors(f ipynb.File) error {
	const maxErrorCount = 3
	var errs []error
	for i, c := range f.Cells {
		for _, o := range c.Outputs {
			if o.Type == "error" {
				errs = append(errs, fmt.Errorf("cell %d failed:\n%s\n%s", i+1, indentText(string(c.Source)), o.ErrValue))
			} else if html, _ := o.Data["text/html"].(string); strings.Contains(html, drawing.FailedStillClass) {
				errs = append(errs, fmt.Errorf("the figure of cell %d failed:\n%s\n%s", i+1, indentText(string(c.Source)), o.Data["text/plain"]))
			}
		}
	}
	if len(errs) > maxErrorCount {
		errs = append(errs[:maxErrorCount], fmt.Errorf("and %d more cells failed", len(errs)-maxErrorCount))
	}
	return errors.Join(errs...)
}

// countFigures returns the number of outputs in f that contain an image, excluding exercise results.
func countFigures(f ipynb.File) (n int) {
	for _, c := range f.Cells {
		for _, o := range c.Outputs {
			if c.Metadata.ExerciseID == "" && hasImage(o) {
				n++
			}
		}
	}
	return n
}

func isStepper(o ipynb.Output) bool {
	html, _ := o.Data["text/html"].(string)
	return strings.Contains(html, `class="bp-stepper`)
}

func hasImage(o ipynb.Output) bool {
	for mime := range o.Data {
		if strings.HasPrefix(mime, "image/") {
			return true
		}
	}
	return false
}
