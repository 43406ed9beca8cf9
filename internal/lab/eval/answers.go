package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/goversion"
	"example.com/broadphase/internal/course/suggest"
	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// modulePath is the course's module path. It duplicates course.ModulePath, because package
// course is not intended for WebAssembly.
const modulePath = "example.com/broadphase"

// An answerLoader loads and reloads the packages that are interpreted from their saved
// source files: students' answers, and the support packages of the exercises.
type answerLoader struct {
	root          fs.FS
	packageByPath map[string]*answerPackage // the loaded packages, by import path
	hasChanges    bool                      // a file has changed since the last program was linked
	versionNumber int                       // incremented when reloadChangedPackages finds a changed file
}

type answerPackage struct {
	vm.Package
	fileContents map[string]string // the source text, by file path
	err          error
	importPaths  []string
	// initFunc is non-nil from the first link of the package until it has been called.
	initFunc       func()
	hasInitStarted bool
	// instrumentedSource is nil until a trace enters a program that has the package.
	instrumentedSource *registry.Source
}

var errImportCycle = errors.New("import cycle not allowed")

func (a *answerLoader) newImporter() registry.ImporterFunc {
	return func(path string) (*registry.Source, error) {
		if registry.IsImportable(path) {
			return registry.LoadSource(path)
		}
		if a.packageByPath[path] == nil {
			fileContents := a.readFiles(path)
			if len(fileContents) == 0 {
				return nil, a.newMissingPackageError(path)
			}
			a.loadPackage(path, fileContents)
		}
		return &a.packageByPath[path].Source, a.packageByPath[path].err
	}
}

func (a *answerLoader) readFiles(importPath string) map[string]string {
	dir, ok := strings.CutPrefix(importPath, modulePath+"/")
	if top, _, _ := strings.Cut(dir, "/"); !ok || a.root == nil || top != "exercises" && top != "solutions" {
		return nil
	}
	fileContents := map[string]string{}
	entries, _ := fs.ReadDir(a.root, dir)
	for _, e := range entries {
		if name := e.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && !strings.ContainsAny(name[:1], "._") {
			if text, err := fs.ReadFile(a.root, path.Join(dir, name)); err == nil {
				fileContents[path.Join(dir, name)] = string(text)
			}
		}
	}
	return fileContents
}

func (a *answerLoader) loadPackage(path string, fileContents map[string]string) {
	pkg := &answerPackage{fileContents: fileContents, err: errImportCycle}
	pkg.Info, pkg.Variables = registry.NewInfo(), map[string]*vm.Variable{}
	a.packageByPath[path], a.hasChanges = pkg, true
	var compileErrors diagnostics
	for _, name := range slices.Sorted(maps.Keys(fileContents)) {
		file, err := parser.ParseFile(registry.FileSet, name, fileContents[name], parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			compileErrors = append(compileErrors, diagnostic{list[0].Pos, list[0].Msg})
		}
		pkg.Files = append(pkg.Files, file)
	}
	if compileErrors == nil {
		config := types.Config{
			GoVersion: goversion.Language, // the language version that the grader uses
			Importer: registry.ImporterFunc(func(imported string) (*registry.Source, error) {
				pkg.importPaths = append(pkg.importPaths, imported)
				return a.newImporter()(imported)
			}),
			Error: func(err error) {
				e, _ := errors.AsType[types.Error](err)
				compileErrors = append(compileErrors, diagnostic{registry.FileSet.Position(e.Pos), e.Msg})
			},
		}
		pkg.Types, _ = config.Check(path, registry.FileSet, pkg.Files, pkg.Info)
		fixInitOrder(pkg.Source)
	}
	if pkg.err = nil; compileErrors != nil {
		pkg.err = fmt.Errorf("the answer does not compile as last saved:\n%w", compileErrors)
	}
}

// reloadChangedPackages reloads the packages whose files have changed, and their transitive
// importers.
func (a *answerLoader) reloadChangedPackages() {
	var outdated []string
	for path, p := range a.packageByPath {
		if !maps.Equal(p.fileContents, a.readFiles(path)) {
			outdated = append(outdated, path)
		}
	}
	if len(outdated) > 0 {
		a.versionNumber++
	}
	for i := 0; i < len(outdated); i++ {
		delete(a.packageByPath, outdated[i])
		for path, p := range a.packageByPath {
			if slices.Contains(p.importPaths, outdated[i]) && !slices.Contains(outdated, path) {
				outdated = append(outdated, path)
			}
		}
	}
	for _, path := range outdated {
		if _, err := a.newImporter()(path); a.packageByPath[path] == nil {
			a.packageByPath[path], a.hasChanges = &answerPackage{err: err}, true
		}
	}
}

