package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/goversion"
)

// goTestAnalyzers are the vet analyzers that `go test` runs before it builds a test.
var goTestAnalyzers = []string{"-atomic", "-bool", "-buildtags", "-directive", "-errorsas", "-ifaceassert", "-nilfunc", "-printf", "-slog", "-stringintconv"}

// Vet returns the diagnostics of goTestAnalyzers for p, or "". p must compile.
func (t *Toolchain) Vet(ctx context.Context, p Package) (string, error) {
	imports := map[string]string{}
	for path := range t.archives {
		imports[path] = path
	}
	config, err := json.Marshal(struct { // the required fields of x/tools' unitchecker.Config
		Compiler, ImportPath, GoVersion, VetxOutput string
		GoFiles                                     []string
		ImportMap, PackageFile                      map[string]string
	}{runtime.Compiler, p.ImportPath, goversion.Language, "facts", slices.Sorted(maps.Keys(p.Files)), imports, t.archives})
	if err != nil {
		return "", err
	}
	if err := errors.Join(p.writeFiles(), os.WriteFile(filepath.Join(p.Dir, "vet.cfg"), config, 0o644)); err != nil {
		return "", err
	}
	_, err = t.runTool(ctx, p.Dir, "vet", append(slices.Clone(goTestAnalyzers), "vet.cfg")...)
	if diagnostics, ok := errors.AsType[BuildError](err); ok {
		if !strings.Contains(string(diagnostics), ".go:") {
			return "", nil // an internal error of vet must not stop the grading
		}
		return string(diagnostics), nil
	}
	return "", err
}
