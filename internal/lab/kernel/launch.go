package kernel

import (
	"context"
	"errors"
	"os"

	"example.com/broadphase/internal/course"
)

// The environment variables that the launcher passes to the kernel.
const (
	EnvRoot       = "BROADPHASE_ROOT"        // the course whose exercises and sources the cells use
	EnvBuildError = "BROADPHASE_BUILD_ERROR" // the compiler's output, if the rebuild failed
)

// maxBuildErrorBytes truncates the compiler's output to fit Windows' size limit for an environment variable.
const maxBuildErrorBytes = 8000

// Launch rebuilds the kernel of c if it is stale, and then runs the kernel with connectionFile. If the
// sources do not compile, it runs the last successful build, which returns the compiler's error for every
// cell.
func Launch(c course.Course, goDir, connectionFile string) error {
	if err := os.Setenv("PATH", goDir+string(os.PathListSeparator)+os.Getenv("PATH")); err != nil {
		return err
	}
	var buildError string
	if err := Build(context.Background(), c); err != nil {
		buildError = err.Error()
	}
	// A notebook in another copy of the course saves its answers in that copy.
	activeCourse, err := course.Find(".")
	if err != nil {
		activeCourse = c
	}
	if err := errors.Join(
		os.Setenv(EnvRoot, activeCourse.Root),
		os.Setenv(EnvBuildError, buildError[:min(len(buildError), maxBuildErrorBytes)]),
	); err != nil {
		return err
	}
	return execReplace(getBinaryPath(c, "gophernotes"), connectionFile)
}
