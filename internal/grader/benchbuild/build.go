package benchbuild

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/rules"
	"example.com/broadphase/internal/grader/toolchain"
)

const (
	harnessImportPath = course.ModulePath + "/internal/harness"
	sandboxImportPath = harnessImportPath + "/sandbox"
	projectImportPath = course.ModulePath + "/reference/project"
)

// mainTemplate is the format string of the benchmark's main package. Its arguments are the import path
// of the adapter package and the arguments of adapter.Phase.
const mainTemplate = `package main

import (
	answer "answer"
	"` + harnessImportPath + `"
	"` + harnessImportPath + `/benchworker"
	"` + course.ModulePath + `/reference/broad"
	adapter %q
)

func main() {
	harness.Serve(func() []harness.Case { return benchworker.NewTable(func() broad.Phase { return adapter.Phase(answer.%s) }) })
}
`

// buildProgram compiles and links the benchmark program for source in the directory scratch, and
// returns its path.
func buildProgram(ctx context.Context, e exercise.Exercise, source []byte, scratch string) (string, error) {
	adapter := projectImportPath
	if hasRacerPackage(e) {
		adapter = e.GetImportPath("racer")
	}
	tools, err := toolchain.Load(ctx, e.Course, append(rules.ListAllowedImports(e), sandboxImportPath, harnessImportPath+"/benchworker", adapter))
	if err != nil {
		return "", err
	}
	answer := toolchain.Package{ImportPath: "answer", Dir: filepath.Join(scratch, "answer"), DisplayDir: e.Dir(), Files: map[string][]byte{e.ID + ".go": source}}
	info, err := compileAnswer(ctx, tools, e, answer)
	if err != nil {
		return "", classifyError(err)
	}
	funcs := "New"
	if hasRacerPackage(e) {
		funcs = strings.Join(info.FuncNames, ", answer.")
	}
	main := toolchain.Package{ImportPath: "main", Dir: filepath.Join(scratch, "main"), DisplayDir: "main"}
	main.Files = map[string][]byte{"main.go": fmt.Appendf(nil, mainTemplate, adapter, funcs)}
	if err := tools.Compile(ctx, main, answer); err != nil { // the signatures match the stub, so the error is in the adapter
		return "", fmt.Errorf("%s.Phase does not take the functions of the stub: %w", adapter, err)
	}
	program, err := tools.Link(ctx, main)
	return program, classifyError(err)
}

// compileAnswer checks answer against the rules, and compiles it with an import of the sandbox, whose
// init then runs before the answer's.
func compileAnswer(ctx context.Context, tools *toolchain.Toolchain, e exercise.Exercise, answer toolchain.Package) (info rules.AnswerInfo, err error) {
	source := answer.Files[e.ID+".go"]
	if err := rules.CheckSource(e, source); err != nil {
		return info, err
	}
	if err := tools.Compile(ctx, answer); err != nil { // compile before type checking, because the compiler has resource limits and go/types has none
		return info, err
	}
	if info, err = rules.NewChecker(tools.NewImporter(), harnessImportPath+"/deterministic").Check(e, source); err != nil {
		return info, err
	}
	answer.Files["_glue.go"] = fmt.Appendf(nil, "package %s\nimport _ %q\n", info.PackageName, sandboxImportPath)
	return info, tools.Compile(ctx, answer)
}

// classifyError converts a build error or a rule violation to an [AnswerError], and returns any other
// err unchanged.
func classifyError(err error) error {
	if buildError, ok := errors.AsType[toolchain.BuildError](err); ok {
		return AnswerError("it does not compile:\n" + buildError)
	}
	if violation, ok := errors.AsType[rules.Violation](err); ok {
		return AnswerError("it breaks a rule: " + violation)
	}
	return err
}
