// Package eval evaluates notebook cells as Go, like a REPL.
//
// Each cell is compiled to a new program that consists of the declarations of earlier
// cells, the cell's declarations, and a function with the cell's statements. go/types
// checks the program, and package vm links it so that all programs share their variables.
// Cells can import the packages in package registry, and students' answers.
package eval

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"sync"

	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// A Session is the evaluator state of one notebook. Cells print to [os.Stdout].
type Session struct {
	mu                sync.Mutex // not locked while a cell runs
	machine           vm.Machine
	answerLoader      answerLoader
	symbols           symbolTable
	scope             *types.Scope // the package scope of the last program
	linkedFingerprint string       // the fingerprint of the last linked program
	nameCounter       int          // makes generated names unique
	cellSources       sync.Map     // cell file name → source text

	tracedAnswerSources sync.Map // file name with a version suffix → source text
}

// A symbolTable stores the imports, variables and declarations of all cells so far.
type symbolTable struct {
	imports           map[string]string // package name → path; the key of a dot import is "." + path
	variables         map[string]*variable
	declarationByName map[string]*declaration // keyed like [declaration.names]
	declarations      []*declaration
	instances         map[string]genericInstance
	supersededShapes  map[string]bool // the shape keys of redeclared types
}

func (n symbolTable) clone() symbolTable {
	return symbolTable{
		maps.Clone(n.imports), maps.Clone(n.variables), maps.Clone(n.declarationByName),
		slices.Clone(n.declarations), maps.Clone(n.instances), maps.Clone(n.supersededShapes),
	}
}

// A variable is a notebook variable, which a cell declares outside all blocks and
// functions. A redeclaration with the same type shares the previous variable's storage.
type variable struct {
	name           string
	mangledName    string // the unique name in generated programs
	typ            types.Type
	storage        *vm.Variable
	declarationKey string // all names that its statement declares; identifies a rerun of that statement
}

// New returns a session whose cells import answers from the course directory root, which
// may be nil.
func New(root fs.FS) *Session {
	s := &Session{
		answerLoader: answerLoader{root: root, packageByPath: map[string]*answerPackage{}},
		symbols: symbolTable{
			imports: map[string]string{}, variables: map[string]*variable{}, declarationByName: map[string]*declaration{},
			instances: map[string]genericInstance{}, supersededShapes: map[string]bool{},
		},
		scope: types.NewPackage("main", "main").Scope(),
	}
	s.machine.Instrumenter = sessionInstrumenter{s}
	return s
}

// Close releases the session's entries in the process-wide table of method stubs. No value
// that a cell created may be used afterwards.
func (s *Session) Close() { s.machine.Close() }

// Declare makes the compiled function available to cells as name. Its parameters and
// results must have predeclared types, or be slices of them.
func (s *Session) Declare(name string, function any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	pointer := reflect.New(reflect.TypeOf(function))
	pointer.Elem().Set(reflect.ValueOf(function))
	typ, err := types.Eval(registry.FileSet, nil, token.NoPos, pointer.Elem().Type().String())
	if err != nil {
		panic(fmt.Sprintf("eval.Session.Declare: %s has the unsupported type %T: %v", name, function, err))
	}
	v := s.newVariable(name)
	v.typ, v.storage = typ.Type, vm.NewVariable(pointer.Interface())
	s.symbols.variables[name] = v
}

func (s *Session) newVariable(name string) *variable {
	s.nameCounter++
	return &variable{name: name, mangledName: fmt.Sprint(name, syntheticMarker, s.nameCounter)}
}

// Run evaluates code as one cell, and returns the values of its final expression. If that
// is a call whose last result is a non-nil error, Run returns the error. The results of
// Println and similar functions are omitted. A cell that does not compile leaves the
// session unchanged. If ctx is cancelled, Run stops the cell and its goroutines, and
// returns the cause.
func (s *Session) Run(ctx context.Context, code string) ([]any, error) {
	b, err := s.compileCell(code)
	if err != nil {
		return nil, err
	}
	if err = b.initialiseAnswers(ctx); err == nil {
		err = s.formatError(s.machine.Call(ctx, b.runFunc), b.cell.fileName)
	}
	s.mu.Lock()
	b.rollBackUnreachedVariables()
	s.mu.Unlock()
	if errors.Is(err, vm.ErrExitSuccess) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return b.getResultValues(ctx)
}

// Call runs f, which may call functions and methods that cells have declared. It returns a
// panic as an error. Cancelling ctx stops only f and its goroutines.
func (s *Session) Call(ctx context.Context, f func()) error {
	return s.formatError(s.machine.Call(ctx, f), "")
}

// BuildScope returns a package whose scope contains all names that are visible to the next cell.
func (s *Session) BuildScope() *types.Package {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answerLoader.reloadChangedPackages()
	pkg := types.NewPackage("main", "main")
	for name, v := range s.symbols.variables {
		pkg.Scope().Insert(types.NewVar(token.NoPos, pkg, name, v.typ))
	}
	for name, path := range s.symbols.imports {
		if imported, err := s.answerLoader.newImporter().Import(path); err != nil {
			continue
		} else if name[0] != '.' {
			pkg.Scope().Insert(types.NewPkgName(token.NoPos, pkg, name, imported))
		} else {
			for _, obj := range listExportedObjects(imported) {
				pkg.Scope().Insert(obj)
			}
		}
	}
	for name := range s.symbols.declarationByName {
		if obj := s.scope.Lookup(name); obj != nil {
			pkg.Scope().Insert(obj)
		}
	}
	return pkg
}

func listExportedObjects(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

// NewImporter returns an importer for the packages that cells can import. Its types are
// identical to those in [Session.BuildScope].
func (s *Session) NewImporter() types.Importer {
	return registry.ImporterFunc(func(path string) (*registry.Source, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.answerLoader.reloadChangedPackages()
		return s.answerLoader.newImporter()(path)
	})
}

// ListPackages returns the import paths of the compiled packages that cells can import.
func (s *Session) ListPackages() []string { return registry.ListImportPaths() }

// CheckAnswers reads the imported answers' files, and returns a version number
// that increases whenever one has changed. It runs no code.
func (s *Session) CheckAnswers() (version int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answerLoader.reloadChangedPackages()
	return s.answerLoader.versionNumber
}

// LinkAnswers makes the functions of earlier cells call the answers that
// [Session.CheckAnswers] last read, as running a cell does.
func (s *Session) LinkAnswers(ctx context.Context) error {
	s.mu.Lock()
	changed := s.answerLoader.hasChanges
	s.mu.Unlock()
	if !changed {
		return nil
	}
	_, err := s.Run(ctx, "")
	return err
}
