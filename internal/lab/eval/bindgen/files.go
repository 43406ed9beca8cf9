package bindgen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/broadphase/internal/course"
)

// addReferenceFiles adds the source files of p, and the names of the variables that they
// declare, if p is a reference package. Tracing interprets these files.
func (graph *importGraph) addReferenceFiles(p *exportedDeclarations) error {
	directory := strings.TrimPrefix(p.path, course.ModulePath+"/")
	if !strings.HasPrefix(directory, "reference/") {
		return nil
	}
	p.files = map[string]string{}
	for _, name := range graph.packages[p.path].goFiles {
		text, err := os.ReadFile(filepath.Join(graph.packages[p.path].directory, name))
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(graph.fileSet, name, text, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		p.files[path.Join(directory, name)] = string(text)
		p.variableNames = append(p.variableNames, listVariableNames(file)...)
	}
	return nil
}

func listVariableNames(file *ast.File) (names []string) {
	for _, d := range file.Decls {
		group, ok := d.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			for _, id := range spec.(*ast.ValueSpec).Names {
				if id.Name != "_" {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}
