package submissions

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

// A sourceOutline stores the imports and top-level declarations of Go source code.
type sourceOutline struct {
	imports      []string // import specs as written, such as m "math"
	declarations []declaration
}

type declaration struct{ name, text string }

// declarationStartPattern finds the declarations of a cell, which may have statements between them.
var declarationStartPattern = regexp.MustCompile(`(?m)^(func|type|var|const|import)\b`)

func parseOutline(source string) (o sourceOutline) {
	const packageClause, maxDeclarations = "package p\n", 200
	end := 0
	for _, match := range declarationStartPattern.FindAllStringIndex(source, maxDeclarations) {
		if match[0] < end {
			continue
		}
		text := packageClause + source[match[0]:]
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution|parser.AllErrors) // only the first declaration must parse
		if len(file.Decls) == 0 {
			continue
		}
		getText := func(n ast.Node) string {
			return text[min(int(n.Pos())-1, len(text)):min(max(int(n.End()), int(n.Pos()))-1, len(text))]
		}
		d := declaration{text: getText(file.Decls[0])}
		end = match[0] + len(d.text)
		switch decl := file.Decls[0].(type) {
		case *ast.FuncDecl:
			d.name = decl.Name.Name
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					o.imports = append(o.imports, getText(spec))
				case *ast.TypeSpec:
					d.name = spec.Name.Name
				case *ast.ValueSpec:
					d.name = spec.Names[0].Name
				}
			}
		}
		if d.name != "" {
			o.declarations = append(o.declarations, d)
		}
	}
	return o
}

// An exerciseStub is an exercise's file as it is released.
type exerciseStub struct {
	sourceOutline
	fingerprint       string
	signaturePatterns []*regexp.Regexp // match the signatures of the stub's exported functions
}

func readStub(e exercise.Exercise) exerciseStub {
	text, _ := e.ReadStub() // exercise.Load has verified that the stub file exists
	s := exerciseStub{sourceOutline: parseOutline(string(text)), fingerprint: exercise.ComputeFingerprint(text)}
	for _, d := range s.declarations {
		if strings.HasPrefix(d.text, "func ") && token.IsExported(d.name) {
			s.signaturePatterns = append(s.signaturePatterns, regexp.MustCompile(`(?m)^func +(\([^)]*\) *)?`+d.name+`[(\[]`))
		}
	}
	return s
}

// replaceDeclarations returns the stub with replacements substituted for its
// declarations of the same names. It keeps only the imports that the result uses.
func (s exerciseStub) replaceDeclarations(e exercise.Exercise, replacements []declaration, imports []string) []byte {
	var body, file bytes.Buffer
	unchanged := slices.DeleteFunc(slices.Clone(s.declarations), func(d declaration) bool {
		return slices.ContainsFunc(replacements, func(r declaration) bool { return r.name == d.name })
	})
	for _, d := range append(unchanged, replacements...) {
		fmt.Fprintf(&body, "\n%s\n", d.text)
	}
	isUsed := map[string]bool{}
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", "package p\n"+body.String(), 0) // the compiler reports syntax errors
	for _, name := range parsed.Unresolved {                                              //nolint:staticcheck // Unresolved is exact for a single file
		isUsed[name.Name] = true
	}
	fmt.Fprintf(&file, "package %s\n\n", getPackageName(e))
	for _, spec := range slices.Concat(s.imports, imports) {
		alias, quoted, _ := strings.Cut(spec, `"`)
		if name := cmp.Or(strings.TrimSpace(alias), path.Base(strings.TrimSuffix(strings.Trim(quoted, `"`), "/v2"))); isUsed[name] {
			fmt.Fprintf(&file, "import %s\n", spec)
			isUsed[name] = false
		}
	}
	return append(file.Bytes(), body.Bytes()...)
}
