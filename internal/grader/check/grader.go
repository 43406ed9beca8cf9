// Package check grades answers. The notebook, `check`, `verify` and `grade` all compute scores through
// it.
//
// Each answer is compiled separately, so a compile error affects only its own score. Linking dominates
// the cost, so answers share one executable, except those with non-trivial package initialization.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/rules"
	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/harness/runner"
)

// A Grader grades answers to a fixed set of exercises. It is safe for concurrent use.
type Grader struct {
	toolchain       *toolchain.Toolchain
	ruleChecker     *rules.Checker
	privatePackages map[string]string // the package of private cases, by exercise
	caseNames       sync.Map          // the names of a table's cases, by its package
	semaphore       chan struct{}     // limits the number of concurrent child processes
}

// NewGrader builds the cases of the exercises in set, private ones included. It skips written questions,
// which have none.
func NewGrader(ctx context.Context, c course.Course, set exercise.Set) (*Grader, error) {
	set = set.FilterCode()
	private := map[string]string{}
	for _, e := range set {
		if _, err := os.Stat(c.Path(PrivateDir(e))); err == nil {
			private[e.ID] = path.Join(course.ModulePath, PrivateDir(e))
		}
	}
	return newGrader(ctx, c, set, private)
}

// PrivateDir returns the directory of e's private cases, which may not exist.
func PrivateDir(e exercise.Exercise) string { return path.Join(e.SolutionDir(), "private") }

func newGrader(ctx context.Context, c course.Course, set exercise.Set, private map[string]string, extraPackages ...string) (*Grader, error) {
	packages := slices.AppendSeq(append(extraPackages, sandboxImportPath, deterministicImportPath), maps.Values(private))
	for _, e := range set {
		packages = append(append(packages, e.GetImportPath("cases")), rules.ListAllowedImports(e)...)
	}
	slices.Sort(packages)
	tools, err := toolchain.Load(ctx, c, slices.Compact(packages))
	if err != nil {
		return nil, err
	}
	return &Grader{toolchain: tools, ruleChecker: rules.NewChecker(tools.NewImporter(), deterministicImportPath), privatePackages: private, semaphore: make(chan struct{}, runtime.GOMAXPROCS(0))}, nil
}

// Grade grades answers on the public cases only, as in a student's copy.
func Grade(ctx context.Context, answers ...Answer) ([]Result, error) {
	if len(answers) == 0 {
		return nil, nil
	}
	var set exercise.Set
	for _, a := range answers {
		set = append(set, a.Exercise)
	}
	g, err := newGrader(ctx, set[0].Course, set, nil)
	if err != nil {
		return nil, err
	}
	return g.Grade(ctx, answers)
}

// A gradingJob stores the build state and the result of one answer.
type gradingJob struct {
	*Result
	pkg        toolchain.Package
	answerInfo rules.AnswerInfo
	worker     runner.Worker

	hasStepLimit bool // the source contains mutants of a model solution
}

// Grade returns a result for each of answers, in order. An error indicates a system failure or broken
// course code, never a wrong answer.
func (g *Grader) Grade(ctx context.Context, answers []Answer) ([]Result, error) {
	scratch, remove, err := course.CreateTempDir()
	if err != nil {
		return nil, err
	}
	defer remove()

	results, jobs := make([]Result, len(answers)), make([]*gradingJob, len(answers))
	for i, a := range answers {
		a.Source = a.Exercise.RelocateImports(a.Source) // the source may predate a move to another chapter
		results[i].Answer = a
		jobs[i] = &gradingJob{Result: &results[i], pkg: toolchain.Package{
			ImportPath: "answer/" + strconv.Itoa(i), Dir: filepath.Join(scratch, strconv.Itoa(i)), DisplayDir: a.Exercise.Dir(),
		}}
	}
	if err := runParallel(ctx, g, jobs, func(ctx context.Context, j *gradingJob) error { return j.recordAnswerError(g.compileAnswer(ctx, j)) }); err != nil {
		return nil, err
	}
	var prediction errgroup.Group // runs concurrently with the linker, which leaves a processor idle
	prediction.Go(g.preparePrediction(ctx, jobs))
	if err := cmp.Or(runParallel(ctx, g, groupByProgram(filterRunnableJobs(jobs)), g.linkProgram), prediction.Wait()); err != nil {
		return nil, err
	}
	if err := runParallel(ctx, g, filterRunnableJobs(jobs), g.listCases); err != nil {
		return nil, err
	}
	if err := g.runCases(ctx, filterRunnableJobs(jobs)); err != nil {
		return nil, err
	}
	for _, j := range jobs {
		if j.LocateFailures && !j.IsSolved() {
			j.locateFailures()
		}
	}
	return results, nil
}

// recordAnswerError stores a build error or a rule violation in j.Problem, and returns any other err.
func (j *gradingJob) recordAnswerError(err error) error {
	if buildError, ok := errors.AsType[toolchain.BuildError](err); ok {
		j.Problem = "It does not compile:\n" + string(buildError)
	} else if violation, ok := errors.AsType[rules.Violation](err); ok {
		j.Problem = string(violation)
	} else {
		return err
	}
	return nil
}

// filterRunnableJobs returns the jobs whose Problem is empty.
func filterRunnableJobs(jobs []*gradingJob) []*gradingJob {
	return slices.DeleteFunc(slices.Clone(jobs), func(j *gradingJob) bool { return j.Problem != "" })
}

// runParallel calls f concurrently on each of items. g.semaphore limits the concurrency of all callers
// to GOMAXPROCS.
func runParallel[E any](ctx context.Context, g *Grader, items []E, f func(context.Context, E) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, item := range items {
		g.semaphore <- struct{}{}
		group.Go(func() (err error) {
			defer func() {
				<-g.semaphore
				if p := recover(); p != nil { // a panic on one answer must not abort the grading of a class
					err = fmt.Errorf("internal error in the grader: %v", p)
				}
			}()
			if err := ctx.Err(); err != nil {
				return err
			}
			return f(ctx, item)
		})
	}
	return group.Wait()
}
