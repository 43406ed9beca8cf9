package check

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/grader/rules"
	"example.com/broadphase/internal/grader/toolchain"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/runner"
)

const (
	harnessImportPath       = course.ModulePath + "/internal/harness"
	sandboxImportPath       = harnessImportPath + "/sandbox"
	deterministicImportPath = harnessImportPath + "/deterministic"

	generatedFile    = "_glue.go" // no exercise has such an id
	countersVariable = rules.ReservedPrefix + "Counters"
	registerFunc     = "X" + rules.ReservedPrefix + "Count" // passes the counters to the harness
)

// compileAnswer checks the answer of j against the rules, and compiles it.
func (g *Grader) compileAnswer(ctx context.Context, j *gradingJob) (err error) {
	if err := rules.CheckSource(j.Exercise, j.Source); err != nil {
		return err
	}
	// Compile before type checking: the compiler has resource limits, and go/types in this process has
	// none. Most answers need no second build.
	isBuilt := false
	if !j.hasStepLimit { // mutants are already type-checked
		if isBuilt = j.Exercise.CountsStatements && g.buildPackage(ctx, j, j.Source, true) == nil; !isBuilt {
			if err := g.buildPackage(ctx, j, j.Source, false); err != nil { // without counters, so that diagnostics do not mention them
				return err
			}
			isBuilt = !j.Exercise.CountsStatements
		}
	}
	switch j.answerInfo, err = g.ruleChecker.Check(j.Exercise, j.Source); {
	case err != nil:
		return err
	case j.answerInfo.RewrittenSource != nil:
		return g.buildPackage(ctx, j, j.answerInfo.RewrittenSource, j.Exercise.CountsStatements)
	case !isBuilt:
		return g.buildPackage(ctx, j, j.Source, j.Exercise.CountsStatements)
	}
	return nil
}

// buildPackage compiles source as the package of j, with statement counters if withCounters is true.
func (g *Grader) buildPackage(ctx context.Context, j *gradingJob, source []byte, withCounters bool) (err error) {
	file := j.Exercise.ID + ".go"
	j.pkg.Files = map[string][]byte{file: source}
	// The import applies the limits and the sandbox before the answer's init runs.
	if head, err := parser.ParseFile(token.NewFileSet(), file, source, parser.PackageClauseOnly); err == nil {
		j.pkg.Files[generatedFile] = fmt.Appendf(nil, "package %s\nimport _ %q\n", head.Name, sandboxImportPath)
	}
	if withCounters {
		if j.pkg.Files[file], err = g.toolchain.AddCounters(ctx, j.pkg, file, countersVariable); err != nil {
			return err
		}
		j.pkg.Files[generatedFile] = fmt.Appendf(j.pkg.Files[generatedFile],
			"import %[1]sHarness %[2]q\nfunc %[3]s() { %[1]sHarness.RegisterCounters(%[4]s.Count[:], %[4]s.NumStmt[:]) }\n",
			rules.ReservedPrefix, harnessImportPath, registerFunc, countersVariable)
	}
	if j.hasStepLimit {
		if err := j.insertStepCounters(file); err != nil {
			return err
		}
	}
	return g.toolchain.Compile(ctx, j.pkg)
}

// groupByProgram partitions jobs by executable. Answers with trivial initialization share one, and
// every other answer has its own.
func groupByProgram(jobs []*gradingJob) (groups [][]*gradingJob) {
	var shared []*gradingJob
	for _, j := range jobs {
		if j.answerInfo.HasTrivialInit {
			shared = append(shared, j)
		} else {
			groups = append(groups, []*gradingJob{j})
		}
	}
	if len(shared) > 0 {
		groups = append([][]*gradingJob{shared}, groups...)
	}
	return groups
}

// linkProgram links one executable that serves the tables of all jobs. If linking fails, it links each
// job separately to isolate the error.
func (g *Grader) linkProgram(ctx context.Context, jobs []*gradingJob) error {
	var packages []toolchain.Package
	for _, j := range jobs {
		packages = append(packages, j.pkg)
	}
	main := toolchain.Package{ImportPath: "main", Dir: packages[0].Dir + "-main", DisplayDir: "main"}
	main.Files = map[string][]byte{"main.go": g.generateMain(jobs)}
	if err := g.toolchain.Compile(ctx, main, packages...); err != nil { // the signatures match the stubs, so the error is in a Table function
		return fmt.Errorf("a Table function does not take its stub's functions; undo any edit to it: %w", err)
	}
	program, err := g.toolchain.Link(ctx, main)
	switch {
	case err != nil && len(jobs) == 1:
		return jobs[0].recordAnswerError(err)
	case err != nil:
		for _, j := range jobs {
			if err := g.linkProgram(ctx, []*gradingJob{j}); err != nil {
				return err
			}
		}
		return nil
	}
	for table, j := range jobs {
		j.worker = runner.Worker{
			Path: program, Dir: j.pkg.Dir, TableIndex: 2 * table, ExerciseID: j.Exercise.ID, Seed: harness.DefaultSeed,
			SkipShrinking: j.SkipShrinking, DisablePreemption: j.answerInfo.IsConcurrent,
		}
	}
	return nil
}

// generateMain returns the source of a main package that passes the functions of each answer in jobs to
// its exercise's Table functions. Each job has two tables: the public one, then the private one or nil.
func (g *Grader) generateMain(jobs []*gradingJob) []byte {
	var imports, tables strings.Builder
	for i, j := range jobs {
		fmt.Fprintf(&imports, "import answer%d %q\n", i, j.pkg.ImportPath)
		for k, path := range []string{j.Exercise.GetImportPath("cases"), g.privatePackages[j.Exercise.ID]} {
			if path == "" {
				tables.WriteString("nil,\n")
				continue
			}
			fmt.Fprintf(&imports, "import cases%d %q\n", 2*i+k, path)
			tables.WriteString(j.generateTableFunc(i, 2*i+k) + ",\n")
		}
	}
	return fmt.Appendf(nil, "package main\nimport %q\n%sfunc main() { harness.Serve(\n%s) }\n", harnessImportPath, &imports, &tables)
}

// generateTableFunc returns a function literal that passes the functions of the package imported as
// answerN to the Table of casesM, where N is answerIndex and M is casesIndex.
func (j *gradingJob) generateTableFunc(answerIndex, casesIndex int) string {
	var prepare, wrap, funcs string
	if j.hasStepLimit {
		wrap = "harness.LimitSteps"
	}
	if j.Exercise.CountsStatements {
		prepare = fmt.Sprintf("answer%d.%s()", answerIndex, registerFunc)
	}
	for _, name := range j.answerInfo.FuncNames {
		funcs += fmt.Sprintf("answer%d.%s, ", answerIndex, name)
	}
	return fmt.Sprintf("func() []harness.Case { %s; return %s(cases%d.Table(%s)) }", prepare, wrap, casesIndex, funcs)
}
