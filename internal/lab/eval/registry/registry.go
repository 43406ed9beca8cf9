// Package registry stores the compiled packages that cells can import. The files that package bindgen
// generates register them during program initialisation.
package registry

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sync"
)

// A Package is a compiled package.
type Package struct {
	Path string
	// Declarations is Go source that declares the package's API. Only generic functions, and
	// the unexported functions that they call, have bodies, which are interpreted.
	Declarations string
	Members      []Member
	// Files contains the source that a reference package was compiled from, by path relative to the course
	// root. Tracing interprets it. It is nil for other packages.
	Files map[string]string
	// IsHidden is set if the package is registered only because other packages refer to its
	// types.
	IsHidden bool
}

// A Member is a function, a pointer to a variable, or a nil pointer to a type.
type Member struct {
	Name  string
	Value any
}

// A Source is a type-checked package.
type Source struct {
	Types *types.Package
	Files []*ast.File
	Info  *types.Info
}

// FileSet records the source positions of all registered packages, cells and answers.
var FileSet = token.NewFileSet()

// ErrNotRegistered is returned for a package that is not compiled in.
var ErrNotRegistered = errors.New("not compiled in")

var (
	packages                       = map[string]Package{}
	mu                             sync.Mutex
	sourceCache                    = map[string]*Source{"unsafe": {Types: types.Unsafe}}
	packagesWithInterpretedMethods []*types.Package // the packages in sourceCache that have a method with a body
)

// Register adds the packages in list. Only init functions may call it.
func Register(list []Package) {
	for _, p := range list {
		packages[p.Path] = p
	}
}

// ListImportPaths returns the sorted paths of the packages that cells can import.
func ListImportPaths() []string {
	paths := []string{"unsafe"}
	for path, p := range packages {
		if !p.IsHidden {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// HasPackage reports whether the package at path is compiled in, even if it is hidden.
func HasPackage(path string) bool { return packages[path].Declarations != "" || path == "unsafe" }

// IsImportable reports whether the package at path is compiled in and not hidden.
func IsImportable(path string) bool { return HasPackage(path) && !packages[path].IsHidden }

// ListMembers returns the compiled members of the package at path.
func ListMembers(path string) []Member { return packages[path].Members }

// GetFiles returns the [Package.Files] of the package at path.
func GetFiles(path string) map[string]string { return packages[path].Files }

// LookupMember returns the [Member.Value] of the member called name in the package at
// path.
func LookupMember(path, name string) (reflect.Value, bool) {
	for _, m := range packages[path].Members {
		if m.Name == name {
			return reflect.ValueOf(m.Value), true
		}
	}
	return reflect.Value{}, false
}

// LoadSource returns the type-checked declarations of the package at path. The result is
// memoized.
func LoadSource(path string) (*Source, error) {
	mu.Lock()
	defer mu.Unlock()
	return loadSourceLocked(path)
}

func loadSourceLocked(path string) (*Source, error) {
	if s, ok := sourceCache[path]; ok {
		return s, nil
	}
	s, err := CheckDeclarations(path, loadSourceLocked)
	if err != nil {
		return nil, err
	}
	if s.Files != nil && slices.ContainsFunc(findFunctionsWithBodies(s.Files[0]), func(f *ast.FuncDecl) bool { return f.Recv != nil }) {
		packagesWithInterpretedMethods = append(packagesWithInterpretedMethods, s.Types)
	}
	sourceCache[path] = s
	return s, nil
}

// CheckDeclarations type-checks the declarations of the package at path against the
// packages of importer. The result has Files only if a function has a body.
func CheckDeclarations(path string, importer ImporterFunc) (*Source, error) {
	if !HasPackage(path) {
		return nil, ErrNotRegistered
	}
	file, err := parser.ParseFile(FileSet, path, packages[path].Declarations, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	s := &Source{Files: []*ast.File{file}}
	config := types.Config{
		Importer: importer,
		Error: func(e error) {
			if e, ok := errors.AsType[types.Error](e); ok && !e.Soft && err == nil { // a missing function body is a soft error
				err = fmt.Errorf("the generated declarations of package %q do not type-check: %w", path, e)
			}
		},
	}
	if len(findFunctionsWithBodies(file)) > 0 {
		s.Info = NewInfo()
	}
	s.Types, _ = config.Check(path, FileSet, s.Files, s.Info)
	if err != nil {
		return nil, err
	}
	if s.Info == nil {
		s.Files = nil
	}
	return s, nil
}

// ListPackagesWithInterpretedMethods returns the loaded packages that have methods with
// bodies. A cell can call those methods through a variable, without importing the package.
func ListPackagesWithInterpretedMethods() []*types.Package {
	mu.Lock()
	defer mu.Unlock()
	return slices.Clone(packagesWithInterpretedMethods)
}

func findFunctionsWithBodies(file *ast.File) (list []*ast.FuncDecl) {
	for _, d := range file.Decls {
		if f, ok := d.(*ast.FuncDecl); ok && f.Body != nil {
			list = append(list, f)
		}
	}
	return list
}

// An ImporterFunc adapts a function to [types.Importer].
type ImporterFunc func(path string) (*Source, error)

// Import implements [types.Importer] by calling f(path).
func (f ImporterFunc) Import(path string) (*types.Package, error) {
	s, err := f(path)
	if err != nil {
		return nil, err
	}
	return s.Types, nil
}

// NewInfo returns a [types.Info] with all the maps that go/ssa requires.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}
