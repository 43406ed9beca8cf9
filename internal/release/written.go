package release

import (
	"fmt"
	"path"
	"regexp"
	"slices"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

// getGoFile returns the Go file, other than the answer, that makes e's directory a package.
func getGoFile(e exercise.Exercise) string {
	if e.IsWritten() {
		return path.Join(e.Dir(), "doc.go")
	}
	return path.Join(e.Dir(), e.ID+"_test.go")
}

var bonusLinePattern = regexp.MustCompile(`(?m)^bonus:`)

// formatPointsSettings returns the text that replaces the points line of e's README.md.
func formatPointsSettings(e exercise.Exercise, readme []byte) []byte {
	settings := fmt.Appendf(nil, "points: %g", e.Points)
	if e.Bonus && !bonusLinePattern.Match(readme) {
		settings = append(settings, "\nbonus: true"...)
	}
	return settings
}

// findAnswerEnd returns the index of the last cell of the written answer that starts at index, or index if none
// starts there. A lesson cell inserted before that last cell would separate the student's later cells from the
// answer.
func findAnswerEnd(notebook cellList, index int) int {
	id := notebook[index].GetAnswerID()
	if id == "" {
		return index
	}
	indices := ipynb.FindQuestionCells(notebook, id)
	for slices.Contains(indices, index+1) {
		index++
	}
	return index
}
