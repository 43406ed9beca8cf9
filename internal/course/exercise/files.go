package exercise

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/course"
)

// withLock runs update while no other process or goroutine updates the exercise's
// answer or cache. It then removes the temporary files, including a killed process's.
func (e Exercise) withLock(update func() error) error {
	unlock, err := course.AcquireFileLock(context.Background(), e.Course.CachePath("exercises", e.ID, "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	defer os.RemoveAll(e.getStagingDirectory())
	return update()
}

func (e Exercise) getStagingDirectory() string {
	return e.Course.CachePath("exercises", e.ID, "staging")
}

// replaceFile atomically replaces or creates the file at path, and preserves the file mode.
// The temporary file is in the cache, so a killed process leaves no file beside path.
// The caller must be inside [Exercise.withLock].
func (e Exercise) replaceFile(path string, content []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode()
	}
	staged := filepath.Join(e.getStagingDirectory(), "content")
	if err := course.WriteFile(staged, content); err != nil {
		return err
	}
	if err := errors.Join(os.Chmod(staged, mode), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	if atomic.ReplaceFile(staged, path) == nil {
		return nil
	}
	// A rename fails if the cache is on another file system, such as a container's volume.
	return errors.Join(atomic.WriteFile(path, bytes.NewReader(content)), os.Chmod(path, mode))
}
