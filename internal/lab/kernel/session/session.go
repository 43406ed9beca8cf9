// Package session manages the kernel's state for one notebook. It dispatches exercise cells to the grader
// and other cells to the evaluator, and provides code completion for both.
package session

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"os"
	"sync/atomic"

	"example.com/broadphase/figures/racefig"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/lab/cell"
	"example.com/broadphase/internal/lab/completion"
	"example.com/broadphase/internal/lab/eval"
	"example.com/broadphase/internal/lab/eval/vm"
	"example.com/broadphase/internal/lab/kernel/server"
)

// Config stores the dependencies of a [Session].
type Config struct {
	Course  course.Course
	Display func(values ...any)
	// RunCommands executes the leading lines of code that start with $ or %, and returns the remaining source.
	RunCommands func(code string) string
	// BuildError is the compiler's output if the kernel's rebuild failed, and otherwise empty.
	BuildError string
}

// A Session implements [server.Notebook].
type Session struct {
	*completion.Completer
	config    Config
	evaluator *eval.Session

	runningContext atomic.Pointer[context.Context] // nil when no cell is running
}

// New returns a session in which no cell has run.
func New(config Config) *Session {
	findPackageDirectory := func(path string) string {
		dir, _ := config.Course.RunGo(context.Background(), "list", "-find", "-f", "{{.Dir}}", "--", path)
		return dir
	}
	evaluator := eval.New(os.DirFS(config.Course.Root))
	evaluator.Declare("Display", config.Display)
	s := &Session{Completer: completion.New(completionAdapter{evaluator}, findPackageDirectory), config: config, evaluator: evaluator}
	racefig.CompileAnswer = s.compileAnswer
	return s
}

// Run executes code, and returns the values of its final expression.
func (s *Session) Run(ctx context.Context, code, id string) ([]any, error) {
	if s.config.BuildError != "" {
		return nil, fmt.Errorf("%s\n\nFix that error, then choose Kernel > Restart Kernel. If you have changed nothing but have installed an update, stop JupyterLab and run `go run . lab` again", s.config.BuildError)
	}
	if ipynb.IsExercise(code) {
		bundle, err := cell.Run(cell.WithID(ctx, id), s.config.Course, code)
		if err != nil {
			return nil, err
		}
		return []any{server.MIMEBundle(bundle)}, nil
	}
	if err := checkExerciseHeader(s.config.Course, code); err != nil {
		return nil, err
	}
	if notice := cell.GetSkipNotice(s.config.Course, code); notice != "" {
		return []any{notice}, nil
	}
	var goCode string
	if err := s.Call(ctx, func() { goCode = s.config.RunCommands(code) }); err != nil {
		return nil, err
	}
	s.runningContext.Store(&ctx)
	defer s.runningContext.Store(nil)
	values, err := s.evaluator.Run(ctx, goCode)
	if err == nil {
		s.IndexDocComments(goCode)
	}
	return values, addRestartAdvice(err)
}

// Call runs f, which may call functions that cells have declared.
func (s *Session) Call(ctx context.Context, f func()) error {
	return addRestartAdvice(s.evaluator.Call(ctx, f))
}

// addRestartAdvice appends recovery instructions to err if compiled code is still running after an interrupt.
func addRestartAdvice(err error) error {
	if !errors.Is(err, vm.ErrStillRunning) {
		return err
	}
	return fmt.Errorf("%w.\nUntil it returns, it may slow other cells and modify the values that you passed to it. "+
		"To end it now, choose Kernel > Restart Kernel, which clears your variables", err)
}

// CheckAnswers returns a version number that increases whenever an imported answer's file changes.
func (s *Session) CheckAnswers() int { return s.evaluator.CheckAnswers() }

// LinkAnswers makes the functions of earlier cells call the current answers.
func (s *Session) LinkAnswers(ctx context.Context) error { return s.evaluator.LinkAnswers(ctx) }

// completionAdapter exposes an evaluator's declarations and imports to package [completion].
type completionAdapter struct{ *eval.Session }

func (n completionAdapter) Import(path string) (*types.Package, error) {
	return n.NewImporter().Import(path)
}

func (n completionAdapter) ListImportPaths() []string { return n.ListPackages() }

func (n completionAdapter) ListObjects() (objects []types.Object) {
	scope := n.BuildScope().Scope()
	for _, name := range scope.Names() {
		objects = append(objects, scope.Lookup(name))
	}
	return objects
}
