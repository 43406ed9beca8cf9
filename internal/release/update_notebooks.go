package release

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

// snapshotExercises caches the stubs of c, and returns its exercise cells from before the update.
func snapshotExercises(c course.Course) (exerciseCells, error) {
	set, _ := exercise.Load(c) // the update may fix a copy that fails to load
	for _, e := range set {
		if err := e.CacheStub(); err != nil {
			return nil, err
		}
	}
	return buildExerciseCells(set)
}

// mergeNotebook plans a cell-level merge of content into local. It returns false if either is not a
// valid notebook.
func (u *releaseMerger) mergeNotebook(name string, local, content []byte, isUnchanged bool) (bool, error) {
	localCells, localErr := ipynb.ParseDraft(local)
	released, releasedErr := ipynb.ParseDraft(content)
	if localErr != nil || releasedErr != nil {
		return false, nil //nolint:nilerr // the caller preserves both versions
	}
	return true, u.planNotebookWrite(name, localCells, mergeCells(localCells.Cells, released.Cells, func(c ipynb.DraftCell) bool {
		return isUnmodifiedCell(c) || isUnchanged && c.Source != ""
	}))
}

// planNotebookWrite schedules a write of d with d.Cells replaced by changed, unless changed equals d.Cells.
func (u *releaseMerger) planNotebookWrite(name string, d ipynb.Draft, changed cellList) (err error) {
	if slices.EqualFunc(d.Cells, changed, func(a, b ipynb.DraftCell) bool { return a.Input == b.Input }) {
		return nil
	}
	if !slices.Contains(u.MergedPaths, name) && !slices.Contains(u.AddedPaths, name) {
		u.MergedPaths = append(u.MergedPaths, name)
	}
	deduplicateCellIDs(changed)
	d.Cells = changed
	u.pendingWrites[name], err = d.Bytes()
	return err
}

// listNotebooks returns the sorted paths of the notebooks in the installed manifest.
func (u *releaseMerger) listNotebooks() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u.installedManifest.Checksums)), func(name string) bool { return !isNotebook(name) })
}

// listConflictFiles returns the conflict copies that earlier updates wrote beside the notebook name.
func (u *releaseMerger) listConflictFiles(name string) []string {
	found, _ := fs.Glob(os.DirFS(u.Root), strings.Replace(formatConflictName(name, 0), ".0.new", ".*.new", 1)) // a bad pattern matches nothing
	return found
}

// mergeConflictFiles merges into each notebook the conflict copy that equals its latest released
// version, and schedules the deletion of that copy.
func (u *releaseMerger) mergeConflictFiles() error {
	for _, name := range u.listNotebooks() {
		for _, conflictFile := range u.listConflictFiles(name) {
			local, localErr := u.readPlannedFile(name)
			content, releasedErr := u.readPlannedFile(conflictFile)
			if localErr != nil || releasedErr != nil || computeChecksum(conflictFile, content) != u.installedManifest.Checksums[name] {
				continue
			}
			merged, err := u.mergeNotebook(name, local, content, false)
			if err != nil {
				return err
			}
			if merged {
				u.RemovedPaths = append(u.RemovedPaths, conflictFile)
			}
		}
	}
	return nil
}

// refreshNotebooks updates the exercise cells, links and import paths of the notebooks to match the
// installed files.
func (u *releaseMerger) refreshNotebooks(before exerciseCells) error {
	set, err := exercise.Load(u.Course)
	if err != nil {
		return fmt.Errorf("the release's files are installed, but its exercises could not be added to the notebooks: %w\nCorrect that file, and run `update` again", err)
	}
	latest, err := buildExerciseCells(set)
	if err != nil {
		return err
	}
	u.pendingWrites = fileSet{}
	for _, notebook := range u.listNotebooks() {
		for _, name := range append(u.listConflictFiles(notebook), notebook) {
			local, _ := u.readPlannedFile(name) // a missing notebook fails to parse
			localCells, err := ipynb.ParseDraft(local)
			if err != nil {
				continue
			}
			refreshed := latest.refreshCells(localCells.Cells, before)
			for i, c := range refreshed {
				if c.Type == ipynb.Markdown && isUnmodifiedCell(c) {
					refreshed[i].Source = ipynb.Text(disableBrokenLinks(string(c.Source), name, u.hasFile))
				}
				for _, e := range set {
					refreshed[i].Source = ipynb.Text(e.RelocateImports([]byte(refreshed[i].Source)))
				}
			}
			if err := u.planNotebookWrite(name, localCells, refreshed); err != nil {
				return err
			}
		}
	}
	return u.pendingWrites.commit(u.Course, nil)
}
