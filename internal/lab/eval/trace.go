package eval

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/grader/instrument"
	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

func init() { steptrace.Record = recordCall }

// wasmDepthLimit is the default [steptrace.Options.DepthLimit] in WebAssembly. Building a
// trace recurses once per frame, and the engine's call stack is small.
const wasmDepthLimit = 1000

// recordCall implements [steptrace.Record] for calls from cells.
func recordCall(call func(), options steptrace.Options) *steptrace.Trace {
	instrumenter, isInCell := vm.GetInstrumenter().(sessionInstrumenter)
	if isInCell {
		options.ReadSource = instrumenter.session.readSource
	}
	if runtime.GOARCH == "wasm" {
		options.DepthLimit = cmp.Or(options.DepthLimit, wasmDepthLimit)
	}
	recorder := steptrace.NewRecorder(options)
	vm.Trace(recorder, call)
	trace := recorder.BuildTrace()
	renameFiles(trace)
	return trace
}

// readSource returns the source text of fileName, which names a cell, one version of an answer's file, or
// a reference file.
func (s *Session) readSource(fileName string) string {
	for _, sources := range []*sync.Map{&s.cellSources, &s.tracedAnswerSources} {
		if text, ok := sources.Load(fileName); ok {
			return text.(string)
		}
	}
	return registry.GetFiles(modulePath + "/" + path.Dir(fileName))[fileName]
}

// renameFiles removes the synthetic suffixes from the file names of trace, which differ
// each time that a cell runs. It numbers the cells after the first in order of appearance.
func renameFiles(trace *steptrace.Trace) {
	cellCount := 0
	for i, file := range trace.Files {
		trace.Files[i].Name = demangleNames(file.Name)
		if !strings.HasPrefix(file.Name, entryPointName) {
			continue
		}
		if cellCount++; cellCount > 1 {
			trace.Files[i].Name = fmt.Sprint("cell ", cellCount)
		}
	}
}

// instrumentFiles returns instrumented copies of the files of one package, which record
// their file names with fileNameSuffix appended.
func instrumentFiles(files []*ast.File, fileNameSuffix string) (copies []*ast.File) {
	globals := instrument.ListGlobals(files...)
	config := instrument.Config{
		FileSet: registry.FileSet,
		Locate: func(pos token.Pos) (string, int) {
			position := registry.FileSet.Position(pos) // a line directive sets a cell's position
			if !strings.HasPrefix(position.Filename, entryPointName) {
				position = registry.FileSet.PositionFor(pos, false)
			}
			return position.Filename + fileNameSuffix, position.Line
		},
		IsGlobal:   func(name string) bool { return slices.Contains(globals, name) },
		FormatName: demangleNames,
	}
	for _, file := range files {
		copies = append(copies, config.RewriteFile(file))
	}
	for _, file := range copies {
		undeferExitHooks(file)
	}
	return copies
}

// undeferExitHooks replaces each defer statement that the instrumenter added to file with a plain call,
// which package vm defers natively. An interpreted defer statement in every frame would make unwinding a
// deep recursion take cubic time.
func undeferExitHooks(file *ast.File) {
	for node := range ast.Preorder(file) {
		block, ok := node.(*ast.BlockStmt)
		if !ok {
			continue
		}
		for i, statement := range block.List {
			if d, ok := statement.(*ast.DeferStmt); ok && d.Defer == block.Lbrace { // only a generated statement has its block's position
				block.List[i] = &ast.ExprStmt{X: d.Call}
			}
		}
	}
}

// checkInstrumentedFiles type-checks files as the package pkg.
func checkInstrumentedFiles(pkg *types.Package, files []*ast.File, importer registry.ImporterFunc) (*registry.Source, error) {
	src := &registry.Source{Types: pkg, Files: files, Info: registry.NewInfo()}
	var failure error
	config := types.Config{Importer: importer, Error: func(err error) {
		if e, _ := errors.AsType[types.Error](err); failure == nil && !ignoredErrorPattern.MatchString(e.Msg) {
			failure = errors.New(demangleNames(err.Error()))
		}
	}}
	_ = types.NewChecker(&config, registry.FileSet, pkg, src.Info).Files(files)
	if failure != nil {
		return nil, failure
	}
	return src, nil
}
