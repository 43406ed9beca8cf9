package similarity

import (
	"errors"
	"os"
	"path/filepath"

	"example.com/broadphase/internal/course/exercise"
)

// ExportAnswer writes source to directory/ID/students/studentName/ID.go, which is the
// layout that JPlag, Dolos and MOSS read. studentName must be safe as a file name.
func ExportAnswer(directory string, e exercise.Exercise, studentName string, source []byte) error {
	return writeFile(filepath.Join(directory, e.ID, "students", studentName, e.ID+".go"), source)
}

// ExportStubs writes each stub to directory/ID/base/ID.go, as base code for JPlag, Dolos and MOSS.
func ExportStubs(directory string, exercises exercise.Set) error {
	for _, e := range exercises {
		stub, err := e.ReadStub()
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(directory, e.ID, "base", e.ID+".go"), stub); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, content []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
}
