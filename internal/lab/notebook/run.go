package notebook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/jupyter"
)

// The limits that [Check] enforces on every notebook.
const (
	maxNotebookBytes = 1_100_000
	minFigureCount   = 6 // applies from notebook 01 onwards
)

// Options selects the notebooks to run and the log destination. The zero value runs all notebooks
// without logging.
type Options struct {
	NotebookNames []string             // see [course.Course.SelectNotebooks]
	Log           io.Writer            // receives one line per notebook
	Progress      jupyter.ProgressFunc // reports the set-up steps

	Force        bool // Refresh writes even the notebooks that are up to date
	IgnoreStored bool // Check does not compare the .ipynb files
}

// Refresh executes the notebooks that o selects from their text and stores them with their outputs. A
// notebook with a failed cell is not stored. Notebooks run sequentially, because some store timings.
func Refresh(ctx context.Context, c course.Course, o Options) error {
	return runNotebooks(ctx, c, o, 1, runOnce, func(name string, rebuilt ipynb.File) (string, error) {
		status, err := storeNotebook(c, name, rebuilt, o.Force)
		if violation := checkRequirements(name, rebuilt); violation != nil {
			status += "\n" + indentText("`notebooks check` will fail: "+violation.Error())
		}
		return status, err
	})
}

// Check executes the notebooks that o selects from their text. It returns an error if a cell fails or has
// different outputs on a second execution, if a notebook is too large, has too few figures or has no live
// figure, or if the stored notebook is out of date.
func Check(ctx context.Context, c course.Course, o Options) error {
	return runNotebooks(ctx, c, o, 2, runTwice, func(name string, rebuilt ipynb.File) (string, error) {
		if err := checkRequirements(name, rebuilt); err != nil || o.IgnoreStored {
			return "ok", err
		}
		if err := compareWithStored(c, name, rebuilt); err != nil {
			return "", fmt.Errorf("%s is out of date: %w\nRun `go run . notebooks refresh %s`", course.GetNotebookPath(name), err, name)
		}
		return "ok", nil
	})
}

func checkRequirements(name string, f ipynb.File) error {
	data, err := f.Bytes()
	if len(data) > maxNotebookBytes {
		err = errors.Join(err, fmt.Errorf("the notebook is %d kB, and the limit is %d kB: draw fewer boxes or fewer steps", len(data)/1000, maxNotebookBytes/1000))
	}
	if n := countFigures(f); n < minFigureCount && !strings.HasPrefix(name, "00") {
		err = errors.Join(err, fmt.Errorf("the notebook has %d figures or players, and the minimum is %d", n, minFigureCount))
	}
	if !slices.ContainsFunc(f.Cells, func(c ipynb.Cell) bool { return c.HasTag(liveTag) }) {
		err = errors.Join(err, fmt.Errorf("the notebook has no cell tagged %q, and must have an interactive figure", liveTag))
	}
	for i, c := range f.Cells {
		if text := string(c.Source); c.Type == ipynb.Markdown && strings.Count(text, "<details") != strings.Count(text, "</details>") {
			err = errors.Join(err, fmt.Errorf("cell %d has unbalanced <details> tags: close each <details> before the next cell", i+1))
		}
		if c.HasTag(stepTag) && !slices.ContainsFunc(c.Outputs, isStepper) {
			err = errors.Join(err, fmt.Errorf("cell %d is tagged %q, but shows no stepper: make figures.StepThrough its last value", i+1, stepTag))
		}
	}
	return err
}

