// Package source finds Go and assembly declarations under reference/ and exercises/ by name, and highlights their syntax.
package source

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/slicex"
)

// Declaration is the source text of a named declaration.
type Declaration struct {
	name string // such as "brute.Phase.Pairs"
	File string // slash-separated, relative to the course's root
	Text string
}

// FindCourseRoot returns the nearest directory that contains reference/geom, searching upwards from
// BROADPHASE_ROOT or, if that is unset, from the working directory.
func FindCourseRoot() (string, error) {
	start, err := filepath.Abs(os.Getenv("BROADPHASE_ROOT"))
	for dir := start; err == nil; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "reference", "geom")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			err = fmt.Errorf("no reference/geom directory in or above %q: work inside the course, or set BROADPHASE_ROOT to its directory", start)
		}
	}
	return "", err
}

// FindDeclaration returns the declaration called name in the course at root. A longer package path
// distinguishes packages of the same name: "literal/grid.Hash". A package of an exercise needs its
// whole path: "exercises/01-boxes/overlap/cases.rows".
func FindDeclaration(root, name string) (Declaration, error) {
	pkg, _, _ := strings.Cut(name, ".")
	declarations, err := readDeclarations(root, pkg)
	if err != nil {
		return Declaration{}, err
	}
	matches := slices.DeleteFunc(declarations, func(d Declaration) bool { return d.name != path.Base(name) })
	if len(matches) > 0 { // the declaration with the fewest path components, and then the first by file name
		return slices.MinFunc(matches, func(a, b Declaration) int { return strings.Count(a.File, "/") - strings.Count(b.File, "/") }), nil
	}
	if isExercisePackage(pkg) {
		return Declaration{}, fmt.Errorf("%s declares no %q", pkg, path.Base(name))
	}
	if declarations, err = readDeclarations(root, ""); err != nil {
		return Declaration{}, err
	}
	return Declaration{}, fmt.Errorf("reference/ declares no %q; the nearest names are %s", name, strings.Join(findSimilarNames(name, declarations), ", "))
}

// ListPackageNames returns the names, such as "aabbtree.Tree.Insert", that the package in directory declares.
// directory is relative to the course's root.
func ListPackageNames(directory string) ([]string, error) {
	root, err := FindCourseRoot()
	if err != nil {
		return nil, err
	}
	declarations, err := readDeclarations(root, directory)
	return slicex.Map(declarations, func(d Declaration) string { return d.name }), err
}

func isExercisePackage(pkg string) bool { return strings.HasPrefix(pkg, "exercises/") }

// readDeclarations parses the packages whose path ends in pkg, or all packages if pkg is empty.
func readDeclarations(root, pkg string) (declarations []Declaration, err error) {
	course := os.DirFS(root)
	directory := "reference"
	if isExercisePackage(pkg) {
		directory = pkg
	}
	err = fs.WalkDir(course, directory, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if name := entry.Name(); entry.IsDir() && (name == "testdata" || name[0] == '.') {
			return fs.SkipDir
		}
		ext := path.Ext(file)
		if ext != ".go" && ext != ".s" || entry.Name()[0] == '.' || strings.HasSuffix(file, "_test.go") || pkg != "" && !strings.HasSuffix("/"+path.Dir(file), "/"+pkg) {
			return nil
		}
		data, err := fs.ReadFile(course, file)
		if err != nil {
			return err
		}
		source := strings.ReplaceAll(string(data), "\r\n", "\n")
		addDeclaration := func(name, text string) {
			declarations = append(declarations, Declaration{path.Base(path.Dir(file)) + "." + name, file, text})
		}
		if ext == ".go" {
			return parseGoFile(file, source, addDeclaration)
		}
		parseAssemblyFile(source, addDeclaration)
		return nil
	})
	return declarations, err
}

func parseGoFile(file, source string, addDeclaration func(name, text string)) error {
	fileSet := token.NewFileSet()
	tree, err := parser.ParseFile(fileSet, file, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, decl := range tree.Decls {
		names, doc := listDeclaredNames(decl)
		start := decl.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		end := fileSet.Position(decl.End()).Offset
		trailingComment, _, _ := strings.Cut(source[end:], "\n")
		for _, name := range names {
			addDeclaration(name, source[fileSet.Position(start).Offset:end]+trailingComment)
		}
	}
	return nil
}

func listDeclaredNames(decl ast.Decl) (names []string, doc *ast.CommentGroup) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil && len(d.Recv.List) > 0 {
			for n := range ast.Preorder(d.Recv.List[0].Type) {
				if receiver, ok := n.(*ast.Ident); ok {
					return []string{receiver.Name + "." + d.Name.Name}, d.Doc
				}
			}
		}
		return []string{d.Name.Name}, d.Doc
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, s.Name.Name)
			case *ast.ValueSpec:
				names = append(names, slicex.Map(s.Names, (*ast.Ident).String)...)
			}
		}
		return names, d.Doc
	}
	return nil, nil
}

// assemblyRoutinePattern matches a TEXT block up to its RET, with the preceding comments and macros.
var assemblyRoutinePattern = regexp.MustCompile(`(?ms)^(?:// |#define|TEXT)(?:.*?^TEXT)??\s+[^\s(]*?·(\w+)\(SB\).*?^\tRET$`)

func parseAssemblyFile(source string, addDeclaration func(name, text string)) {
	for _, match := range assemblyRoutinePattern.FindAllStringSubmatch(source, -1) {
		addDeclaration(match[1]+".s", match[0])
	}
}

// findSimilarNames returns the five names in declarations with the highest bigram similarity to name.
func findSimilarNames(name string, declarations []Declaration) []string {
	query := strings.ToLower(name)
	computeSimilarity := func(other string) float64 {
		sharedCount, lower := 0, strings.ToLower(other)
		for i := range len(query) - 1 {
			if strings.Contains(lower, query[i:i+2]) {
				sharedCount++
			}
		}
		return float64(sharedCount) / float64(len(query)+len(other))
	}
	names := slicex.Map(declarations, func(d Declaration) string { return d.name })
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(computeSimilarity(b), computeSimilarity(a)), cmp.Compare(a, b))
	})
	names = slices.Compact(names)
	return names[:min(5, len(names))]
}
