package check

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/rules"
	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/harness/runner"
)

// A mutant's step limit in a case is stepLimitFactor times the model solution's step count, plus
// stepLimitMargin.
const (
	stepLimitFactor = 20
	stepLimitMargin = 20_000
)

// A MutantBatch is one file that contains several versions of an answer, to compile them in one step.
// Each version has a unique suffix on its package-level names; the first suffix is empty.
type MutantBatch struct {
	Source   []byte
	Suffixes []string
}

// NewImporter returns an importer of the packages that answers may import.
func (g *Grader) NewImporter() types.Importer {
	return g.toolchain.NewImporter()
}

// CheckRules type-checks source and applies e's rules. source must be trusted, since the type checker
// has no resource limits.
func (g *Grader) CheckRules(e exercise.Exercise, source []byte) (rules.AnswerInfo, error) {
	return g.ruleChecker.Check(e, source)
}

// FindSurvivors reports for each version in batches whether it passes all of e's cases under the
// public seed. The first version must be the model solution. A version stops at its first failure or
// at its step limit.
func (g *Grader) FindSurvivors(ctx context.Context, e exercise.Exercise, batches []MutantBatch) ([]bool, error) {
	scratch, remove, err := course.CreateTempDir()
	if err != nil {
		return nil, err
	}
	defer remove()

	versions, err := g.buildBatches(ctx, e, batches, scratch)
	if err != nil {
		return nil, err
	}
	limits, err := g.measureStepLimits(ctx, versions[0])
	if err != nil {
		return nil, err
	}
	err = runParallel(ctx, g, versions[1:], func(ctx context.Context, j *gradingJob) error {
		for _, limit := range limits {
			w := j.worker
			w.TableIndex, w.Args = w.TableIndex+limit.tableOffset, []string{strconv.Itoa(limit.maxSteps)}
			outcome, err := w.RunCase(ctx, limit.caseIndex, "")
			if err != nil || !outcome.Passed {
				j.Problem = "it fails a case"
				return err
			}
		}
		return nil
	})
	survives := make([]bool, len(versions))
	for i, j := range versions {
		survives[i] = j.Problem == ""
	}
	return survives, err
}

// buildBatches returns a linked job for each version in batches.
func (g *Grader) buildBatches(ctx context.Context, e exercise.Exercise, batches []MutantBatch, scratch string) (versions []*gradingJob, err error) {
	jobs := make([]*gradingJob, len(batches))
	for i, b := range batches {
		jobs[i] = &gradingJob{Result: &Result{Answer: Answer{Exercise: e, Source: b.Source, SkipShrinking: true}}, hasStepLimit: true, pkg: toolchain.Package{
			ImportPath: "answer/" + strconv.Itoa(i), Dir: filepath.Join(scratch, strconv.Itoa(i)), DisplayDir: e.Dir(),
		}}
	}
	if err := runParallel(ctx, g, jobs, g.compileAnswer); err != nil {
		return nil, fmt.Errorf("compiling the mutants: %w", err)
	}
	for i, b := range batches {
		for _, suffix := range b.Suffixes {
			version := *jobs[i]
			version.Result, version.answerInfo.FuncNames = &Result{Answer: version.Answer}, nil
			for _, name := range jobs[i].answerInfo.FuncNames {
				version.answerInfo.FuncNames = append(version.answerInfo.FuncNames, name+suffix)
			}
			versions = append(versions, &version)
		}
	}
	if err := runParallel(ctx, g, groupByProgram(versions), g.linkProgram); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(versions, func(j *gradingJob) bool { return j.Problem != "" }); i >= 0 {
		return nil, fmt.Errorf("linking the mutants: %s", versions[i].Problem)
	}
	return versions, nil
}

// A stepLimit is the maximum step count of a mutant in one case.
type stepLimit struct {
	tableOffset int // 0 for the public table, 1 for the private table
	caseIndex   int
	maxSteps    int
}

// measureStepLimits runs model on every case, and derives the step limits from its step counts.
func (g *Grader) measureStepLimits(ctx context.Context, model *gradingJob) (limits []stepLimit, err error) {
	err = runParallel(ctx, g, []*gradingJob{model}, func(ctx context.Context, j *gradingJob) error {
		if err := g.listCases(ctx, j); err != nil {
			return err
		}
		for table, cases := range [][]runner.Outcome{j.Cases, j.Private} {
			w := j.worker
			w.TableIndex += table
			for index, c := range cases {
				outcome, err := w.RunCase(ctx, index, c.Name)
				if err != nil {
					return err
				}
				stepCount, err := strconv.Atoi(outcome.Message)
				if err != nil {
					return fmt.Errorf("among its mutants the solution fails %q: %s", c.Name, outcome.Message)
				}
				limits = append(limits, stepLimit{table, index, stepLimitFactor*stepCount + stepLimitMargin})
			}
		}
		return nil
	})
	return limits, err
}

// insertStepCounters inserts a call of harness.CountStep at the start of every loop body and function
// in file. It runs after the statement counters are added, so these calls are not counted.
func (j *gradingJob) insertStepCounters(file string) error {
	const stepFunc = rules.ReservedPrefix + "Step"
	source := slices.Clone(j.pkg.Files[file])
	parsed, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	var offsets []int
	ast.PreorderStack(parsed, nil, func(node ast.Node, stack []ast.Node) bool {
		if body, ok := node.(*ast.BlockStmt); ok {
			switch stack[len(stack)-1].(type) {
			case *ast.ForStmt, *ast.RangeStmt, *ast.FuncDecl, *ast.FuncLit:
				offsets = append(offsets, int(body.Lbrace-parsed.FileStart)+1)
			}
		}
		return true
	})
	for _, offset := range slices.Backward(offsets) {
		source = slices.Insert(source, offset, []byte(stepFunc+"();")...)
	}
	j.pkg.Files[file] = source
	j.pkg.Files["_step.go"] = fmt.Appendf(nil, "package %[1]s\nimport %[2]sMeter %[3]q\nfunc %[2]s() { %[2]sMeter.CountStep() }\n", j.answerInfo.PackageName, stepFunc, harnessImportPath)
	return nil
}