// runNotebooks executes the selected notebooks, at most concurrency at a time, and passes each
// successful result to finish.
func runNotebooks(ctx context.Context, c course.Course, o Options, concurrency int, run notebookRunner, finish func(name string, rebuilt ipynb.File) (status string, err error)) error {
	names, err := c.SelectNotebooks(o.NotebookNames)
	if err != nil || len(names) == 0 {
		return err
	}
	if o.Log == nil {
		o.Log = io.Discard
	}
	if o.Progress == nil {
		o.Progress = jupyter.DiscardProgress
	}
	installation, err := jupyter.SetUp(ctx, c, jupyter.AuthorTools, o.Progress)
	if err != nil {
		return err
	}
	var (
		group    errgroup.Group
		logMutex sync.Mutex
		errs     = make([]error, len(names))
	)
	group.SetLimit(concurrency)
	for i, name := range names {
		group.Go(func() error {
			start, status := time.Now(), ""
			rebuilt, err := run(ctx, installation, c, name)
			if err == nil {
				status, err = finish(name, rebuilt)
			}
			if err != nil {
				status, errs[i] = "FAILED", fmt.Errorf("notebook %s: %w", name, err)
			}
			data, _ := rebuilt.Bytes()
			logMutex.Lock()
			defer logMutex.Unlock()
			fmt.Fprintf(o.Log, "%-24s %5.1f s %5d kB %3d figures  %s\n", name, time.Since(start).Seconds(), len(data)/1000, countFigures(rebuilt), status)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return errors.Join(errs...)
}

// Rerun sets up Jupyter and rebuilds the notebook name from its text. It executes the cells only
// if the stored notebook has no valid outputs for them.
func Rerun(ctx context.Context, c course.Course, name string, progress jupyter.ProgressFunc) (ipynb.File, error) {
	installation, err := jupyter.SetUp(ctx, c, jupyter.AuthorTools, progress)
	if err != nil {
		return ipynb.File{}, err
	}
	defer progress("Rebuilding " + name + " from its text, because the stored .ipynb differs")()
	f, err := convertText(ctx, installation, c, name)
	if err != nil || reuseOutputs(c, name, &f) {
		return f, err
	}
	return runOnce(ctx, installation, c, name)
}

// reuseOutputs copies the stored notebook's outputs to f, and reports true, if
// both have the same code cells and the stored one is as [Refresh] wrote it.
func reuseOutputs(c course.Course, name string, f *ipynb.File) bool {
	stored, err := ipynb.Read(c.Path(course.GetNotebookPath(name)))
	if err != nil || !stored.HasValidSourceChecksum() || !stored.HasStubOutputs() {
		return false
	}
	executed := slices.DeleteFunc(stored.Cells, func(cell ipynb.Cell) bool { return cell.Type != ipynb.Code })
	for i, cell := range f.Cells {
		if cell.Type != ipynb.Code {
			continue
		}
		if len(executed) == 0 || executed[0].Source != cell.Source {
			return false
		}
		f.Cells[i].Outputs, f.Cells[i].ExecutionCount = executed[0].Outputs, executed[0].ExecutionCount
		executed = executed[1:]
	}
	f.RecordStubOutputChecksum()
	return true
}

// A notebookRunner executes a notebook's text in an unmodified copy of the course.
type notebookRunner func(ctx context.Context, in jupyter.Installation, c course.Course, name string) (ipynb.File, error)

// runOnce is the [notebookRunner] that executes each cell once, like Run All.
func runOnce(ctx context.Context, installation jupyter.Installation, c course.Course, name string) (ipynb.File, error) {
	f, err := executeInScratchCourse(ctx, installation, c, name, func(f ipynb.File) ipynb.File { return f })
	f.RecordStubOutputChecksum()
	return f, cmp.Or(err, collectCellErrors(f))
}

// runTwice is the [notebookRunner] that executes each repeatable cell twice in succession, as students do.
func runTwice(ctx context.Context, installation jupyter.Installation, c course.Course, name string) (ipynb.File, error) {
	f, err := executeInScratchCourse(ctx, installation, c, name, duplicateCells)
	if err != nil {
		return f, err
	}
	f, err = removeDuplicateCells(f)
	return f, cmp.Or(collectCellErrors(f), err)
}

func executeInScratchCourse(ctx context.Context, installation jupyter.Installation, c course.Course, name string, transform func(ipynb.File) ipynb.File) (ipynb.File, error) {
	scratchCourse, remove, err := exercise.CreateTempCopy(c)
	if err != nil {
		return ipynb.File{}, err
	}
	defer remove()
	f, err := convertText(ctx, installation, scratchCourse, name)
	if err != nil {
		return ipynb.File{}, err
	}
	return Execute(ctx, installation, scratchCourse, transform(f))
}
