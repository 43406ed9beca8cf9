package exercise

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/otiai10/copy"

	"example.com/broadphase/internal/course"
)

// topLevelEntries is the allowlist of directories and files that belong to a course. Other entries of
// the root, such as downloaded submissions, are not copied.
var topLevelEntries = []string{
	"assignments", "docs", "exercises", "figures", "internal", "notebooks", "reference", "scenefile", "solutions",
	"go.mod", "go.sum", "main.go", "README.md", "LICENSE", "CHANGELOG.md", ".gitignore", ".gitattributes",
	".ci", ".golangci.yml", ".github", ".binder", ".devcontainer", course.ManifestFile,
}

// CopyWithStubs copies c into dir, and resets every answer in the copy to its stub.
func CopyWithStubs(c course.Course, dir string) (course.Course, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return course.Course{}, err
	}
	copied := course.Course{Root: root}
	entries, err := os.ReadDir(c.Root)
	if err != nil {
		return copied, err
	}
	options := copy.Options{Skip: isHiddenOrBackup, PermissionControl: copy.AddPermission(0o200)}
	for _, entry := range entries {
		if slices.Contains(topLevelEntries, entry.Name()) {
			if err := copy.Copy(c.Path(entry.Name()), copied.Path(entry.Name()), options); err != nil {
				return copied, err
			}
		}
	}
	set, err := Load(copied)
	if err != nil {
		return copied, err
	}
	for _, e := range set {
		if err := copy.Copy(copied.Path(e.StubFile()), copied.Path(e.File())); err != nil {
			return copied, err
		}
	}
	return copied, nil
}

// CreateTempCopy calls [CopyWithStubs] with a new temporary directory, which remove deletes.
func CreateTempCopy(c course.Course) (copied course.Course, remove func(), err error) {
	dir, err := os.MkdirTemp("", "broadphase-")
	if err != nil {
		return copied, nil, err
	}
	remove = func() { _ = os.RemoveAll(dir) }
	if copied, err = CopyWithStubs(c, dir); err != nil {
		remove()
	}
	return copied, remove, err
}

// isHiddenOrBackup reports whether info describes a hidden file or a backup of an answer.
func isHiddenOrBackup(info os.FileInfo, _, _ string) (bool, error) {
	return strings.HasPrefix(info.Name(), ".") || strings.HasSuffix(info.Name(), ".bak"), nil
}
