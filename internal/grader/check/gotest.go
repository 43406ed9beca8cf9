package check

import (
	"context"
	"fmt"
	"go/build"
	"slices"
	"strings"

	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/harness/locate"
)

// preparePrediction returns a task that fills GoTestWarnings for the jobs with PredictGoTest: the
// reasons why plain `go test` would fail where the cases pass.
func (g *Grader) preparePrediction(ctx context.Context, jobs []*gradingJob) func() error {
	var compiled []*gradingJob
	for _, j := range jobs {
		if j.PredictGoTest {
			j.reportExtraFiles()
		}
		if j.PredictGoTest && j.Problem == "" {
			compiled = append(compiled, j)
		}
	}
	return func() error { return runParallel(ctx, g, compiled, g.runVet) }
}

func (g *Grader) runVet(ctx context.Context, j *gradingJob) error {
	files := map[string][]byte{j.Exercise.ID + ".go": j.Source}
	diagnostics, err := g.toolchain.Vet(ctx, toolchain.Package{ImportPath: j.pkg.ImportPath, Dir: j.pkg.Dir + "-vet", Files: files})
	if diagnostics != "" {
		j.GoTestWarnings = append(j.GoTestWarnings, "This costs no marks, but plain `go test` will say [build failed] until you fix it:\n"+diagnostics)
	}
	return err
}

// locateFailures sets Location and Command for each public case that failed.
func (j *gradingJob) locateFailures() {
	source := locate.ReadExercise(j.Exercise.Course.Path(j.Exercise.Dir()))
	for i := range j.Cases {
		if o := &j.Cases[i]; !o.Passed {
			o.Location, o.Command = source.FindRow(o.Name, o.RowIndex), source.FormatCommand(i)
		}
	}
}

// reportExtraFiles adds a warning if the answer's directory contains other Go files, except tests.
func (j *gradingJob) reportExtraFiles() {
	e, file := j.Exercise, j.Exercise.ID+".go"
	pkg, _ := build.ImportDir(e.Course.Path(e.Dir()), 0) // the file lists are valid even if their package names conflict
	others := slices.DeleteFunc(slices.Concat(pkg.GoFiles, pkg.InvalidGoFiles), func(name string) bool { return name == file || strings.HasSuffix(name, "_test.go") })
	if slices.Sort(others); len(others) > 0 {
		j.GoTestWarnings = append(j.GoTestWarnings, fmt.Sprintf("Only %s is graded, but plain `go test` builds %s too. Keep all your code in the one file, and copies outside its directory.",
			file, strings.Join(slices.Compact(others), " and ")))
	}
}
