package eval

import (
	"fmt"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	gomodule "golang.org/x/mod/module"

	"example.com/broadphase/internal/course/suggest"
	"example.com/broadphase/internal/lab/eval/registry"
)

// formatImportHint returns the import line that the undefined identifier at pos
// needs, or "" if no package has that name and the member that follows it.
func (b *cellCompiler) formatImportHint(pos token.Pos) string {
	for _, d := range b.program.declarations {
		for _, r := range d.references {
			if r.ident.Pos() != pos || r.selector == "" {
				continue
			}
			var lines []string
			for _, importPath := range b.findPackages(r.name, r.selector) {
				lines = append(lines, fmt.Sprintf("import %q", importPath))
			}
			if lines != nil {
				return "\nAdd this line to the cell: " + strings.Join(lines, " or ")
			}
		}
	}
	return ""
}

// findPackages returns the import paths of the packages called name that export
// member or, if there are none, a member with a similar name.
func (b *cellCompiler) findPackages(name, member string) []string {
	var exact, similar []string
	for _, importPath := range registry.ListImportPaths() {
		if unversioned, _, _ := gomodule.SplitPathVersion(importPath); path.Base(unversioned) != name {
			continue
		}
		if source, err := registry.LoadSource(importPath); err != nil {
			continue
		} else if scope := source.Types.Scope(); token.IsExported(member) && scope.Lookup(member) != nil {
			exact = append(exact, importPath)
		} else if suggest.FindClosest(member, slices.DeleteFunc(slices.Clone(scope.Names()), isUnexported)) != "" {
			similar = append(similar, importPath)
		}
	}
	if exact = append(exact, b.session.answerLoader.findPackages(name, member)...); exact != nil {
		return exact
	}
	return similar
}

func isUnexported(name string) bool { return !token.IsExported(name) }

// findPackages returns the import paths of the answers called name whose source contains member.
// It does not load them, because a loaded answer is part of every later program.
func (a *answerLoader) findPackages(name, member string) (importPaths []string) {
	if a.root == nil || isUnexported(member) {
		return nil
	}
	directories, _ := fs.Glob(a.root, "exercises/*/*") // the pattern is valid
	for _, directory := range directories {
		if strings.ReplaceAll(path.Base(directory), "-", "") != name {
			continue
		}
		for _, source := range a.readFiles(modulePath + "/" + directory) {
			if strings.Contains(source, member) {
				importPaths = append(importPaths, modulePath+"/"+directory)
				break
			}
		}
	}
	return importPaths
}
