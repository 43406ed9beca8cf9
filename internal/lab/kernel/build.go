// Package kernel builds and starts the course's Jupyter kernel: gophernotes, with the course's
// packages compiled in.
//
// Jupyter runs the launcher, which rebuilds the kernel if its sources have changed. The generate
// command assembles the kernel's source in the cache, from gophernotes, the adapter directory and
// generated bindings. This package imports nothing that a student edits, so the launcher still
// works when the reference code does not compile.
package kernel

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"example.com/broadphase/internal/course"
)

// ImportableDirectories lists the directories whose packages cells can import.
var ImportableDirectories = []string{"reference", "figures", "scenefile"}

// SourceDir is the directory of the kernel's generated source, relative to the course root.
const SourceDir = ".cache/kernel/gophernotes"

// IsUpToDate reports whether the kernel of c was built from the current sources with the current
// toolchain.
func IsUpToDate(ctx context.Context, c course.Course) bool {
	sum, err := computeSourceHash(ctx, c)
	return err == nil && isBuiltFrom(c, sum)
}

// Build compiles the kernel of c and its launcher, unless they are up to date. On failure, the previous
// binaries are unchanged.
func Build(ctx context.Context, c course.Course) error {
	if IsUpToDate(ctx, c) {
		return nil
	}
	unlock, err := course.AcquireFileLock(ctx, c.CachePath("kernel", "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	sum, err := computeSourceHash(ctx, c)
	if err != nil || isBuiltFrom(c, sum) {
		return err
	}
	if err := os.RemoveAll(getStampPath(c)); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"run", c.SelectTrimpathFlag(), "./internal/lab/kernel/generate"},
		{"build", c.SelectTrimpathFlag(), "-ldflags=-s -w", "-o", c.CachePath("kernel", "bin") + string(filepath.Separator), "./" + SourceDir, "./internal/lab/kernel/launcher"},
	} {
		if _, err := c.RunGo(ctx, args...); err != nil {
			return fmt.Errorf("the kernel could not be built:\n%w", err)
		}
	}
	return os.WriteFile(getStampPath(c), sum, 0o644)
}

func getStampPath(c course.Course) string { return c.CachePath("kernel", "built-from") }

func getBinaryPath(c course.Course, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return c.CachePath("kernel", "bin", name)
}

func isBuiltFrom(c course.Course, sum []byte) bool {
	storedSum, err := os.ReadFile(getStampPath(c))
	_, kernelErr := os.Stat(getBinaryPath(c, "gophernotes"))
	_, launcherErr := os.Stat(getBinaryPath(c, "launcher"))
	return errors.Join(err, kernelErr, launcherErr) == nil && bytes.Equal(storedSum, sum)
}

// computeSourceHash returns the build's cache key: the toolchain version and the SHA-256 of every
// file that can be compiled into or embedded in the kernel.
func computeSourceHash(ctx context.Context, c course.Course) ([]byte, error) {
	toolchain, err := c.SelectToolchain(ctx)
	if err != nil {
		return nil, err
	}
	h := sha256.New()
	root := os.DirFS(c.Root)
	for _, top := range append([]string{"go.mod", "go.sum", "internal"}, ImportableDirectories...) {
		err := fs.WalkDir(root, top, func(path string, d fs.DirEntry, err error) error {
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil:
				return err
			case d.IsDir() && (d.Name() == "testdata" || d.Name()[0] == '.'):
				return fs.SkipDir
			case d.IsDir() || d.Name()[0] == '.' || strings.HasSuffix(path, "_test.go"):
				return nil
			}
			data, err := fs.ReadFile(root, path)
			fmt.Fprintln(h, path, len(data))
			h.Write(data)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, "%s %s/%s %x\n", toolchain.Selected, runtime.GOOS, runtime.GOARCH, h.Sum(nil)), nil
}
