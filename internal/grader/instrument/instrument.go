// Package instrument rewrites Go code so that it reports its steps to package steptrace.
// It needs no type information, and never modifies its input. The function
//
//	func double(n int) int {
//		return 2 * n
//	}
//
// becomes, with shorter names:
//
//	func double(n int) (result int) {
//		call := steptrace.Enter("double", "double.go", 1, 3, "n", &n)
//		address := &result
//		defer call.Exit("_", address)
//		call.Step(2, "n", &n)
//		{
//			*address = 2 * n
//			call.Return(2, "n", &n)
//			return *address
//		}
//	}
package instrument

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/printer"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Instrumented code refers to the package at ImportPath as ImportName.
const (
	ImportPath = "example.com/broadphase/figures/steptrace"
	ImportName = generatedPrefix + "hooks"
)

// generatedPrefix starts every identifier that the instrumenter adds.
const generatedPrefix = "_steptrace_"

// Config describes the code to instrument. Only FileSet is required.
type Config struct {
	FileSet *token.FileSet
	// Locate returns the file name and line to record for a position. The default is the
	// position in FileSet, ignoring line directives.
	Locate func(token.Pos) (file string, line int)
	// IsGlobal reports whether name is a package-level variable. A function's scope includes
	// the package-level variables that it mentions.
	IsGlobal func(name string) bool
	// FormatName returns the name to record for a variable or a function. A variable whose
	// formatted name is empty is not recorded.
	FormatName func(name string) string
	// IsGenerated reports whether a statement was added by another tool, and so is not a step.
	IsGenerated func(ast.Stmt) bool
}

// RewriteDecl returns an instrumented deep copy of decl, which keeps decl's positions, and
// reports whether the copy uses [ImportName].
func (c Config) RewriteDecl(decl ast.Decl) (rewritten ast.Decl, usesImport bool) {
	rewritten = cloneNode(reflect.ValueOf(decl)).Interface().(ast.Decl)
	r := rewriter{Config: c, function: &function{name: "init"}}
	if f, isFunction := rewritten.(*ast.FuncDecl); !isFunction {
		r.rewriteLiterals(rewritten)
	} else if f.Body != nil {
		r.rewriteFunction(r.formatFunctionName(f), f.Recv, f.Type, f.Body)
	}
	return rewritten, r.usesImport
}

// RewriteFile returns an instrumented deep copy of file, with the import that it needs.
// Comments other than compiler directives are dropped.
func (c Config) RewriteFile(file *ast.File) *ast.File {
	rewritten := &ast.File{
		Package: file.Package, Name: &ast.Ident{NamePos: file.Name.NamePos, Name: file.Name.Name},
		FileStart: file.FileStart, FileEnd: file.FileEnd, GoVersion: file.GoVersion,
	}
	needsImport := false
	for _, decl := range file.Decls {
		decl, usesImport := c.RewriteDecl(decl)
		rewritten.Decls = append(rewritten.Decls, decl)
		needsImport = needsImport || usesImport
	}
	if needsImport {
		at := nodeBuilder(file.Name.End())
		spec := &ast.ImportSpec{Name: at.newIdent(ImportName), Path: at.newLiteral(token.STRING, strconv.Quote(ImportPath))}
		rewritten.Decls = slices.Insert(rewritten.Decls, 0, ast.Decl(&ast.GenDecl{TokPos: token.Pos(at), Tok: token.IMPORT, Specs: []ast.Spec{spec}}))
	}
	for _, decl := range rewritten.Decls {
		if group, isGroup := decl.(*ast.GenDecl); isGroup && group.Tok == token.IMPORT {
			for _, spec := range group.Specs {
				rewritten.Imports = append(rewritten.Imports, spec.(*ast.ImportSpec))
			}
		}
	}
	return rewritten
}

// RewriteSource returns the instrumented text of a Go file, whose steps are recorded under
// fileName. It sets c.FileSet and c.IsGlobal from that file.
func (c Config) RewriteSource(fileName string, source []byte) ([]byte, error) {
	fileSet := token.NewFileSet()
	file, err := parser.ParseFile(fileSet, fileName, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && constraint.IsGoBuild(comment.Text) {
				fmt.Fprintf(&text, "%s\n\n", comment.Text)
			}
		}
	}
	globals := ListGlobals(file)
	c.FileSet = fileSet
	c.IsGlobal = func(name string) bool { return slices.Contains(globals, name) }
	err = printer.Fprint(&text, fileSet, c.RewriteFile(file))
	return text.Bytes(), err
}

// ListGlobals returns the names of the package-level variables that files declare.
func ListGlobals(files ...*ast.File) []string {
	var names []string
	for _, file := range files {
		for _, decl := range file.Decls {
			if group, isGroup := decl.(*ast.GenDecl); isGroup && group.Tok == token.VAR {
				for _, spec := range group.Specs {
					for _, name := range spec.(*ast.ValueSpec).Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

func (c Config) locatePosition(pos token.Pos) (file string, line int) {
	if c.Locate != nil {
		return c.Locate(pos)
	}
	position := c.FileSet.PositionFor(pos, false)
	return position.Filename, position.Line
}

func (c Config) formatName(name string) string {
	if c.FormatName != nil {
		return c.FormatName(name)
	}
	return name
}

// formatFunctionName returns "Name" if f is a function, and "Type.Name" if f is a method.
func (c Config) formatFunctionName(f *ast.FuncDecl) string {
	if f.Recv != nil {
		for node := range ast.Preorder(f.Recv.List[0].Type) {
			if typeName, isIdent := node.(*ast.Ident); isIdent {
				return c.formatName(typeName.Name) + "." + f.Name.Name
			}
		}
	}
	return c.formatName(f.Name.Name)
}

// cloneNode returns a deep copy of the syntax tree at node, without the parser's resolved objects and
// without comments other than compiler directives.
func cloneNode(node reflect.Value) reflect.Value {
	clone := reflect.New(node.Type()).Elem()
	switch node.Kind() {
	case reflect.Pointer:
		if !node.IsNil() && !isDropped(node) {
			clone.Set(cloneNode(node.Elem()).Addr())
		}
	case reflect.Interface:
		if !node.IsNil() {
			clone.Set(cloneNode(node.Elem()))
		}
	case reflect.Slice:
		for index := range node.Len() {
			clone.Set(reflect.Append(clone, cloneNode(node.Index(index))))
		}
	case reflect.Struct:
		for index := range node.NumField() {
			clone.Field(index).Set(cloneNode(node.Field(index)))
		}
	default:
		clone.Set(node)
	}
	return clone
}

func isDropped(pointer reflect.Value) bool {
	if group, isComment := pointer.Interface().(*ast.CommentGroup); isComment {
		return !slices.ContainsFunc(group.List, func(comment *ast.Comment) bool { return strings.HasPrefix(comment.Text, "//go:") })
	}
	_, isNode := pointer.Interface().(ast.Node)
	return !isNode
}
