// Package scaffold generates a new copy of the course, or the files of a new exercise.
package scaffold

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// InitCourse copies the course into dir, which must be new or empty, with every answer reset to its
// stub. source is a directory or a git URL. An empty source selects the module version that this
// program was installed from.
func InitCourse(ctx context.Context, dir, source string) error {
	if err := course.CheckEmptyDirectory(dir); err != nil {
		return err
	}
	tempDir, err := os.MkdirTemp("", "broadphase-init-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDir)
	directory, err := fetchSource(ctx, source, tempDir)
	if err != nil {
		return err
	}
	from, err := course.Find(directory)
	if err != nil {
		return fmt.Errorf("%s does not contain the course: it has no go.mod for %s", source, course.ModulePath)
	}
	_, err = exercise.CopyWithStubs(from, dir)
	return err
}

// fetchSource returns a local directory with the content of source, cloning it into tempDir if
// necessary.
func fetchSource(ctx context.Context, source, tempDir string) (string, error) {
	if source == "" {
		return downloadInstalledModule(ctx, tempDir)
	}
	if _, err := course.Find(source); err == nil && isDir(source) {
		return source, nil
	}
	if out, err := exec.CommandContext(ctx, "git", "clone", "--quiet", "--depth=1", "--", source, tempDir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s is not a course directory, and git could not clone it: %w\n%s", source, err, strings.TrimSpace(string(out)))
	}
	return tempDir, nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// downloadInstalledModule returns the directory of this program's module version in the module cache,
// downloading it if necessary. A program built from a checkout has no such version, so it uses the
// course that contains the working directory.
func downloadInstalledModule(ctx context.Context, tempDir string) (string, error) {
	const advice = "say where the course is with --from GIT-URL or --from DIR"
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Sum == "" {
		if current, err := course.Find("."); err == nil {
			return current.Root, nil
		}
		return "", errors.New("this program was built from a checkout, not installed by version: " + advice)
	}
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", info.Main.Path+"@"+info.Main.Version)
	cmd.Dir = tempDir // tempDir is outside any module
	out, err := cmd.Output()
	var module struct{ Dir, Error string }
	if err := errors.Join(err, json.Unmarshal(out, &module)); err != nil {
		return "", fmt.Errorf("version %s could not be downloaded (%s %w): %s", info.Main.Version, module.Error, err, advice)
	}
	return module.Dir, nil
}
