// Package bindgen generates bindings: Go files that link packages into a program and add
// them to package registry, so that cells can import them.
package bindgen

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exportdata"
	"example.com/broadphase/internal/lab/eval/registry"
)

// Options selects the packages to generate bindings for.
type Options struct {
	Directories []string // relative to the course root; each includes its subdirectories
	Libraries   []string // patterns for go list; nil means the standard library and gonum/plot
	Env         []string // the environment variables of the go command, such as GOOS=js
	BuildFlags  []string // the flags of the final build, so that both share the build cache
}

var defaultLibraries = []string{
	"std",
	"gonum.org/v1/plot",
	"gonum.org/v1/plot/palette",
	"gonum.org/v1/plot/plotter",
	"gonum.org/v1/plot/plotutil",
	"gonum.org/v1/plot/vg",
	"gonum.org/v1/plot/vg/draw",
}

// excludedPathPattern matches the packages that cells cannot import: internal and vendored
// packages, packages that need compiler or runtime support, and pprof, because the
// evaluator uses the profiler label as goroutine-local storage.
var excludedPathPattern = regexp.MustCompile(`(^|/)(internal|vendor|pprof)(/|$)|^(embed|plugin|unique|unsafe|weak|time/tzdata|runtime/(cgo|coverage|race)|testing/(cryptotest|synctest))$`)

// Write generates the bindings package in dir, relative to the course root. A program
// imports it for its side effect. The bindings of libraries go in a subpackage, so that an
// edit to the course does not recompile them.
func Write(ctx context.Context, c course.Course, dir string, o Options) error {
	graph, err := loadImportGraph(ctx, c, o)
	if err != nil {
		return err
	}
	summaries, err := collectDeclarations(graph)
	if err != nil {
		return err
	}
	library, bindings := newGeneratedFile("library"), newGeneratedFile("bindings")
	bindings.blankImports = fmt.Sprintf("\t_ %q\n", course.ModulePath+"/"+dir+"/library")
	for _, p := range summaries {
		if err := graph.addReferenceFiles(p); err != nil {
			return err
		}
		if isCoursePackage(p.path) {
			bindings.addPackage(p)
			if p.isRoot {
				// No member refers to a package that exports only generic code. If it were not
				// linked, its variables would have no storage.
				bindings.blankImports += fmt.Sprintf("\t_ %q\n", p.path)
			}
		} else {
			library.addPackage(p)
		}
	}
	if err := os.MkdirAll(c.Path(dir+"/library"), 0o755); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(c.Path(dir+"/library/library.go"), library.formatSource(), 0o644),
		os.WriteFile(c.Path(dir+"/bindings.go"), bindings.formatSource(), 0o644),
	)
}

// isImportable reports whether the generated files, which are in the course's module, may
// import path.
func isImportable(path string) bool {
	return !excludedPathPattern.MatchString(strings.TrimPrefix(path, course.ModulePath+"/internal/"))
}

func isCoursePackage(path string) bool { return strings.HasPrefix(path, course.ModulePath+"/") }

// An importGraph stores the root packages to bind and their transitive imports.
type importGraph struct {
	roots    []string
	packages map[string]listedPackage
	fileSet  *token.FileSet
	importer types.Importer
	sources  map[string]*registry.Source
}

type listedPackage struct {
	exportFile, directory string
	goFiles               []string
}

// loadImportGraph runs `go list -export` on the packages that o selects, which compiles
// them.
func loadImportGraph(ctx context.Context, c course.Course, o Options) (*importGraph, error) {
	const rowTemplate = "{{if and .GoFiles (ne .Name \"main\")}}{{.ImportPath}}\t{{.DepOnly}}\t{{.Export}}\t{{.Dir}}\t{{join .GoFiles \"\\t\"}}{{end}}"
	if o.Libraries == nil {
		o.Libraries = defaultLibraries
	}
	args := slices.Concat([]string{"list", c.SelectTrimpathFlag(), "-deps", "-export", "-f", rowTemplate}, o.BuildFlags, o.Libraries)
	for _, dir := range o.Directories {
		if _, err := os.Stat(c.Path(dir)); err == nil {
			args = append(args, "./"+dir+"/...")
		}
	}
	rows, err := c.RunGoWithEnv(ctx, o.Env, args...)
	if err != nil {
		return nil, err
	}
	graph := &importGraph{packages: map[string]listedPackage{}, fileSet: token.NewFileSet(), sources: map[string]*registry.Source{}}
	for line := range strings.Lines(rows) {
		if f := strings.Split(strings.TrimSpace(line), "\t"); len(f) > 4 {
			graph.packages[f[0]] = listedPackage{exportFile: f[2], directory: f[3], goFiles: f[4:]}
			if f[1] == "false" && isImportable(f[0]) {
				graph.roots = append(graph.roots, f[0])
			}
		}
	}
	slices.Sort(graph.roots)
	graph.importer = exportdata.NewImporter(graph.fileSet, func(path string) string { return graph.packages[path].exportFile })
	return graph, nil
}

// loadSource parses and type-checks the package at path, and caches the result.
func (graph *importGraph) loadSource(path string) (*registry.Source, error) {
	if s, ok := graph.sources[path]; ok {
		return s, nil
	}
	s := &registry.Source{Info: &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	for _, name := range graph.packages[path].goFiles {
		file, err := parser.ParseFile(graph.fileSet, filepath.Join(graph.packages[path].directory, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		s.Files = append(s.Files, file)
	}
	var err error
	s.Types, err = (&types.Config{Importer: graph.importer}).Check(path, graph.fileSet, s.Files, s.Info)
	graph.sources[path] = s
	return s, err
}
