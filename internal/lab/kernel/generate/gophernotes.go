package main

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/broadphase/internal/course"
)

const gophernotesModule = "github.com/gopherdata/gophernotes"

// A sourcePatch describes the changes to one gophernotes file. The patches retain the sockets,
// messages and renderers, and remove all code that depends on the gophernotes interpreter.
type sourcePatch struct {
	fileName             string
	retainedDeclarations []string // the first name of each declaration to retain; empty retains all
	replacements         []regexpReplacement
}

// A regexpReplacement replaces each match of pattern with replacement.
type regexpReplacement struct{ pattern, replacement string }

var sourcePatches = []sourcePatch{
	{fileName: "messages.go"},
	{fileName: "image.go"},
	{fileName: "main.go", replacements: []regexpReplacement{{`ProtocolVersion string = "5.0"`, `ProtocolVersion string = "5.3"`}}},
	{fileName: "display.go", retainedDeclarations: []string{
		"MIMETypeHTML", "Renderer", "SimpleRenderer", "HTMLer", "JavaScripter", "JPEGer", "JSONer",
		"Latexer", "Markdowner", "PNGer", "PDFer", "SVGer", "autoRenderers", "makeDataErr",
	}},
	{fileName: "kernel.go", retainedDeclarations: []string{
		"ConnectionInfo", "Socket", "SocketGroup", "RunWithSocket", "prepareSockets", "startHeartbeat",
		"evalSpecialCommands", "evalSpecialCommand", "evalShellCommand",
	}, replacements: []regexpReplacement{
		{`log\.Fatalf`, `log.Printf`},
		{`(?s)(err = cmd\.Wait\(\).*?)(writersWG\.Wait\(\))`, "$2\n$1"}, // Wait closes the pipes, so a command's output is read first
		{`\(ir( \*interp\.Interp)?, outerr`, `(outerr`},
		{`(?s)case "%go111module":.*?(case "%help")|%go111module \{on\|off\}\n`, `$1`},
	}},
}

// loadGophernotesSources returns the patched gophernotes sources, keyed by file name.
func loadGophernotesSources(ctx context.Context, c course.Course) (map[string][]byte, error) {
	dir, err := c.RunGo(ctx, "list", "-find", "-f", "{{.Dir}}", gophernotesModule)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, patch := range sourcePatches {
		text, err := os.ReadFile(filepath.Join(dir, patch.fileName))
		if err != nil {
			return nil, err
		}
		if files[patch.fileName], err = patch.apply(text); err != nil {
			return nil, fmt.Errorf("gophernotes file %s: %w: restore its version in go.mod, or revise internal/lab/kernel/generate", patch.fileName, err)
		}
	}
	return files, nil
}

func (c sourcePatch) apply(text []byte) ([]byte, error) {
	for _, e := range c.replacements {
		pattern := regexp.MustCompile(e.pattern)
		if !pattern.Match(text) {
			return nil, fmt.Errorf("pattern %q has no match", e.pattern)
		}
		text = pattern.ReplaceAll(text, []byte(e.replacement))
	}
	if len(c.retainedDeclarations) == 0 {
		return text, nil
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, c.fileName, text, 0)
	if err != nil {
		return nil, err
	}
	for _, name := range c.retainedDeclarations {
		if !slices.ContainsFunc(file.Decls, func(d ast.Decl) bool { return getDeclarationName(d) == name }) {
			return nil, fmt.Errorf("declaration %s is missing", name)
		}
	}
	file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool {
		return getDeclarationName(d) != "" && !slices.Contains(c.retainedDeclarations, getDeclarationName(d))
	})
	for _, spec := range slices.Clone(file.Imports) {
		if imported := strings.Trim(spec.Path.Value, `"`); spec.Name != nil {
			astutil.DeleteNamedImport(fset, file, spec.Name.Name, imported) // only the interpreter's packages have named imports
		} else if !usesPackage(file, path.Base(imported)) {
			astutil.DeleteImport(fset, file, imported)
		}
	}
	var out bytes.Buffer
	err = format.Node(&out, fset, file)
	return out.Bytes(), err
}

// getDeclarationName returns the first name that d declares, or "" for an import declaration.
func getDeclarationName(d ast.Decl) string {
	if f, ok := d.(*ast.FuncDecl); ok {
		return f.Name.Name
	}
	switch spec := d.(*ast.GenDecl).Specs[0].(type) {
	case *ast.TypeSpec:
		return spec.Name.Name
	case *ast.ValueSpec:
		return spec.Names[0].Name
	}
	return ""
}

func usesPackage(file *ast.File, pkg string) bool {
	for n := range ast.Preorder(file) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && x.Name == pkg {
				return true
			}
		}
	}
	return false
}
