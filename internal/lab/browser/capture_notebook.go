package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
)

// CaptureNotebook takes screenshots of a stored notebook in JupyterLab, with its players running.
// It writes them to dir as numbered PNG files, and returns their paths. If runCells is true, it
// executes the cells first, which activates the live figures.
func CaptureNotebook(ctx context.Context, installation jupyter.Installation, c course.Course, name, dir string, useDarkTheme, runCells bool) ([]string, error) {
	if _, err := ipynb.Read(c.Path(course.GetNotebookPath(name))); err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w: run `go run . notebooks refresh %s`", course.GetNotebookPath(name), err, name)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	scratchCourse, remove, err := exercise.CreateTempCopy(c)
	if err != nil {
		return nil, err
	}
	defer remove()
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	lab, err := OpenLab(ctx, installation, scratchCourse, LabOptions{NotebookPath: course.GetNotebookPath(name), UseDarkTheme: useDarkTheme, IsTrusted: true})
	if err != nil {
		return nil, err
	}
	defer lab.Close()
	if runCells {
		if cellErrors, err := lab.RunAll(); err != nil || cellErrors != "" {
			return nil, errors.Join(err, errors.New("the notebook's execution failed: "+cellErrors))
		}
		if err := lab.WaitForLiveFigures(); err != nil {
			return nil, fmt.Errorf("a live figure did not render a frame: %w", err)
		}
	}
	screenshots, err := lab.CaptureScreenshots()
	if err != nil {
		return nil, err
	}
	if useDarkTheme {
		name += "-dark"
	}
	path := func(i int) string { return filepath.Join(dir, fmt.Sprintf("%s-%02d.png", name, i+1)) }
	var paths []string
	for i, png := range screenshots {
		paths = append(paths, path(i))
		if err := os.WriteFile(path(i), png, 0o644); err != nil {
			return nil, err
		}
	}
	for staleIndex := len(screenshots); os.Remove(path(staleIndex)) == nil; { // removes stale screenshots of a longer version of the notebook
		staleIndex++
	}
	return paths, nil
}
