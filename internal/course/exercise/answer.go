package exercise

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ComputeFingerprint returns a truncated SHA-256 hash of source, ignoring line endings and surrounding
// whitespace.
func ComputeFingerprint(source []byte) string {
	sum := sha256.Sum256(bytes.TrimSpace(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))))
	return hex.EncodeToString(sum[:6])
}

// IsStarted reports whether source differs from the stub. For a written question,
// it reports whether source is a non-empty answer.
func (e Exercise) IsStarted(source []byte) bool {
	if e.IsWritten() {
		return e.stripPlaceholder(string(source)) != ""
	}
	stub, err := e.ReadStub()
	return err != nil || ComputeFingerprint(source) != ComputeFingerprint(stub)
}

// WriteAnswer atomically replaces the student's file with source.
func (e Exercise) WriteAnswer(source []byte) error {
	return e.withLock(func() error { return e.writeAnswer(source) })
}

func (e Exercise) writeAnswer(source []byte) error {
	return e.replaceFile(e.Course.Path(e.File()), source)
}

// WriteBackup writes source to the first unused FILE.N.bak beside the student's file, which Go does
// not compile, and returns that path. An identical backup is reused. The caller must be inside
// [Exercise.withLock].
func (e Exercise) WriteBackup(source []byte) (string, error) {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d.bak", e.File(), n)
		old, err := os.ReadFile(e.Course.Path(name))
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return name, e.replaceFile(e.Course.Path(name), source)
		case err != nil || bytes.Equal(old, source):
			return name, err
		}
	}
}

// Reset restores the stub, for a written question also in the notebooks. If the answer was modified,
// Reset returns the path of its backup.
func (e Exercise) Reset() (backupPath string, err error) {
	err = e.withLock(func() error {
		backupPath, err = e.resetLocked()
		return err
	})
	return backupPath, err
}

func (e Exercise) resetLocked() (backupPath string, err error) {
	stub, err := e.ReadStub()
	if err != nil {
		return "", err
	}
	answer, err := e.ReadAnswer()
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return "", err
	case e.IsStarted(answer):
		if backupPath, err = e.WriteBackup(answer); err != nil {
			return "", err
		}
	}
	if e.IsWritten() {
		if err := e.resetNotebooks(); err != nil {
			return backupPath, err
		}
	}
	return backupPath, e.writeAnswer(stub)
}

// WriteCacheEntry stores content under the key name in the exercise's cache directory. The caller must
// be inside [Exercise.withLock].
func (e Exercise) WriteCacheEntry(name string, content []byte) error {
	if old := e.ReadCacheEntry(name); old != nil && bytes.Equal(old, content) {
		return nil
	}
	return e.replaceFile(e.Course.CachePath("exercises", e.ID, name), content)
}

// ReadCacheEntry returns the entry with the key name, or nil if the entry is missing. The cache may be
// deleted at any time.
func (e Exercise) ReadCacheEntry(name string) []byte {
	content, _ := os.ReadFile(e.Course.CachePath("exercises", e.ID, name))
	return content
}
