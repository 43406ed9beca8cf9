package class_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/testkit/coursetest"
)

// setStatus exports a Moodle worksheet in which Al's latest attempt has the submission time submittedAt and the
// status text lateness.
func (f *gradingFixture) setStatus(submittedAt, lateness string) {
	f.gradebookExport = "Identifier,Full name,Status,Grade,Last modified (submission),Last modified (grade)\n" +
		"Participant 1,Al,Submitted for grading" + lateness + ",," + submittedAt + ",-\n"
}

func (f *gradingFixture) saveMoodleAnswer(source string) string {
	return f.saveDownload(files{"Al_1_assignsubmission_file/a.go": source})
}

func TestGradeClassRequiresReviewIfWorksheetHasUnseenAttempt(t *testing.T) {
	for name, times := range map[string][2]string{"with times": {"Monday", "Friday"}, "without times": {"-", "-"}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.Assignment.Late = &assignment.LatePolicy{DailyPercent: 10}
			f.setStatus(times[0], "")
			firstDownload := f.saveMoodleAnswer(incorrectAnswer)
			f.assertTotals(firstDownload, "Al 8")
			f.setStatus(times[1], " - 3 days 2 hours late")
			f.assertTotals("", "Al needs-review")
			f.assertTotals(firstDownload, "Al needs-review")
			f.assertTotals(f.saveMoodleAnswer(correctAnswer), "Al 5.4")
		})
	}
}

func TestGradeClassRequiresReviewIfWorksheetPredatesDownload(t *testing.T) {
	f := newFixture(t)
	f.Assignment.Late = &assignment.LatePolicy{DailyPercent: 10}
	f.setStatus("Monday", "")
	f.assertTotals(f.saveMoodleAnswer(incorrectAnswer), "Al 8")
	secondDownload := f.saveMoodleAnswer(correctAnswer)
	f.assertTotals(secondDownload, "Al needs-review")
	f.setStatus("Friday", " - 1 day late")
	f.assertTotals(secondDownload, "Al 7.2") // Moodle rounds down, so the second day has begun
	f.setStatus("Friday", " - Extension granted until: Sunday")
	f.assertTotals("", "Al 9")
}

func TestGradeClassAppliesNoPenaltyFromStaleWorksheet(t *testing.T) {
	const late = " - 3 days 2 hours late"
	for name, test := range map[string]struct {
		exportDelay        time.Duration
		lateness, expected string
	}{
		"later and late":      {48 * time.Hour, late, "Al needs-review"},
		"later and on time":   {48 * time.Hour, "", "Al 8"},
		"earlier and on time": {-48 * time.Hour, "", "Al needs-review"},
		"simultaneous":        {time.Minute, late, "Al 4.8"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.Assignment.Late = &assignment.LatePolicy{DailyPercent: 10}
			saveZip := func(source string) string {
				archive := files{"Al_1_assignsubmission_file/a.go": source}.BuildZip(t)
				return filepath.Join(f.saveDownload(files{"download.zip": archive}), "download.zip")
			}
			f.setStatus("Monday", test.lateness)
			f.exportDelay = test.exportDelay
			f.assertTotals(saveZip(incorrectAnswer), test.expected)
			if f.exportDelay = 0; test.expected == "Al needs-review" { // following the note's advice resolves the review
				f.setStatus("Monday", late)
				f.assertTotals(saveZip(correctAnswer), "Al 5.4")
			}
		})
	}
}

