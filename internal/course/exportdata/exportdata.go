// Package exportdata imports the types of compiled packages from their archives.
//
// The standard go/importer reads only the format of the Go release that it
// belongs to. The running program may have been built with another release than
// the toolchain that the course selects, so this package uses x/tools, which
// reads the format of every tested release.
package exportdata

import (
	"fmt"
	"go/token"
	"go/types"
	"os"

	"golang.org/x/tools/go/gcexportdata"
)

// An Importer is a [types.Importer] that caches its packages. It is not safe for concurrent use.
type Importer struct {
	fileSet     *token.FileSet
	findArchive func(importPath string) string
	packages    map[string]*types.Package
}

// NewImporter returns an Importer that records positions in fileSet.
// findArchive returns the file that `go list -export` reports for an import path.
func NewImporter(fileSet *token.FileSet, findArchive func(importPath string) string) *Importer {
	return &Importer{fileSet, findArchive, map[string]*types.Package{"unsafe": types.Unsafe}}
}

// Import returns the package at importPath.
func (i *Importer) Import(importPath string) (*types.Package, error) {
	if cached := i.packages[importPath]; cached != nil && cached.Complete() {
		return cached, nil
	}
	archive, err := os.Open(i.findArchive(importPath))
	if err != nil {
		return nil, fmt.Errorf("package %q has no compiled archive: %w", importPath, err)
	}
	defer archive.Close()
	reader, err := gcexportdata.NewReader(archive) //nolint:staticcheck // Go 1.26 and 1.27 write export data only inside archives
	if err != nil {
		return nil, fmt.Errorf("reading the archive of package %q: %w", importPath, err)
	}
	return gcexportdata.Read(reader, i.fileSet, i.packages, importPath)
}
