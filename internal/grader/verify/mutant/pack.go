package mutant

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"example.com/broadphase/internal/grader/check"
)

// PackBatches concatenates versions, which must compile and have the same imports, into batches of at
// most maxBytes. A larger version gets its own batch.
func PackBatches(versions []string, maxBytes int, imports types.Importer) (batches []check.MutantBatch, err error) {
	for i, source := range versions {
		f, err := typeCheck(source, imports)
		if err != nil {
			return nil, err
		}
		suffix := "_m" + strconv.Itoa(i)
		renamed := "\n" + f.addSuffix(suffix)
		if last := len(batches) - 1; last >= 0 && len(batches[last].Source)+len(renamed) <= maxBytes {
			batches[last].Source = append(batches[last].Source, renamed...)
			batches[last].Suffixes = append(batches[last].Suffixes, suffix)
		} else {
			batches = append(batches, check.MutantBatch{Source: []byte(source), Suffixes: []string{""}})
		}
	}
	return batches, nil
}

// addSuffix returns the source after the imports, with suffix appended to every package-level name.
func (f typedFile) addSuffix(suffix string) string {
	var text strings.Builder
	copied := f.getOffset(f.tree.Name.End())
	for _, decl := range f.tree.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			copied = f.getOffset(decl.End())
			continue
		}
		for node := range ast.Preorder(decl) {
			if id, ok := node.(*ast.Ident); ok && f.isPackageLevel(id) {
				text.WriteString(f.source[copied:f.getOffset(id.End())] + suffix)
				copied = f.getOffset(id.End())
			}
		}
	}
	return text.String() + f.source[copied:]
}

// isPackageLevel reports whether id denotes a package-level object, or an embedded field of a
// package-level type.
func (f typedFile) isPackageLevel(id *ast.Ident) bool {
	obj := f.info.ObjectOf(id)
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t := field.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok {
			obj = named.Obj()
		}
	}
	return obj != nil && obj == f.pkg.Scope().Lookup(id.Name)
}