func TestGradeClassPreservesLatenessOfIdenticalUpload(t *testing.T) {
	t.Run("Canvas", func(t *testing.T) {
		f := newFixture(t)
		f.Assignment.Late = &assignment.LatePolicy{FlatPercent: 50}
		firstDownload := f.saveDownload(files{"al_1_10_a.go": incorrectAnswer})
		f.assertTotals(firstDownload, "al 8")
		f.assertTotals(f.saveDownload(files{"al_LATE_1_11_a-1.go": incorrectAnswer}), "al 8")
		f.assertTotals(f.saveDownload(files{"al_LATE_1_12_a-2.go": correctAnswer}), "al 4.5")
		f.assertTotals(firstDownload, "al 4.5")
		assert.Contains(t, f.readDeliveries(outdir.FeedbackZip), "12")
	})
	t.Run("Moodle", func(t *testing.T) {
		f := newFixture(t)
		f.Assignment.Late = &assignment.LatePolicy{FlatPercent: 50}
		f.setStatus("Monday", "")
		f.assertTotals(f.saveMoodleAnswer(correctAnswer), "Al 9")
		f.setStatus("Friday", " - 3 hours late")
		f.assertTotals(f.saveMoodleAnswer(correctAnswer), "Al 9")
		f.assertTotals("", "Al 9")
	})
}

func TestGradeClassWarnsAgainstIgnoringDraftAfterSubmittedAttempt(t *testing.T) {
	f := newFixture(t)
	f.setStatus("Monday", "")
	f.assertTotals(f.saveMoodleAnswer(incorrectAnswer), "Al 8")
	f.setStatus("Friday", "")
	f.gradebookExport = strings.Replace(f.gradebookExport, "Submitted for grading", "Draft (not submitted)", 1)
	report := f.assertTotals(f.saveMoodleAnswer(correctAnswer), "Al needs-review")
	assert.Contains(t, report.StudentRows[0].Notes[0].Advice, "ignore excludes every attempt")
	f.writeAdjustments("Al,,8\n")
	f.assertTotals("", "Al 8")
}

func TestGradeClassRecordsRevertedAnswersAsNewAttempt(t *testing.T) {
	for name, times := range map[string][3]string{"with times": {"Monday", "Tuesday", "Friday"}, "without times": {"-", "-", "-"}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.setStatus(times[0], "")
			firstDownload := f.saveMoodleAnswer(correctAnswer)
			f.assertTotals(firstDownload, "Al 9")
			f.setStatus(times[1], "")
			f.assertTotals(f.saveMoodleAnswer(incorrectAnswer), "Al 8")
			f.assertTotals(firstDownload, "Al 8")
			f.setStatus(times[2], "")
			assert.Equal(t, 3, f.assertTotals(f.saveMoodleAnswer(correctAnswer), "Al 9").StudentRows[0].AttemptNumber)
		})
	}
}

func TestGradeClassRequiresReviewOfSubmissionForOtherAssignment(t *testing.T) {
	f := newFixture(t)
	c := f.Set[0].Course
	witness := coursetest.LoadExercise(t, c, "witness")
	otherWeek := files{"submission.json": `{"format":1}`, witness.File(): coursetest.ReadFile(t, c, witness.SolutionFile())}.BuildZip(t)
	f.gradebookExport = "Student,ID,Section,W (1)\nAl,1,,\n"
	f.assertTotals(f.saveDownload(files{"al_1_10_submission.zip": otherWeek}), "al needs-review")
	assert.Equal(t, "Student,ID,Section,W (1)\n", f.readOutput(outdir.GradebookFile))
	f.writeAdjustments("al,,accept\n")
	f.assertTotals("", "al 0")
}

