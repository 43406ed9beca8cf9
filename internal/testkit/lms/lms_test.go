package lms

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	ann     = User{1, "Ann", "Poe", "ap"}
	bob     = User{2, "Bob", "Doe", "bd"}
	cy      = User{3, "Cy", "Roe", "cr"}
	dueDate = time.Date(2027, 1, 8, 12, 0, 0, 0, time.UTC)

	teamAssignment = Assignment{"W", 10, dueDate, []User{ann, bob, cy}, []Group{{3, "team_1", []User{ann, bob}}}}
	lateAttempt    = Attempt{File: File{"a.zip", "code"}, UploadTime: dueDate.Add(24*time.Hour + 30*time.Minute)}
)

func TestCanvasGroupSettingControlsDownloadAndGradesButNotFeedback(t *testing.T) {
	for isGradedIndividually, expectedDownload := range map[bool]map[string]string{
		false: {"team_1_LATE_2_901_a.zip": "code"},
		true:  {"poeann_LATE_1_901_a.zip": "code", "doebob_LATE_2_901_a.zip": "code"},
	} {
		canvas := NewCanvas(teamAssignment, isGradedIndividually)
		canvas.Submit(ann, lateAttempt)
		assert.Equal(t, expectedDownload, canvas.DownloadSubmissions())

		require.NoError(t, canvas.ImportGrades("Student,ID,Section,W (501)\nAnn,1,,7\n", dueDate))
		_, isBobGraded := canvas.Grade(bob)
		assert.Equal(t, !isGradedIndividually, isBobGraded)

		ignoredPaths := canvas.UploadFeedback(map[string]string{"team_1_2_901_a.zip": "current", "x_2_900_a.zip": "outdated"})
		assert.Equal(t, []string{"x_2_900_a.zip"}, ignoredPaths)
		assert.Equal(t, []File{{"a.zip", "current"}}, canvas.Feedback(ann))
		assert.Empty(t, canvas.Feedback(cy))
	}
}

func TestMoodleTeamFilesAreNumberedByGroupID(t *testing.T) {
	moodle := NewMoodle(teamAssignment)
	moodle.Submit(ann, lateAttempt)
	moodle.Submit(cy, lateAttempt)
	assert.Equal(t, map[string]string{
		"team 1_3_assignsubmission_file/a.zip": "code", "Default group_assignsubmission_file/a.zip": "code",
	}, moodle.DownloadSubmissions())
	assert.Contains(t, moodle.ExportGrades(dueDate), "Participant 2,Bob Doe,bd@example.edu,Submitted for grading - 1 day late,team_1,")

	assert.Empty(t, moodle.UploadFeedback(map[string]string{"Cy Roe_3_assignsubmission_file_/f.html": "for Cy"}))
	assert.Equal(t, []File{{"f.html", "for Cy"}}, moodle.Feedback(bob))
	assert.Empty(t, moodle.Feedback(cy))
}

func TestMoodleImportSkipsStaleAndOutOfRangeRows(t *testing.T) {
	const header = "Identifier,Grade,Last modified (grade)\n"
	moodle := NewMoodle(teamAssignment)
	require.NoError(t, moodle.ImportGrades(header+"Participant 1,7,-\nParticipant 2,11,-\n", dueDate))
	require.NoError(t, moodle.ImportGrades(header+"Participant 1,8,-\n", dueDate))
	assert.Equal(t, map[User]float64{ann: 7}, moodle.grades)
	require.NoError(t, moodle.ImportGrades(header+`Participant 1,8,"Friday, 8 January 2027, 12:00 PM"`, dueDate))
	assert.Equal(t, map[User]float64{ann: 8}, moodle.grades)
}
