package check

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/instrument"
	"example.com/broadphase/internal/grader/rules"
	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/runner"
	"example.com/broadphase/internal/harness/traceworker"
)

const (
	traceWorkerImportPath = harnessImportPath + "/traceworker"
	traceTimeout          = time.Minute // the combined timeout of the two worker runs
)

// A FailureTrace is the recording of the call at which a case failed.
type FailureTrace struct {
	*steptrace.Trace
	CaseNumber int // counts from 1
	CaseName   string
	Failure    string // the call, with its actual and expected values
}

// TraceFailure runs a failing case of result again on an instrumented build of the answer, and records
// the failing call. caseNumber counts from 1, and 0 selects the first failing case.
//
// It links only the public cases and uses only the public seed. The worker has the usual sandbox and
// memory limit, and a longer CPU limit. Its outcome is never part of a score.
func TraceFailure(ctx context.Context, result Result, caseNumber int) (FailureTrace, error) {
	index, err := result.selectFailingCase(caseNumber)
	if err != nil {
		return FailureTrace{}, err
	}
	scratch, remove, err := course.CreateTempDir()
	if err != nil {
		return FailureTrace{}, err
	}
	defer remove()
	worker, err := buildTraceWorker(ctx, result.Answer, scratch)
	if err != nil {
		return FailureTrace{}, fmt.Errorf("building the answer for the stepper: %w", err)
	}

	ctx, cancel := context.WithTimeout(ctx, traceTimeout)
	defer cancel()
	graded := result.Cases[index]
	request := traceworker.Request{IsSequential: !worker.DisablePreemption, WasAborted: graded.WasAborted}
	if graded.HasUncaughtPanic {
		request.PanicMessage = graded.Message
	}
	request.Window, err = runTraceWorker[traceworker.Window](ctx, worker, index, request)
	switch {
	case err != nil:
		return FailureTrace{}, err
	case request.Window == nil:
		return FailureTrace{}, fmt.Errorf("case %d passed when it was recorded, so its failure depends on time or on the order of goroutines", index+1)
	case request.Window.Start == request.Window.End:
		return FailureTrace{}, fmt.Errorf("case %d fails before it calls any function of the answer", index+1)
	}
	trace, err := runTraceWorker[steptrace.Trace](ctx, worker, index, request)
	if err != nil {
		return FailureTrace{}, err
	}
	for i := range trace.Files {
		trace.Files[i].Source = string(result.Source)
	}
	return FailureTrace{Trace: trace, CaseNumber: index + 1, CaseName: graded.Name, Failure: request.Window.Message}, nil
}

// selectFailingCase returns the index in r.Cases for a caseNumber of [TraceFailure].
func (r Result) selectFailingCase(caseNumber int) (int, error) {
	firstFailure := slices.IndexFunc(r.Cases, func(o runner.Outcome) bool { return !o.Passed })
	switch {
	case r.Problem != "":
		return 0, errors.New("no case could run")
	case firstFailure < 0:
		return 0, errors.New("every case passes")
	case caseNumber == 0:
		return firstFailure, nil
	case caseNumber < 0 || caseNumber > len(r.Cases):
		return 0, fmt.Errorf("there is no case %d: the cases are numbered from 1 to %d", caseNumber, len(r.Cases))
	case r.Cases[caseNumber-1].Passed:
		return 0, fmt.Errorf("case %d passes, and the first failing case is %d", caseNumber, firstFailure+1)
	}
	return caseNumber - 1, nil
}

// buildTraceWorker compiles answer as the grader does, instruments the source that results, and links
// it with the public cases.
func buildTraceWorker(ctx context.Context, answer Answer, scratch string) (runner.Worker, error) {
	e := answer.Exercise
	g, err := newGrader(ctx, e.Course, exercise.Set{e}, nil, traceWorkerImportPath)
	if err != nil {
		return runner.Worker{}, err
	}
	j := &gradingJob{Result: &Result{Answer: answer}, pkg: toolchain.Package{ImportPath: "answer/0", Dir: filepath.Join(scratch, "answer"), DisplayDir: e.Dir()}}
	if err := g.compileAnswer(ctx, j); err != nil {
		return runner.Worker{}, err
	}
	file := e.ID + ".go"
	source := j.pkg.Files[file]
	if e.CountsStatements {
		_, source, _ = bytes.Cut(source, []byte("\n")) // the cover tool's line directive
	}
	config := instrument.Config{IsGenerated: isGeneratedStatement, FormatName: hideGeneratedName}
	if j.pkg.Files[file], err = config.RewriteSource(file, source); err != nil {
		return runner.Worker{}, err
	}
	if err := g.toolchain.Compile(ctx, j.pkg); err != nil {
		return runner.Worker{}, err
	}
	main := toolchain.Package{ImportPath: "main", Dir: filepath.Join(scratch, "main"), DisplayDir: "main"}
	main.Files = map[string][]byte{"main.go": fmt.Appendf(nil,
		"package main\nimport (%q; %q; cases0 %q; answer0 %q)\nfunc main() { traceworker.Serve(%s) }\n",
		harnessImportPath, traceWorkerImportPath, e.GetImportPath("cases"), j.pkg.ImportPath, j.generateTableFunc(0, 0))}
	if err := g.toolchain.Compile(ctx, main, j.pkg); err != nil {
		return runner.Worker{}, err
	}
	program, err := g.toolchain.Link(ctx, main)
	return runner.Worker{Path: program, Dir: j.pkg.Dir, ExerciseID: e.ID, Seed: harness.DefaultSeed, DisablePreemption: j.answerInfo.IsConcurrent}, err
}

// isGeneratedStatement reports whether statement is a counter or a preemption point that the grader
// has added. Each starts with a reserved name.
func isGeneratedStatement(statement ast.Stmt) bool {
	for node := range ast.Preorder(statement) {
		if name, isIdent := node.(*ast.Ident); isIdent {
			return name.Pos() == statement.Pos() && hideGeneratedName(name.Name) == ""
		}
	}
	return false
}

func hideGeneratedName(name string) string {
	if strings.HasPrefix(name, rules.ReservedPrefix) {
		return ""
	}
	return name
}

func runTraceWorker[V traceworker.Window | steptrace.Trace](ctx context.Context, worker runner.Worker, index int, request traceworker.Request) (reply *V, err error) {
	if worker.Stdin, err = json.Marshal(request); err != nil {
		return nil, err
	}
	data, outcome, err := worker.RunForReply(ctx, index)
	if err != nil {
		return nil, fmt.Errorf("recording case %d: %w", index+1, err)
	}
	if !outcome.Passed {
		return nil, fmt.Errorf("while case %d was recorded, the answer %s", index+1, outcome.Message)
	}
	err = json.Unmarshal(data, &reply)
	return reply, err
}
