package completion

import (
	"cmp"
	"go/ast"
	"go/build"
	"go/format"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
)

// A docIndex stores the documentation of one package. Its keys have the forms "Overlap" and
// "AABB.Centre", and "" for the package comment.
type docIndex map[string]docEntry

// A docEntry is the documentation of one object. If declaration is empty, the type
// checker's string for the object is used.
type docEntry struct{ declaration, doc string }

func (e docEntry) String() string { return strings.TrimSpace(e.declaration + "\n\n" + e.doc) }

// loadDocIndex lazily parses the package at path, and caches its index. Unreadable files
// are skipped.
func (h *Completer) loadDocIndex(path string) docIndex {
	if m, ok := h.packageDocs[path]; ok {
		return m
	}
	m, fset := docIndex{}, token.NewFileSet()
	if dir := h.findDirectory(path); dir != "" {
		pkg, _ := build.ImportDir(dir, 0)
		for _, name := range pkg.GoFiles {
			if file, _ := parser.ParseFile(fset, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution); file != nil {
				m.addFile(fset, file)
			}
		}
	}
	if !strings.Contains(path, "/exercises/") { // an answer can change while the kernel runs
		h.packageDocs[path] = m
	}
	return m
}

func (m docIndex) addFile(fset *token.FileSet, file *ast.File) {
	formatNode := func(n ast.Node) string {
		var b strings.Builder
		_ = format.Node(&b, fset, n) // an invalid declaration is formatted as ""
		return b.String()
	}
	if file.Doc != nil {
		m[""] = docEntry{doc: file.Doc.Text()}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			head := &ast.FuncDecl{Recv: decl.Recv, Name: decl.Name, Type: decl.Type}
			m[strings.TrimPrefix(getReceiverName(decl)+"."+decl.Name.Name, ".")] = docEntry{formatNode(head), decl.Doc.Text()}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						m[name.Name] = docEntry{doc: cmp.Or(spec.Doc, spec.Comment, decl.Doc).Text()}
					}
				case *ast.TypeSpec:
					bare := &ast.TypeSpec{Name: spec.Name, TypeParams: spec.TypeParams, Assign: spec.Assign, Type: spec.Type}
					m[spec.Name.Name] = docEntry{"type " + formatNode(bare), cmp.Or(spec.Doc, decl.Doc).Text()}
					m.addMembers(spec)
				}
			}
		}
	}
}

// addMembers indexes the struct fields or interface methods of spec.
func (m docIndex) addMembers(spec *ast.TypeSpec) {
	ast.Inspect(spec.Type, func(n ast.Node) bool {
		field, ok := n.(*ast.Field)
		if ok {
			for _, name := range field.Names {
				m[spec.Name.Name+"."+name.Name] = docEntry{doc: cmp.Or(field.Doc, field.Comment).Text()}
			}
		}
		return !ok
	})
}
