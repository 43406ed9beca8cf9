// Package jupytertest provides integration tests with a Jupyter installation and the built kernel.
package jupytertest

import (
	"errors"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/jupyter"
)

// IsCI reports whether the tests run in continuous integration, where none may be skipped.
func IsCI() bool { return os.Getenv("CI") == "true" }

// FindCourse returns the course that contains the working directory. It skips the test under -short.
func FindCourse(t testing.TB) course.Course {
	t.Helper()
	if testing.Short() {
		t.Skip("-short skips the kernel and Jupyter")
	}
	c, err := course.Find(".")
	require.NoError(t, err)
	return c
}

// SetUp performs the set-up of the `lab` command, with [jupyter.AuthorTools].
func SetUp(t testing.TB) (course.Course, jupyter.Installation) {
	t.Helper()
	c := FindCourse(t)
	installation, err := jupyter.SetUp(t.Context(), c, jupyter.AuthorTools, jupyter.DiscardProgress)
	RequireAvailable(t, err, jupyter.ErrUnavailable)
	return c, installation
}

// RequireAvailable fails the test if err is not nil. Outside CI, RequireAvailable skips the test instead if err
// matches unavailable.
func RequireAvailable(t testing.TB, err, unavailable error) {
	t.Helper()
	if errors.Is(err, unavailable) && !IsCI() {
		t.Skip(err)
	}
	require.NoError(t, err)
}
