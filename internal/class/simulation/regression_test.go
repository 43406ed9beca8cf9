package simulation

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/lms"
)

// Every call of gradeAndImportScores also checks privacy, and compares the grades with the oracle.

func newRegressionFixture(t *testing.T, m platformMode, groups ...lms.Group) *platformFixture {
	t.Parallel()
	return newFixture(t, t, assignmentSettings{m, latePolicy{flatPercent: 50}, []lms.User{ann, bob, jane, otherJane}, groups})
}

func newGroup(id int, name string, members ...lms.User) lms.Group {
	return lms.Group{ID: id, Name: name, Members: members}
}

func TestGradeCommandRoutesFeedbackWhenGroupIDsEqualParticipantIDs(t *testing.T) {
	f := newRegressionFixture(t, moodleTeams, newGroup(2, "Red", ann, otherJane), newGroup(3, "Blue", bob, jane))
	f.submitVersion(ann, versionA)
	f.submitVersion(bob, rejectedVersion)
	f.gradeAndImportScores(newDownload)
	assert.Equal(t, map[string]float64{ann.Login: 9, otherJane.Login: 9, bob.Login: 0, jane.Login: 0}, f.listGrades())
}

func TestGradeCommandDoesNotApplyAmbiguousAdjustmentToCoauthor(t *testing.T) {
	f := newRegressionFixture(t, canvas)
	f.submitVersion(ann, rejectedVersion)
	f.gradeAndImportScores(newDownload)
	f.appendAdjustmentRow(map[string]string{"student": bob.Login, "submission": "aann"})
	f.appendAdjustmentRow(map[string]string{"student": "aann", "change": "2", "comment": formatCommentMarker(ann)})
	if err := f.runGrade(f.lastArguments...); err != nil {
		assert.ErrorContains(t, err, `line 3: "aann"`)
		return
	}
	require.NoError(t, f.platform.ImportGrades(f.readOutput("gradebook.csv"), f.currentTime))
	assert.Equal(t, map[string]float64{ann.Login: 2, bob.Login: 0}, f.listGrades())
	for name, page := range f.readPages() {
		assert.False(t, strings.Contains(page, "Bob") && strings.Contains(page, formatCommentMarker(ann)), "%s shows Ann's comment to Bob", name)
	}
}

func TestGradeCommandIgnoresLatenessOfUndownloadedMoodleAttempt(t *testing.T) {
	f := newRegressionFixture(t, moodle)
	f.submitVersion(ann, versionA)
	f.gradeAndImportScores(newDownload)
	f.advanceClock(time.Hour)
	f.submitVersion(ann, versionB)
	f.gradeAndImportScores(noDownload)
	assert.Equal(t, map[string]float64{ann.Login: 9}, f.listGrades())
}

func TestGradeCommandDoesNotPenalizeIdenticalLateUpload(t *testing.T) {
	for _, m := range []platformMode{canvas, moodle} {
		t.Run(string(m), func(t *testing.T) {
			f := newRegressionFixture(t, m)
			f.submitVersion(ann, versionA)
			f.gradeAndImportScores(newDownload)
			f.advanceClock(time.Hour)
			f.submitVersion(ann, versionA)
			f.gradeAndImportScores(newDownload)
			assert.Equal(t, map[string]float64{ann.Login: 9}, f.listGrades())
		})
	}
}

func TestGradeCommandGradesRevertedMoodleVersion(t *testing.T) {
	f := newRegressionFixture(t, moodle)
	for _, v := range []answerVersion{versionA, rejectedVersion, versionA} {
		f.submitVersion(ann, v)
		f.gradeAndImportScores(newDownload)
	}
	assert.Equal(t, map[string]float64{ann.Login: 9}, f.listGrades())
}

func TestGradeCommandLimitsCanvasAdjustmentToOneMember(t *testing.T) {
	for _, m := range []platformMode{canvasGroups, canvasIndividualGrades} {
		t.Run(string(m), func(t *testing.T) {
			f := newRegressionFixture(t, m, newGroup(1, "Red", ann, bob))
			f.submitVersion(ann, versionA)
			f.gradeAndImportScores(newDownload)
			f.addAdjustment(bob, scoreDeltaAdjustment)
			f.gradeAndImportScores(noDownload)
			expected := map[platformMode]float64{canvasGroups: 9, canvasIndividualGrades: 6}
			assert.Equal(t, map[string]float64{ann.Login: 9, bob.Login: expected[m]}, f.listGrades())
		})
	}
}

func TestGradeCommandDoesNotParseCanvasGroupNumberAsUserID(t *testing.T) {
	f := newRegressionFixture(t, canvasGroups, newGroup(8, "team_1", bob, jane), newGroup(9, "team_2", ann, otherJane))
	f.submitVersion(bob, versionA)
	f.submitVersion(ann, rejectedVersion)
	f.gradeAndImportScores(newDownload)
	assert.Equal(t, map[string]float64{bob.Login: 9, jane.Login: 9, ann.Login: 0, otherJane.Login: 0}, f.listGrades())
}

func TestGradeCommandImportsNoGradeForOtherAssignment(t *testing.T) {
	f := newRegressionFixture(t, canvas)
	f.submitVersion(ann, otherWeekVersion)
	f.submitVersion(bob, rejectedVersion)
	f.gradeAndImportScores(newDownload)
	assert.Equal(t, map[string]float64{bob.Login: 0}, f.listGrades())
}
