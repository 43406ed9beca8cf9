// Package toolchain compiles and links answers by invoking Go's compiler and linker directly.
//
// The go command builds the course's packages once, and reports their archive paths. It never
// processes an answer, so an answer cannot use build tags, cgo, assembly or embedded files, and adds
// nothing to the build cache.
package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exportdata"
)

// A Toolchain stores the location of Go's tools and of the compiled dependencies of answers.
type Toolchain struct {
	env      map[string]string // the output of `go env`
	archives map[string]string // the paths of the archive files, by import path
}

// Load builds packages and their transitive imports, using the build cache.
func Load(ctx context.Context, c course.Course, packages []string) (*Toolchain, error) {
	t := &Toolchain{archives: map[string]string{}}
	var group errgroup.Group
	group.Go(func() error {
		env, err := runGoCommand(ctx, c, "env", "-json", "GOTOOLDIR", "GOEXPERIMENT", "GOAMD64", "GOARM64")
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(env), &t.env)
	})
	list := []string{"list", c.SelectTrimpathFlag(), "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}
	listing, err := runGoCommand(ctx, c, append(list, packages...)...)
	if err := cmp.Or(group.Wait(), err); err != nil {
		return nil, err
	}
	for line := range strings.Lines(listing) {
		if path, archive, _ := strings.Cut(strings.TrimSpace(line), "="); archive != "" {
			t.archives[path] = archive
		}
	}
	return t, nil
}

// GetArchivePath returns the archive file of the package with the import path.
func (t *Toolchain) GetArchivePath(path string) string { return t.archives[path] }

// NewImporter returns an importer of the loaded packages.
func (t *Toolchain) NewImporter() types.Importer {
	return exportdata.NewImporter(token.NewFileSet(), t.GetArchivePath)
}

func runGoCommand(ctx context.Context, c course.Course, args ...string) (string, error) {
	out, err := c.RunGo(ctx, args...)
	switch {
	case err == nil, ctx.Err() != nil, errors.Is(err, course.ErrNoGo):
		return out, err
	case compileErrorPattern.MatchString(err.Error()):
		return "", fmt.Errorf("the course's own code does not build; undo any edit to it:\n%w", err)
	}
	return "", fmt.Errorf("the go command could not build the course's own code:\n%w", err)
}

// compileErrorPattern matches the header of a package's compile errors. Other errors of the go command
// mostly concern the network, the disk or its configuration.
var compileErrorPattern = regexp.MustCompile(`(?m)^# `)

// writeImportConfig writes dir/importcfg, which maps import paths to archive files.
func (t *Toolchain) writeImportConfig(dir string, dependencies []Package) error {
	var config bytes.Buffer
	for path, archive := range t.archives {
		fmt.Fprintf(&config, "packagefile %s=%s\n", path, archive)
	}
	for _, p := range dependencies {
		fmt.Fprintf(&config, "packagefile %s=%s\n", p.ImportPath, p.getArchivePath())
	}
	return os.WriteFile(filepath.Join(dir, "importcfg"), config.Bytes(), 0o644)
}
