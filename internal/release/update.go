package release

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
)

// Changes lists the paths that an update affected.
type Changes struct {
	AddedPaths, ReplacedPaths, RemovedPaths []string
	MergedPaths                             []string // paths of the notebooks that were merged cell by cell
	Conflicts                               []Conflict
	Moves                                   []Move
	IsOlderRelease                          bool // true if the student copy has already merged a newer release
}

// A Conflict is a file that both the student and the release have changed.
type Conflict struct {
	LocalPath    string // path of the student's version, which is unchanged
	ReleasedPath string // path of the release's version
}

// Update merges the release at source into the student copy c. It never changes or removes a file or a
// cell that the student has modified, except that it relocates the files and import paths of a moved
// exercise. Releases may be applied in any order: the program, each notebook and each exercise end at
// their latest version. Running Update again completes an interrupted update.
func Update(ctx context.Context, c course.Course, source string) (Changes, error) {
	if _, err := os.Stat(c.Path(course.ManifestFile)); errors.Is(err, fs.ErrNotExist) {
		return Changes{}, fmt.Errorf("%s is not a students' copy, as it has no %s: run `update` in the copy that you work in", c.Root, course.ManifestFile)
	}
	next, contents, err := readRelease(source)
	if err != nil {
		return Changes{}, fmt.Errorf("%s: %w", source, err)
	}
	unlock, err := course.AcquireFileLock(ctx, c.CachePath("update", "lock"))
	if err != nil {
		return Changes{}, err
	}
	defer unlock()
	installed, err := readManifest(os.DirFS(c.Root))
	if err != nil {
		return Changes{}, err
	}
	before, err := snapshotExercises(c)
	if err != nil {
		return Changes{}, err
	}
	u := releaseMerger{Course: c, installedManifest: installed, pendingWrites: fileSet{}, Changes: Changes{IsOlderRelease: next.CreatedAt.Before(installed.CreatedAt)}}
	if err := u.moveExercises(next, contents); err != nil {
		return Changes{}, err
	}
	if err := u.planChanges(next, contents); err != nil {
		return Changes{}, err
	}
	if err := u.pendingWrites.commit(c, u.RemovedPaths); err != nil {
		return Changes{}, err
	}
	err = u.refreshNotebooks(before)
	return u.Changes, err
}

// A releaseMerger computes the pending writes of an update before any of them is committed.
type releaseMerger struct {
	course.Course
	Changes
	installedManifest manifest
	pendingWrites     fileSet
}

func (u *releaseMerger) planChanges(next manifest, contents fileSet) error {
	releaseTimes := map[string]time.Time{} // the installed version's release times, keyed by update unit
	for name := range u.installedManifest.Checksums {
		releaseTimes[getUpdateUnit(name)] = u.installedManifest.getReleaseTime(getUpdateUnit(name))
	}
	isUpdated := map[string]bool{}
	for name := range contents {
		if unit := getUpdateUnit(name); !next.CreatedAt.Before(releaseTimes[unit]) {
			isUpdated[unit], releaseTimes[unit] = true, next.CreatedAt
		}
	}
	if err := u.mergeConflictFiles(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		if isUpdated[getUpdateUnit(name)] || computeChecksum(name, contents[name]) == u.installedManifest.Checksums[name] && !u.hasFile(name) {
			if err := u.mergeFile(name, contents[name]); err != nil {
				return err
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.installedManifest.Checksums)) {
		if _, current := contents[name]; !current && isUpdated[getUpdateUnit(name)] {
			u.planRemoval(name)
		}
	}
	if !u.IsOlderRelease {
		u.installedManifest.Title, u.installedManifest.CreatedAt = next.Title, next.CreatedAt
	}
	maps.DeleteFunc(releaseTimes, func(_ string, at time.Time) bool { return at.Equal(u.installedManifest.CreatedAt) })
	u.installedManifest.UnitTimes = releaseTimes
	var err error
	u.pendingWrites[course.ManifestFile], err = u.installedManifest.marshal()
	return err
}

func (u *releaseMerger) hasFile(name string) bool {
	_, err := os.Stat(u.Path(name))
	return err == nil
}

// readPlannedFile returns a file's content with the pending writes applied.
func (u *releaseMerger) readPlannedFile(name string) ([]byte, error) {
	if content, planned := u.pendingWrites[name]; planned {
		return content, nil
	}
	return os.ReadFile(u.Path(name))
}

// mergeFile plans the three-way merge of the released file name: it is added, replaced, merged cell by
// cell, or written beside the student's version as a conflict.
func (u *releaseMerger) mergeFile(name string, content []byte) error {
	baseChecksum, releasedChecksum := u.installedManifest.Checksums[name], computeChecksum(name, content)
	u.installedManifest.Checksums[name] = releasedChecksum
	local, err := u.readPlannedFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		u.AddedPaths, u.pendingWrites[name] = append(u.AddedPaths, name), content
		return nil
	case err != nil:
		return err
	}
	isUnchanged := computeChecksum(name, local) == baseChecksum
	if isNotebook(name) {
		if merged, err := u.mergeNotebook(name, local, content, isUnchanged); merged || err != nil {
			return err
		}
	}
	switch {
	case releasedChecksum == baseChecksum && !isNotebook(name), releasedChecksum == computeChecksum(name, local):
	case isUnchanged:
		u.ReplacedPaths, u.pendingWrites[name] = append(u.ReplacedPaths, name), content
	default:
		siblingName := u.findUnusedName(name, content, formatConflictName)
		u.Conflicts, u.pendingWrites[siblingName] = append(u.Conflicts, Conflict{name, siblingName}), content
	}
	return nil
}

// formatConflictName returns the nth candidate path for the released version of name. A notebook retains its
// extension so that Jupyter opens it. Other files get a different extension, so that Go does not compile them.
func formatConflictName(name string, n int) string {
	if stem, ok := strings.CutSuffix(name, ".ipynb"); ok {
		return fmt.Sprintf("%s.%d.new.ipynb", stem, n)
	}
	return fmt.Sprintf("%s.%d.new", name, n)
}

func (u *releaseMerger) findUnusedName(name string, content []byte, formatName func(name string, n int) string) string {
	for n := 1; ; n++ {
		siblingName := formatName(name, n)
		if old, err := os.ReadFile(u.Path(siblingName)); err != nil || bytes.Equal(old, content) {
			return siblingName
		}
	}
}

// planRemoval schedules the deletion of name, which the release no longer contains, unless the student
// has modified it.
func (u *releaseMerger) planRemoval(name string) {
	if local, err := os.ReadFile(u.Path(name)); err == nil && computeChecksum(name, local) == u.installedManifest.Checksums[name] {
		u.RemovedPaths = append(u.RemovedPaths, name)
	}
	delete(u.installedManifest.Checksums, name)
}
