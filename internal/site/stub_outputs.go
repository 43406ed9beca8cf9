package site

import (
	"slices"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/release"
)

// stubOutputCache supplies the outputs of cells that import an answer, as executed with the stubs.
// A release omits those outputs, because an instructor's notebook may have been executed with
// solutions.
type stubOutputCache struct {
	course           course.Course
	rebuild          release.RerunFunc
	rebuiltNotebooks map[string]ipynb.File // keyed by notebook name
}

// getOrRebuild memoizes rebuild, so that each notebook is executed at most once.
func (r stubOutputCache) getOrRebuild(name string) (ipynb.File, error) {
	if f, ok := r.rebuiltNotebooks[name]; ok {
		return f, nil
	}
	f, err := r.rebuild(name)
	r.rebuiltNotebooks[name] = f
	return f, err
}

// restoreOutputs copies the stub outputs into the cells that import an answer. It uses the stored
// notebook if that is unchanged since `notebooks refresh`, and otherwise rebuilds the notebook.
func (r stubOutputCache) restoreOutputs(name string, cells []ipynb.Cell) error {
	f, err := ipynb.Read(r.course.Path(course.GetNotebookPath(name)))
	if _, outdated := r.rebuiltNotebooks[name]; err != nil || outdated || !f.HasStubOutputs() {
		if f, err = r.getOrRebuild(name); err != nil {
			return err
		}
	}
	for i, c := range cells {
		if index := slices.IndexFunc(f.Cells, func(run ipynb.Cell) bool { return run.Source == c.Source }); index >= 0 && listImportedExercises(c) != nil {
			cells[i].Outputs = f.Cells[index].Outputs
		}
	}
	return nil
}

// listImportedExercises returns the exercise directories that c imports, or nil if c is an exercise cell.
func listImportedExercises(c ipynb.Cell) []string {
	if c.Type != ipynb.Code || c.Metadata.ExerciseID != "" {
		return nil
	}
	return ipynb.FindImportedExercises(string(c.Source))
}
