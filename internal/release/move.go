package release

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

// A Move is the relocation of an exercise to another chapter by a release.
type Move struct {
	SourceDir, TargetDir string
	BackupPaths          []string // backups of modified files in SourceDir that conflict with modified files in TargetDir
}

// listExercises returns the exercises whose files are listed in m. Only their paths are valid.
func (m manifest) listExercises(c course.Course) (set exercise.Set) {
	for _, name := range slices.Sorted(maps.Keys(m.Checksums)) {
		if parts := strings.Split(name, "/"); len(parts) == 4 && parts[0] == "exercises" && parts[3] == "README.md" {
			set = append(set, exercise.Exercise{Chapter: parts[1], ID: parts[2], Course: c})
		}
	}
	return set
}

// moveExercises relocates each exercise to the single directory that its latest release specifies. It deletes
// from contents the files that the manifest next lists in an outdated directory.
func (u *releaseMerger) moveExercises(next manifest, contents fileSet) error {
	latest, latestTimes := map[string]exercise.Exercise{}, map[string]time.Time{}
	for _, m := range []manifest{u.installedManifest, next} {
		for _, e := range m.listExercises(u.Course) {
			if made := m.getReleaseTime(e.Dir()); !made.Before(latestTimes[e.ID]) {
				latest[e.ID], latestTimes[e.ID] = e, made
			}
		}
	}
	for _, e := range next.listExercises(u.Course) {
		if latest[e.ID].Chapter != e.Chapter {
			maps.DeleteFunc(contents, func(name string, _ []byte) bool { return strings.HasPrefix(name, e.Dir()+"/") })
		}
	}
	for _, e := range u.installedManifest.listExercises(u.Course) {
		if latest[e.ID].Chapter != e.Chapter {
			if err := u.moveExercise(e, latest[e.ID], contents); err != nil {
				return fmt.Errorf("move %s to %s: %w", e.Dir(), latest[e.ID].Dir(), err)
			}
		}
	}
	return nil
}

// moveExercise moves every file of an exercise, including the student's own. It copies, then
// deletes, then writes the manifest, so that an interrupted move loses nothing and can be repeated.
func (u *releaseMerger) moveExercise(from, to exercise.Exercise, contents fileSet) error {
	sources, err := readDirectory(u.Path(from.Dir()))
	if err != nil {
		return err
	}
	if err := to.RelocateHistory(sources[path.Base(from.File())]); err != nil {
		return err
	}
	move := Move{SourceDir: from.Dir(), TargetDir: to.Dir()}
	copies, conflicts := fileSet{}, fileSet{}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		source, target := path.Join(move.SourceDir, name), path.Join(move.TargetDir, name)
		content := to.RelocateImports(sources[name])
		switch existing, err := os.ReadFile(u.Path(target)); {
		case errors.Is(err, fs.ErrNotExist):
			copies[target] = content
		case err != nil:
			return err
		case bytes.Equal(existing, content), computeChecksum(source, sources[name]) == u.installedManifest.Checksums[source]:
		case computeChecksum(target, existing) == u.installedManifest.Checksums[target]:
			copies[target] = content
		default:
			conflicts[target] = content
		}
	}
	if err := copies.commit(u.Course, nil); err != nil {
		return err
	}
	for _, target := range slices.Sorted(maps.Keys(conflicts)) {
		backup := u.findUnusedName(target, conflicts[target], formatBackupName)
		if err := course.WriteFile(u.Path(backup), conflicts[target]); err != nil {
			return err
		}
		move.BackupPaths = append(move.BackupPaths, backup)
	}
	if err := os.RemoveAll(u.Path(move.SourceDir)); err != nil {
		return err
	}
	_ = os.Remove(u.Path(path.Dir(move.SourceDir))) // fails unless the chapter is now empty
	u.Moves = append(u.Moves, move)
	u.moveManifestEntries(from, to, contents)
	encoded, err := u.installedManifest.marshal()
	if err != nil {
		return err
	}
	return fileSet{course.ManifestFile: encoded}.commit(u.Course, nil)
}

func formatBackupName(name string, n int) string { return fmt.Sprintf("%s.%d.bak", name, n) }

// moveManifestEntries renames an exercise's entries. A file that differs from
// its entry only by the relocated imports counts as unchanged.
func (u *releaseMerger) moveManifestEntries(from, to exercise.Exercise, contents fileSet) {
	times := map[string]time.Time{}
	maps.Copy(times, u.installedManifest.UnitTimes)
	isNewDirectory := u.installedManifest.Checksums[path.Join(to.Dir(), "README.md")] == ""
	for source, checksum := range maps.Clone(u.installedManifest.Checksums) {
		name, inside := strings.CutPrefix(source, from.Dir()+"/")
		if !inside {
			continue
		}
		delete(u.installedManifest.Checksums, source)
		target := path.Join(to.Dir(), name)
		if u.installedManifest.Checksums[target] != "" {
			continue
		}
		u.installedManifest.Checksums[target] = checksum
		if isNewDirectory {
			times[getUpdateUnit(target)] = u.installedManifest.getReleaseTime(getUpdateUnit(source))
		}
		local, _ := os.ReadFile(u.Path(target)) // a missing file matches no checksum
		for _, content := range [][]byte{contents[target], local} {
			if computeChecksum(source, from.RelocateImports(content)) == checksum {
				u.installedManifest.Checksums[target] = computeChecksum(target, content)
			}
		}
	}
	u.installedManifest.UnitTimes = times
}

// readDirectory returns the files below directory by relative path, or no files if directory does not exist.
func readDirectory(directory string) (fileSet, error) {
	root, found := os.DirFS(directory), fileSet{}
	return found, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err == nil && !entry.IsDir() {
			found[name], err = fs.ReadFile(root, name)
		}
		return err
	})
}
