package course

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// WriteFile atomically writes content to path with mode 0644, and creates the parent directories.
func WriteFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(content)); err != nil {
		return err
	}
	return os.Chmod(path, 0o644)
}
