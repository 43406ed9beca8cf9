package rules

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"example.com/broadphase/internal/course/exercise"
)

// A Checker applies the rules that need types. It is safe for concurrent use.
type Checker struct {
	mu                      sync.Mutex // guards the package cache of importer
	importer                types.Importer
	deterministicImportPath string
}

// NewChecker returns a Checker that reads compiled packages through importer. deterministicPath is the
// import path of package deterministic.
func NewChecker(importer types.Importer, deterministicPath string) *Checker {
	return &Checker{importer: importer, deterministicImportPath: deterministicPath}
}

// AnswerInfo stores the properties of a valid answer that determine how it is built and run.
type AnswerInfo struct {
	PackageName     string
	FuncNames       []string // the stub's exported functions, in order: the arguments of cases.Table
	HasTrivialInit  bool     // package initialization is fast and cannot fail
	RewrittenSource []byte   // the source with deterministic map order and preemption points, or nil if unchanged

	IsConcurrent bool // multiple goroutines may run the answer's code
}

// Check type-checks source and validates it against e's stub and rules. source must already have
// compiled.
func (c *Checker) Check(e exercise.Exercise, source []byte) (AnswerInfo, error) {
	stubSource, err := e.ReadStub()
	if err != nil {
		return AnswerInfo{}, err
	}
	stub, err := c.typeCheck(e, stubSource)
	if err != nil {
		return AnswerInfo{}, fmt.Errorf("the stub is broken: %w", err)
	}
	answer, err := c.typeCheck(e, source)
	if err != nil {
		return AnswerInfo{}, Violation(err.Error())
	}
	info := AnswerInfo{PackageName: stub.pkg.Name(), FuncNames: stub.listExportedFuncs(), HasTrivialInit: answer.hasTrivialInit()}
	if err := answer.checkSignatures(stub, info.FuncNames); err != nil {
		return AnswerInfo{}, err
	}
	var yields []textEdit
	if info.IsConcurrent = answer.isConcurrent(e); info.IsConcurrent {
		yields = answer.buildYieldEdits()
	}
	info.RewrittenSource = answer.rewriteSource(source, c.deterministicImportPath, yields)
	return info, cmp.Or(answer.checkBarredNames(e), answer.checkStatementComplexity(e), answer.checkIsolation(), answer.checkGlobalSize())
}

// A typedFile is one type-checked file.
type typedFile struct {
	fileSet *token.FileSet
	file    *ast.File
	pkg     *types.Package
	info    *types.Info
}

func (c *Checker) typeCheck(e exercise.Exercise, source []byte) (u typedFile, err error) {
	u.fileSet = token.NewFileSet()
	if u.file, err = parser.ParseFile(u.fileSet, e.ID+".go", source, parser.SkipObjectResolution); err != nil {
		return u, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	u.info = &types.Info{Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	config := types.Config{Importer: c.importer}
	u.pkg, err = config.Check(e.ID, u.fileSet, []*ast.File{u.file}, u.info)
	return u, err
}

func (u typedFile) listExportedFuncs() []string {
	var names []string
	for _, decl := range u.file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.IsExported() {
			names = append(names, f.Name.Name)
		}
	}
	return names
}

// checkSignatures checks that u has the package name of stub, and the same signature for each of
// funcs.
func (u typedFile) checkSignatures(stub typedFile, funcs []string) error {
	top := u.fileSet.Position(u.file.Package)
	if u.pkg.Name() != stub.pkg.Name() {
		return newViolation(top, "the file must say `package %s`, not `package %s`", stub.pkg.Name(), u.pkg.Name())
	}
	for _, name := range funcs {
		expected := stub.pkg.Scope().Lookup(name).Type()
		header := name + strings.TrimPrefix(types.TypeString(expected, (*types.Package).Name), "func")
		actual, ok := u.pkg.Scope().Lookup(name).(*types.Func)
		if !ok {
			return newViolation(top, "the tests call `func %s`, and the file has no such function", header)
		}
		if !types.Identical(actual.Type(), expected) {
			return newViolation(u.fileSet.Position(actual.Pos()), "the tests need this function as `func %s`", header)
		}
	}
	return nil
}

// checkBarredNames returns a violation for the first use of a name in e.Barred, or of a goroutine if e
// counts statements.
func (u typedFile) checkBarredNames(e exercise.Exercise) error {
	for node := range ast.Preorder(u.file) {
		if e.CountsStatements && u.isGoroutineStart(node) {
			return newViolation(u.fileSet.Position(node.Pos()), "this exercise counts statements, so it must not start goroutines, with go or with sync.WaitGroup.Go")
		}
		if node, ok := node.(*ast.Ident); ok {
			if name := findBarredName(e.Barred, u.info.Uses[node], u.pkg); name != "" {
				return newViolation(u.fileSet.Position(node.Pos()), "this exercise may not use %s: that is the part for you to write", name)
			}
		}
	}
	return nil
}

// findBarredName returns the entry of list that matches obj, or "". A barred method also matches an
// interface method of the same name, since the dynamic receiver is unknown.
func findBarredName(list []string, obj types.Object, answerPackage *types.Package) string {
	if obj == nil || obj.Pkg() == nil {
		return ""
	}
	name, viaInterface := obj.Pkg().Name()+"."+obj.Name(), false
	if f, ok := obj.(*types.Func); ok && f.Signature().Recv() != nil {
		receiver := f.Origin().Signature().Recv().Type()
		name = strings.TrimPrefix(types.TypeString(receiver, (*types.Package).Name), "*") + "." + obj.Name()
		viaInterface = types.IsInterface(receiver)
	} else if obj.Parent() != obj.Pkg().Scope() {
		return "" // a field or a local
	}
	for _, entry := range list {
		isMethod := strings.Count(entry, ".") == 2
		if entry == name && obj.Pkg() != answerPackage || viaInterface && isMethod && strings.HasSuffix(entry, "."+obj.Name()) {
			return entry
		}
	}
	return ""
}