// listValidPackages returns the loaded packages that have no error.
func (a *answerLoader) listValidPackages() (list []*vm.Package) {
	for _, p := range a.packageByPath {
		if p.err == nil {
			list = append(list, &p.Package)
		}
	}
	return list
}

// markPackagesLinked records that a program has linked the current answers. It invalidates the
// functions of an answer that now has an error, so that earlier programs cannot call an
// outdated version.
func (a *answerLoader) markPackagesLinked(m *vm.Machine, startFuncs map[*vm.Package]func()) {
	for path, p := range a.packageByPath {
		if a.hasChanges && startFuncs != nil && p.err == nil {
			m.InvalidateRemovedFunctions(path) // before InvalidatePackage, which increments the machine's version
		}
	}
	for path, p := range a.packageByPath {
		if a.hasChanges && p.err != nil {
			m.InvalidatePackage(path, p.err)
		}
		if !p.hasInitStarted && (startFuncs != nil || p.err != nil) {
			p.initFunc = startFuncs[&p.Package]
		}
	}
	a.hasChanges = false
}

// initialiseAnswers runs the package initialisers of newly loaded answers in dependency
// order. An answer whose initialiser fails is invalid until it is saved again, and its
// error is returned if the cell imports it.
func (b *cellCompiler) initialiseAnswers(ctx context.Context) (failure error) {
	s := b.session
	for {
		s.mu.Lock()
		path, p := s.answerLoader.popUninitialisedPackage()
		s.mu.Unlock()
		if p == nil {
			return failure
		}
		err := s.Call(ctx, p.initFunc)
		s.mu.Lock()
		if p.initFunc = nil; err != nil {
			s.answerLoader.markPackageFailed(path, err)
			s.answerLoader.markPackagesLinked(&s.machine, nil)
			s.answerLoader.hasChanges = true
		}
		if ctx.Err() != nil {
			p.fileContents = nil // the failure was a cancellation, so force a reload in the next cell
		}
		for _, imported := range b.program.Types.Imports() {
			if q := s.answerLoader.packageByPath[imported.Path()]; q != nil && q.err != nil {
				failure = q.err
			}
		}
		s.mu.Unlock()
	}
}

// popUninitialisedPackage returns an uninitialised answer whose imports are all initialised,
// and marks it as started. It returns nil if there is none.
func (a *answerLoader) popUninitialisedPackage() (string, *answerPackage) {
	isPending := func(path string) bool {
		p := a.packageByPath[path]
		return p != nil && p.initFunc != nil && !p.hasInitStarted
	}
	for path, p := range a.packageByPath {
		if isPending(path) && !slices.ContainsFunc(p.importPaths, isPending) {
			p.hasInitStarted = true
			return path, p
		}
	}
	return "", nil
}

// markPackageFailed sets err on the answer at path and on its transitive importers.
func (a *answerLoader) markPackageFailed(path string, err error) {
	a.packageByPath[path].err, a.hasChanges = err, true
	for other, p := range a.packageByPath {
		if p.err == nil && slices.Contains(p.importPaths, path) {
			a.markPackageFailed(other, err)
		}
	}
}

// newMissingPackageError returns the error for an unknown importPath, with a similar path
// if one exists.
func (a *answerLoader) newMissingPackageError(importPath string) error {
	known := registry.ListImportPaths()
	if a.root != nil {
		dirs, _ := fs.Glob(a.root, "exercises/*/*")
		for _, dir := range dirs {
			known = append(known, modulePath+"/"+dir)
		}
	}
	suggestion := suggest.FindClosest(importPath, known)
	for _, p := range known {
		if path.Base(p) == path.Base(importPath) && p != importPath {
			suggestion = cmp.Or(suggestion, p)
		}
	}
	if suggestion != "" {
		return fmt.Errorf("there is no package %q here. Did you mean %q?", importPath, suggestion) //nolint:staticcheck // a sentence for students
	}
	return fmt.Errorf("%q is not compiled in. Cells can import the standard library, gonum/plot, and %s/figures, /scenefile, "+
		"/reference/NAME and /exercises/CHAPTER/ID. For anything else, write a package in reference/ and restart the kernel", importPath, modulePath)
}
