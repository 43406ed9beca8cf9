package release

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

const submissionFile = "submission.json"

// A SubmittedAnswer is one answer in a submission archive.
type SubmittedAnswer struct {
	Exercise exercise.Exercise
	Source   []byte
}

// WriteSubmission writes the started answers of set to the zip archive out, and returns them. It
// overwrites an earlier submission, but no other file.
func WriteSubmission(set exercise.Set, out string) ([]SubmittedAnswer, error) {
	if err := checkArchiveReplaceable(out); err != nil {
		return nil, err
	}
	var answers []SubmittedAnswer
	for _, e := range set {
		source, err := e.ReadAnswer()
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if err == nil && e.IsStarted(source) {
			answers = append(answers, SubmittedAnswer{Exercise: e, Source: source})
		}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, content []byte) error {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	}
	err := add(submissionFile, fmt.Appendf(nil, "{\"format\": %d}\n", formatVersion))
	for _, a := range answers {
		err = errors.Join(err, add(a.Exercise.File(), a.Source))
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return nil, err
	}
	return answers, atomic.WriteFile(out, &packed)
}

func checkArchiveReplaceable(out string) error {
	if _, err := os.Lstat(out); errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(filepath.Dir(out)); err != nil {
			return fmt.Errorf("--out %s: there is no directory %s", out, filepath.Dir(out))
		}
		return nil
	}
	archive, err := zip.OpenReader(out)
	if err == nil {
		defer archive.Close()
		_, err = fs.Stat(archive, submissionFile)
	}
	if err != nil {
		return fmt.Errorf("%s exists, and is not an earlier submission: choose another name with --out", out)
	}
	return nil
}

// FindUnsavedAnswers returns "ID in NOTEBOOK" for each cell whose answer was never saved to its file.
// A submission omits that work until the cell is executed.
func FindUnsavedAnswers(c course.Course, set exercise.Set) []string {
	var found []string
	entries, _ := os.ReadDir(c.Path("notebooks")) // a missing directory yields no cells
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".ipynb" {
			continue
		}
		data, _ := os.ReadFile(c.Path("notebooks", entry.Name()))
		draft, _ := ipynb.ParseDraft(data) // an invalid notebook has no cells
		for _, cell := range draft.Cells {
			for _, fragment := range ipynb.ExtractAnswerFragments(string(cell.Source)) {
				e, notFoundErr := set.Find(cmp.Or(fragment.ID, cell.ExerciseID))
				isAnswer := fragment.PackageName != "" || fragment.ID != "" && cell.Type == ipynb.Code && strings.TrimSpace(fragment.Source) != ""
				if notFoundErr == nil && isAnswer && !isUnmodifiedCell(cell) && !e.IsSaved([]byte(fragment.Source)) {
					found = append(found, fmt.Sprintf("%s in notebooks/%s", e.ID, entry.Name()))
				}
			}
		}
	}
	return found
}