func TestGradeClassRequiresReviewOfStaleAdjustment(t *testing.T) {
	f := newFixture(t)
	bound := coursetest.ReadFile(t, f.Set[1].Course, f.Set[1].SolutionFile())
	f.assertTotals(f.saveDownload(files{"al.go": incorrectAnswer, "bo.go": incorrectAnswer, "cy.pdf": "first", "di.go": incorrectAnswer, "ed.go": incorrectAnswer}), "al 8|bo 8|cy needs-review|di 8|ed 8")
	f.writeAdjustments("al,overlap,5,,,,,Off by one\nbo,overlap,5\ncy,,3\ndi,,ignore\ned,,,-1,,,,,any\n")
	f.assertTotals("", "al 5|bo 5|cy 3|ed 7")

	report := f.assertTotals(f.saveDownload(files{"al.go": correctAnswer, "bo.go": bound, "cy.pdf": "second", "di.go": correctAnswer, "ed.go": correctAnswer}), "al needs-review|bo 6|cy needs-review|di needs-review|ed 8")
	assert.Contains(t, report.StudentRows[0].Notes[0].Advice, "line 2 of adjustments.csv, or review it and write 2")
	assert.NotContains(t, f.readPage("al"), "Off by one")
	f.assertTotals("", "al needs-review|bo 6|cy needs-review|di needs-review|ed 8")
	f.writeAdjustments("al,overlap,5,,,,,,2\ncy,,4\n")
	f.assertTotals("", "al 5|bo 9|cy 4|di 9|ed 9")
}

func TestGradeClassAddsToStoredClass(t *testing.T) {
	f := newFixture(t)
	bound := coursetest.ReadFile(t, f.Set[1].Course, f.Set[1].SolutionFile())
	first := f.saveDownload(files{"Zed.go": correctAnswer, "Ángel/overlap.go": incorrectAnswer, "Ángel/bound.go": bound, "bo_7_1_a.go": incorrectAnswer})
	assert.Equal(t, 4, f.assertTotals(first, "Ángel 9|bo 8|Zed 9").ExecutedAnswerCount)
	page, stored := f.readPage("Ángel"), f.readOutput("results.json")
	assert.Zero(t, f.assertTotals(first, "Ángel 9|bo 8|Zed 9").ExecutedAnswerCount)
	assert.Equal(t, page, f.readPage("Ángel"), "a cached result keeps its picture")
	assert.Equal(t, stored, f.readOutput("results.json"))

	report := f.assertTotals(f.saveDownload(files{"Ángel.go": correctAnswer, "Bo.go": correctAnswer, "cy.go": correctAnswer}), "Ángel 10|bo 9|cy 9|Zed 9")
	assert.Equal(t, "was 9, now 10", report.ListChangedRows()[0].ChangeDescription)
	assert.Contains(t, f.readPage("Ángel"), "no answer to bound, so the earlier one counts")
	assert.Zero(t, f.assertTotals(first, "Ángel 10|bo 9|cy 9|Zed 9").ExecutedAnswerCount, "an old download does not restore old answers")
	f.assertTotals(f.saveDownload(files{"cy.pdf": "%PDF"}), "Ángel 10|bo 9|cy needs-review|Zed 9")

	_, err := f.runGrader(filepath.Join(f.saveDownload(files{"submission.zip": files{"overlap.go": correctAnswer}.BuildZip(t)}), "submission.zip"))
	assert.ErrorContains(t, err, "does not identify a student")
	f.Grader, err = class.NewGrader(f.Set[0].Course, assignment.Assignment{ExerciseNames: []string{"witness"}})
	require.NoError(t, err)
	_, err = f.runGrader(first)
	assert.ErrorContains(t, err, "other exercises")
}

func TestGradeClassInvalidatesCacheWhenCasesChange(t *testing.T) {
	f := newFixture(t)
	c := coursetest.CopyWithPrivateCases(t)
	f.Grader = newGrader(t, c, nil)
	f.assertTotals(f.saveDownload(files{"al/overlap.go": correctAnswer, "al/bound.go": coursetest.ReadFile(t, c, f.Set[1].SolutionFile())}), "al 10")
	const cases = "solutions/01-boxes/overlap/private/private.go"
	files{cases: strings.Replace(coursetest.ReadFile(t, c, cases), "true", "false", 1)}.Write(t, c.Root)
	f.Grader = newGrader(t, c, nil)
	report, err := f.runGrader("")
	require.NoError(t, err)
	assert.Equal(t, 1, report.ExecutedAnswerCount)
	assert.Less(t, report.StudentRows[0].TotalScore, 10.0)
}
