package check

import (
	"fmt"
	"path/filepath"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/rules"
)

// ComputeCacheKey returns a key that changes with e's cases, stub, rules or any of their dependencies.
// It relies on the content-addressed file names of Go's build cache.
func (g *Grader) ComputeCacheKey(e exercise.Exercise) string {
	stub, _ := e.ReadStub() // grading reports a missing stub
	key := fmt.Sprint(exercise.ComputeFingerprint(stub), e.Barred, e.CountsStatements)
	for _, path := range append(rules.ListAllowedImports(e), e.GetImportPath("cases"), g.privatePackages[e.ID], sandboxImportPath, deterministicImportPath) {
		key += " " + filepath.Base(g.toolchain.GetArchivePath(path))
	}
	return key
}
