package verify

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// makeZeroValueAnswer returns stub with each exported function changed to return zero values
// immediately. Such an answer must fail even the cases that expect an empty result.
func makeZeroValueAnswer(stub []byte) []byte {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", stub, parser.SkipObjectResolution)
	if err != nil {
		return stub // grading the stub reports the syntax error
	}
	offset := func(p token.Pos) int { return files.Position(p).Offset }
	source := slices.Clone(stub)
	for _, decl := range slices.Backward(file.Decls) {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Recv != nil || !f.Name.IsExported() || f.Body == nil {
			continue
		}
		var zeros []string
		if f.Type.Results != nil {
			for _, field := range f.Type.Results.List {
				zero := "*new(" + string(stub[offset(field.Type.Pos()):offset(field.Type.End())]) + ")"
				zeros = append(zeros, slices.Repeat([]string{zero}, max(1, len(field.Names)))...)
			}
		}
		source = slices.Insert(source, offset(f.Body.Lbrace)+1, []byte("return "+strings.Join(zeros, ", ")+";")...)
	}
	return source
}
