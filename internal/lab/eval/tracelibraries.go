package eval

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// A sessionInstrumenter implements [vm.Instrumenter] with the source files that the
// reference packages were compiled from.
type sessionInstrumenter struct{ session *Session }

func (sessionInstrumenter) InstrumentPackage(path string) []vm.Library {
	src, err := loadInstrumentedReference(path)
	if err != nil {
		return nil
	}
	libraries := libraryList{{Source: src, IsInstrumented: true}}
	libraries.addPackages(src.Types.Imports())
	return libraries
}

// CheckPackage returns an error if a file of the package at path differs on disk from the compiled one. A
// missing file is not an error, because the site's worker has no course directory.
func (n sessionInstrumenter) CheckPackage(path string) error {
	root, files := n.session.answerLoader.root, registry.GetFiles(path)
	if root == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if text, err := fs.ReadFile(root, name); err == nil && !bytes.Equal(text, []byte(files[name])) {
			return fmt.Errorf("%s has changed since the kernel started, so the call ran its previous version. "+
				"To step through the new version, choose Kernel > Restart Kernel", name)
		}
	}
	return nil
}

// A sourceCache memoizes a function from import path to source. The function may use the
// cache for the package's imports.
type sourceCache struct{ loaders sync.Map }

func (c *sourceCache) load(path string, compute func() (*registry.Source, error)) (*registry.Source, error) {
	loader, _ := c.loaders.LoadOrStore(path, sync.OnceValues(compute))
	return loader.(func() (*registry.Source, error))()
}

var instrumentedReferenceCache, librarySourceCache sourceCache

// loadInstrumentedReference returns the instrumented source of the reference package at
// path. It fails for a package that has assembly functions, or imports a package that is
// not registered.
func loadInstrumentedReference(path string) (*registry.Source, error) {
	return instrumentedReferenceCache.load(path, func() (*registry.Source, error) {
		texts := registry.GetFiles(path)
		var files []*ast.File
		for _, name := range slices.Sorted(maps.Keys(texts)) {
			file, err := parser.ParseFile(registry.FileSet, name, texts[name], parser.SkipObjectResolution)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		}
		return checkInstrumentedFiles(types.NewPackage(path, ""), instrumentFiles(files, ""), loadLibrarySource)
	})
}

// loadLibrarySource returns the source with which instrumented code imports the compiled
// package at path. Calls of compiled functions are redirected at run time, so that is
// usually the registry's source. Generic functions are instantiated at link time, so a
// reference package that exports one is replaced by its instrumented source. The
// declarations of its importers are then type-checked again.
func loadLibrarySource(path string) (*registry.Source, error) {
	return librarySourceCache.load(path, func() (*registry.Source, error) {
		original, err := registry.LoadSource(path)
		if err != nil || !strings.HasPrefix(path, modulePath+"/") {
			return original, err
		}
		if original.Files != nil && registry.GetFiles(path) != nil {
			if src, err := loadInstrumentedReference(path); err == nil {
				return src, nil
			}
		}
		if slices.ContainsFunc(original.Types.Imports(), func(p *types.Package) bool { return findReplacement(p.Path()) != nil }) {
			return registry.CheckDeclarations(path, loadLibrarySource)
		}
		return original, nil
	})
}

// findReplacement returns the result of [loadLibrarySource] for path if that result differs from the
// registry's source, and otherwise nil.
func findReplacement(path string) *registry.Source {
	original, _ := registry.LoadSource(path)
	if src, _ := loadLibrarySource(path); src != original {
		return src
	}
	return nil
}

// A libraryList lists the replaced packages that an instrumented program uses.
type libraryList []vm.Library

// addPackages adds the replacements of packages and of their transitive imports.
func (list *libraryList) addPackages(packages []*types.Package) {
	for _, pkg := range packages {
		src := findReplacement(pkg.Path())
		if src == nil || slices.ContainsFunc(*list, func(l vm.Library) bool { return l.Source == src }) {
			continue
		}
		*list = append(*list, vm.Library{Source: src, IsInstrumented: src.Files != nil && registry.GetFiles(pkg.Path()) != nil})
		list.addPackages(src.Types.Imports())
	}
}
