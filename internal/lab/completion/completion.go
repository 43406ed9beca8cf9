// Package completion provides code completion and hover documentation for notebook cells.
// It uses go/types, and executes no code.
//
// Cursor offsets are in Unicode code points, as in the Jupyter protocol.
package completion

import (
	"go/types"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Notebook provides the names and packages that are available to a cell.
type Notebook interface {
	types.Importer
	// ListObjects returns the objects that earlier cells have declared or imported.
	ListObjects() []types.Object
	// ListImportPaths returns the paths of the importable packages.
	ListImportPaths() []string
}

// A Completer handles completion and inspection requests for the cells of one notebook.
type Completer struct {
	notebook      Notebook
	findDirectory func(path string) string
	packageDocs   map[string]docIndex // the doc comment indices, keyed by import path
	cellDocs      docIndex
}

// New returns a Completer for notebook. findDirectory returns the source directory of an
// import path, or "" for an unknown path.
func New(notebook Notebook, findDirectory func(path string) string) *Completer {
	return &Completer{notebook: notebook, findDirectory: findDirectory, packageDocs: map[string]docIndex{}, cellDocs: docIndex{}}
}

// IndexDocComments records the doc comments in code, the source of an executed cell.
func (h *Completer) IndexDocComments(code string) {
	d := parseCell(code)
	h.cellDocs.addFile(d.fset, d.declarations.File)
}

// toByteOffset converts codePointCount to a byte offset, clamped to the bounds of text.
func toByteOffset(text string, codePointCount int) int {
	for offset := range text {
		if codePointCount--; codePointCount < 0 {
			return offset
		}
	}
	return len(text)
}

func countCodePoints(text string, offset int) int { return utf8.RuneCountInString(text[:offset]) }

// findIdentifierBounds returns the byte range of the identifier that contains or adjoins
// offset.
func findIdentifierBounds(code string, offset int) (from, to int) {
	isIdentifierRune := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return len(strings.TrimRightFunc(code[:offset], isIdentifierRune)), len(code) - len(strings.TrimLeftFunc(code[offset:], isIdentifierRune))
}
