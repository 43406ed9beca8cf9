package release

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
)

// Contents lists the exercises, notebooks and files of a release.
type Contents struct {
	Exercises     exercise.Set
	NotebookNames []string
	Files         map[string][]byte // the file contents, keyed by slash-separated path
}

// CollectContents returns the files that students receive for a, plus the manual pages named in pages.
//
// Files are selected by an allowlist, never by a denylist, so that neither a solution nor a misplaced
// copy of one can be released.
func CollectContents(c course.Course, a assignment.Assignment, rerun RerunFunc, pages ...string) (Contents, error) {
	if _, err := os.Stat(c.Path(course.ManifestFile)); err == nil {
		return Contents{}, fmt.Errorf("%s is itself a students' copy: release from the whole course", c.Root)
	}
	all, err := exercise.Load(c)
	if err != nil {
		return Contents{}, err
	}
	out := fileSet{}
	contents := Contents{Files: out}
	if contents.Exercises, err = a.Apply(all); err != nil {
		return Contents{}, err
	}
	if err := out.addProgram(c, pages); err != nil {
		return Contents{}, err
	}
	for _, e := range contents.Exercises {
		if err := out.addExercise(e); err != nil {
			return Contents{}, err
		}
	}
	if contents.NotebookNames, err = a.SelectNotebooks(c, all, contents.Exercises); err != nil {
		return Contents{}, err
	}
	if err := out.addNotebooks(c, contents.NotebookNames, all, contents.Exercises, rerun); err != nil {
		return Contents{}, err
	}
	out.disableBrokenPageLinks()
	return contents, out.addImages(c)
}

// Write writes the student copy to dest: a new or empty directory, or a new archive if dest ends in
// .zip.
func Write(c course.Course, a assignment.Assignment, dest string, rerun RerunFunc) (Contents, error) {
	checkDestination, write := prepareEmptyDirectory, fileSet.writeDirectory
	if strings.EqualFold(filepath.Ext(dest), ".zip") {
		checkDestination, write = checkFileAbsent, fileSet.writeZip
	}
	if err := checkDestination(dest); err != nil {
		return Contents{}, err
	}
	contents, err := CollectContents(c, a, rerun)
	if err != nil {
		return Contents{}, err
	}
	m := manifest{FormatVersion: formatVersion, Title: a.Title, CreatedAt: time.Now().UTC(), Checksums: map[string]string{}}
	for name, content := range contents.Files {
		m.Checksums[name] = computeChecksum(name, content)
	}
	if contents.Files[course.ManifestFile], err = m.marshal(); err != nil {
		return Contents{}, err
	}
	return contents, write(contents.Files, dest)
}
