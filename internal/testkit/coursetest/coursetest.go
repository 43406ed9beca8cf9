// Package coursetest provides course fixtures for tests.
package coursetest

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// FindCourse returns the checkout that contains the test. Tests must not modify it, or read its answer
// files.
func FindCourse(t testing.TB) course.Course {
	t.Helper()
	c, err := course.Find(".")
	require.NoError(t, err)
	return c
}

// CopyCourse returns a temporary copy of the course with every answer reset to its stub. The test may
// modify it.
func CopyCourse(t testing.TB) course.Course {
	t.Helper()
	c, err := exercise.CopyWithStubs(FindCourse(t), t.TempDir())
	require.NoError(t, err)
	return c
}

// LoadExercise returns the exercise of c whose ID equals id.
func LoadExercise(t testing.TB, c course.Course, id string) exercise.Exercise {
	t.Helper()
	set, err := exercise.Load(c)
	require.NoError(t, err)
	e, err := set.Find(id)
	require.NoError(t, err)
	return e
}

// ReadFile returns the content of the file at path, relative to c's root.
func ReadFile(t testing.TB, c course.Course, path string) string {
	t.Helper()
	text, err := os.ReadFile(c.Path(path))
	require.NoError(t, err)
	return string(text)
}
