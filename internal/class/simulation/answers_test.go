package simulation

import (
	"fmt"
	"testing"

	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/internal/testkit/lms"
)

const (
	maxPoints      = 10
	assignmentYAML = "format: 1\nexercises: [overlap, bound]\npoints: {overlap: 9, bound: 1}\n"
)

// An answerVersion identifies the answers in a submission.
type answerVersion string

const (
	versionA         answerVersion = "A"
	versionB         answerVersion = "B"
	rejectedVersion  answerVersion = "rejected" // violates the import rules, so the grader need not compile it
	otherWeekVersion answerVersion = "other week"
)

var versionScores = map[answerVersion]float64{versionA: 9, versionB: 8, rejectedVersion: 0}

const overlapTemplate = `package overlap

import "example.com/broadphase/reference/geom"

func Overlap(a, b geom.AABB) bool {
	return %s a.Min.Max(b.Min).Min(a.Max.Min(b.Max)) == a.Min.Max(b.Min)
}
`

// formatCodeMarker returns a string that occurs only in the submissions of the
// team or student whose first member is author.
func formatCodeMarker(author lms.User) string { return "codemarker" + author.Login }

// formatCommentMarker returns the staff comment on user's adjustment.
func formatCommentMarker(user lms.User) string { return "commentmarker" + user.Login }

// buildSubmission returns a zip as the submit command writes it. Its answer to bound
// imports author's code marker, which the feedback quotes when it rejects the import.
func buildSubmission(t *testing.T, author lms.User, v answerVersion) string {
	const (
		overlapPath = "exercises/01-boxes/overlap/overlap.go"
		boundPath   = "exercises/01-boxes/bound/bound.go"
	)
	files := coursetest.Files{
		"submission.json": `{"format": 1}`,
		boundPath:         fmt.Sprintf("package bound\nimport %q\nfunc Bound() {}\n", formatCodeMarker(author)),
	}
	switch v {
	case versionA:
		files[overlapPath] = fmt.Sprintf(overlapTemplate, "")
	case versionB: // fails one of the nine cases
		files[overlapPath] = fmt.Sprintf(overlapTemplate, "b.Min[0] == 4.000001 ||")
	case rejectedVersion:
		files[overlapPath] = "package overlap\nimport \"os\"\nfunc Overlap() { os.Exit(0) }\n"
	case otherWeekVersion:
		delete(files, boundPath)
		files["exercises/01-boxes/witness/witness.go"] = "package witness\nfunc Witness() {}\n"
	}
	return files.BuildZip(t)
}
