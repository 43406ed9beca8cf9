package class_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/course/assignment"
)

const (
	canvasHeader = "Student,ID,Section,W (1)\n"
	canvasExport = canvasHeader + "Al,1,,\nBo,2,,\nCy,3,,\nDi,4,,\nEd,5,,\n"
)

func listRecipientIDs(deliveries files) []string { return slices.Sorted(maps.Keys(deliveries)) }

func TestGradeClassRoutesMoodleTeamFeedbackByGroupID(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = "Identifier,Full name,Group,Grade,Last modified (grade)\n" +
		"Participant 1,Al,Red,,-\nParticipant 2,Bo,Blue,,-\nParticipant 3,Cy,Red,,-\nParticipant 4,Di,Blue,,-\nParticipant 5,Ed,Green,,-\n"
	f.writeAdjustments("Red,,,1,,,,Well tested\nCy,,,-2,,,,Did little\nEd,,5\n")
	report := f.assertTotals(f.saveDownload(files{
		"Red_2_assignsubmission_file/a.go": incorrectAnswer + "// by red", "Blue_3_assignsubmission_file/a.go": correctAnswer + "// by blue",
	}), "Al 9|Bo 9|Cy 7|Di 9|Ed 5")
	deliveries := f.readDeliveries(outdir.FeedbackZip)
	require.Equal(t, []string{"2", "3"}, listRecipientIDs(deliveries))
	assert.Regexp(t, `(?s)Well tested.*by red`, deliveries["2"])
	assert.NotRegexp(t, `Did little|by blue`, deliveries["2"])
	assert.Contains(t, deliveries["3"], "by blue")
	assert.Equal(t, []string{"Ed"}, report.UndeliverableNames)
	assert.Equal(t, 5, report.ImportReport.WrittenCount)
}

func TestGradeClassRejectsNameMatchingStudentAndSharedSubmission(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = "Student,ID,SIS Login ID,Section,W (1)\n\"A, Ann\",1,aann,,\n\"B, Bob\",2,bbob,,\n"
	download := f.saveDownload(files{"aann_1_10_a.go": correctAnswer})
	f.writeAdjustments("bbob,,,,,,aann\naann,,,-2,,,,For Ann alone\n")
	_, err := f.runGrader(download)
	assert.ErrorContains(t, err, `line 3: "aann" is ambiguous`)

	f.writeAdjustments("bbob,,,,,,aann\nstudent:aann,,,-2,,,,For Ann alone\nteam:aann,,,1\n")
	report, err := f.runGrader(download)
	require.NoError(t, err)
	assert.Equal(t, []float64{8, 10}, []float64{report.StudentRows[0].TotalScore, report.StudentRows[1].TotalScore})
	assert.NotContains(t, f.readPage("B, Bob (2)"), "For Ann alone")
}

func TestGradeClassOmitsCanvasGroupWithDifferentScoresFromImport(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = canvasExport
	f.writeAdjustments("Bo,,,,,,red\nAl,,,-3,,,,Did little\nDi,,,,,,blue\n")
	const totals = "Al 6|Bo 9|Cy 8|Di 8"
	report := f.assertTotals(f.saveDownload(files{"red_1_10_a.go": correctAnswer, "blue_3_11_a.go": incorrectAnswer}), totals)
	assert.Equal(t, canvasHeader+"Cy,3,,8.00\nDi,4,,8.00\n", f.readOutput(outdir.GradebookFile))
	assert.Contains(t, report.ImportReport.Notes[0], "--individual")
	assert.NotContains(t, f.readDeliveries(outdir.FeedbackZip)["10"], "Did little")

	f.isIndividual = true
	f.assertTotals(f.saveDownload(files{"red_2_10_a.go": correctAnswer, "blue_3_11_a.go": incorrectAnswer}), totals) // each group now has a different representative
	assert.Equal(t, canvasHeader+"Al,1,,6.00\nBo,2,,9.00\nCy,3,,8.00\nDi,4,,8.00\n", f.readOutput(outdir.GradebookFile))
}

func TestGradeClassOmitsCanvasGroupsIfAdjustedStudentHasNoGroup(t *testing.T) {
	for row, totals := range map[string]string{"Bo,,,-3\n": "Al 9", "Bo,,6\n": "Al 9|Bo 6"} {
		t.Run(totals, func(t *testing.T) {
			f := newFixture(t)
			f.gradebookExport = canvasExport
			f.writeAdjustments(row)
			report := f.assertTotals(f.saveDownload(files{"red_1_10_a.go": correctAnswer}), totals)
			assert.Equal(t, canvasHeader, f.readOutput(outdir.GradebookFile))
			assert.Contains(t, report.ImportReport.Notes[0], "group is unknown")
		})
	}
}

func TestGradeClassUsesNewEntriesAfterSwitchToIndividualGrading(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = canvasExport
	f.writeAdjustments("Bo,,,,,,red\n")
	f.assertTotals(f.saveDownload(files{"red_1_10_a.go": incorrectAnswer}), "Al 8|Bo 8")
	f.isIndividual = true
	download := f.saveDownload(files{"al_1_11_a.go": correctAnswer, "bo_2_11_a.go": correctAnswer})
	_, err := f.runGrader(download)
	require.ErrorContains(t, err, "delete the row")
	f.writeAdjustments("")
	assert.Equal(t, 2, f.assertTotals(download, "al 9|bo 9").ImportReport.WrittenCount)
}

func TestGradeClassDoesNotMergeFileWithAmbiguousName(t *testing.T) {
	const platformEntry, mailedEntry = "Al_1_assignsubmission_file/a.go", "Al.go"
	sources := files{platformEntry: incorrectAnswer, mailedEntry: correctAnswer}
	for name, entries := range map[string][2]string{"platform first": {platformEntry, mailedEntry}, "file first": {mailedEntry, platformEntry}} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.gradebookExport = "Identifier,Full name,Grade,Last modified (grade)\nParticipant 1,Al,,-\nParticipant 2,Al,,-\n"
			_, err := f.runGrader(f.saveDownload(files{entries[0]: sources[entries[0]]}))
			require.NoError(t, err)
			f.assertTotals(f.saveDownload(files{entries[1]: sources[entries[1]]}), "Al (1) 8|Al.go 9")
			f.writeAdjustments("Participant 2,,,,,,Al.go\n")
			f.assertTotals("", "Al (1) 8|Al (2) 9")
			assert.Contains(t, f.readOutput(outdir.GradebookFile), "Participant 1,Al,8.00,-\nParticipant 2,Al,9.00,-\n")
		})
	}
}

func TestGradeClassIgnoresSubmissionByRosterIDAndReportsImportedScore(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = "Student,ID,SIS Login ID,Section,W (1)\nAl,1,al17,,9.00\nBo,2,bo18,,\n"
	f.writeAdjustments("al17,,ignore\n")
	report := f.assertTotals(f.saveDownload(files{"al_1_10_a.go": correctAnswer, "bo_2_11_a.go": correctAnswer}), "bo 9")
	assert.Equal(t, []string{"Al: no submission counts, and the gradebook still shows 9."}, report.ImportReport.Notes)
}

func TestGradeClassWritesOneFileForIndividuallyGradedCanvasGroup(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = canvasExport
	f.writeAdjustments("al,,,-3,,,,Did little\n")
	report := f.assertTotals(f.saveDownload(files{"al_1_10_a.go": correctAnswer, "bo_2_10_a.go": correctAnswer}), "al 6|bo 9")
	assert.Equal(t, 2, report.ImportReport.WrittenCount)
	assert.NotContains(t, f.readDeliveries(outdir.FeedbackZip)["10"], "Did little")
}

func TestGradeClassParsesCanvasGroupNameEndingInNumber(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = canvasExport
	f.assertTotals(f.saveDownload(files{"team_1_3_10_a.go": correctAnswer, "team_2_4_11_a.go": incorrectAnswer, "ed_5_2_1_a.go": correctAnswer}), "Cy 9|Di 8|ed 9")
	assert.Equal(t, canvasHeader+"Cy,3,,9.00\nDi,4,,8.00\nEd,5,,9.00\n", f.readOutput(outdir.GradebookFile))
}

func TestGradeClassWritesCanvasFeedbackInAttachmentType(t *testing.T) {
	f := newFixture(t)
	f.Assignment.Late, f.gradebookExport = &assignment.LatePolicy{FlatPercent: 10}, canvasExport
	f.writeAdjustments("Bo,,,,yes\nDi,,,,,,anon_Xy3\n")
	report := f.assertTotals(f.saveDownload(files{
		"al_LATE_1_10_a.go": correctAnswer, "al_LATE_1_11_hw.zip": files{"overlap.go": correctAnswer}.BuildZip(t), "bo_LATE_2_12_a.go": correctAnswer,
		"cy_3_13_a.ipynb": buildNotebook("code", "%%exercise overlap\n"+incorrectAnswer), "ed_5_text.html": "", "anon_Xy3_14_a.go": incorrectAnswer,
	}), "al 8.1|bo 9|cy 8|Di 8|ed needs-review")
	assert.Equal(t, []string{"ed"}, report.UndeliverableNames)
	deliveries := f.readDeliveries(outdir.FeedbackZip)
	assert.Equal(t, []string{"11", "12", "13", "14"}, listRecipientIDs(deliveries))
	assert.Contains(t, extractZip(t, deliveries["11"])["feedback.html"], "costs 10% of 9: 0.9 points")
	assert.Contains(t, deliveries["12"], "An extension was granted.")
	assert.Contains(t, deliveries["13"], `"nbformat":4`)
	assert.NoFileExists(t, filepath.Join(f.outputDirectory, outdir.ChangesZip))

	f.Assignment.Late = &assignment.LatePolicy{DailyPercent: 10}
	f.assertTotals("", "al needs-review|bo 9|cy 8|Di 8|ed needs-review")
	f.writeAdjustments("Bo,,,,yes\nDi,,,,,,anon_Xy3\nal,,,,1,2.5\ned,,,,,,mail\n")
	const totals = "al 7.2|bo 9|cy 8|Di 8|Ed 9"
	f.assertTotals(f.saveDownload(files{"mail.go": correctAnswer}), totals)
	assert.Equal(t, []string{"11"}, listRecipientIDs(f.readDeliveries(outdir.ChangesZip)))
	require.NoError(t, os.Remove(filepath.Join(f.outputDirectory, outdir.ChangesZip)))
	assert.Zero(t, f.assertTotals("", totals).ChangedFeedbackCount)
}

func TestGradeClassReadsLatenessAndDraftsFromMoodleWorksheet(t *testing.T) {
	f := newFixture(t)
	f.Assignment.Late = &assignment.LatePolicy{FlatPercent: 10, DailyPercent: 10, MaxPercent: 50}
	uploads := files{}
	for _, name := range []string{"Al_1", "Bo 2 B_2", "Cy_3", "Di_4"} {
		uploads[name+"_assignsubmission_file/a.go"] = correctAnswer
	}
	download := f.saveDownload(uploads)
	f.assertTotals(download, "Al needs-review|Bo 2 B needs-review|Cy needs-review|Di needs-review")
	assert.NoFileExists(t, filepath.Join(f.outputDirectory, outdir.FeedbackZip), "the numbers could be group ids")

	f.gradebookExport = "Identifier,Full name,Status,Grade,Last modified (grade)\nParticipant 1,Al,Submitted for grading,,-\n" +
		"Participant 2,Bo_2_B,Submitted for grading - 1 day 2 hours late,,-\nParticipant 3,Cy,Submitted for grading - 9 days late,,-\n" +
		"Participant 4,Di,Draft (not submitted),,-\n"
	f.assertTotals("", "Al 9|Bo 2 B needs-review|Cy needs-review|Di needs-review")
	f.assertTotals(download, "Al 9|Bo 2 B 6.3|Cy 4.5|Di needs-review")
	f.writeAdjustments("Di,,accept\nBo 2 B,,,,3 hours\n")
	f.assertTotals("", "Al 9|Bo 2 B 7.2|Cy 4.5|Di 9")
	deliveries := f.readDeliveries(outdir.FeedbackZip)
	assert.Len(t, deliveries, 4)
	assert.Equal(t, f.readPage("Bo 2 B (2)"), deliveries["2"])
	assert.Contains(t, deliveries["2"], "submitted 1 day 2 hours late")
}

func TestGradeClassPreservesGradebookOrReportsRemoval(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = canvasExport
	f.assertTotals(f.saveDownload(files{"al_1_10_a.go": correctAnswer}), "al 9")
	f.gradebookExport = ""
	assert.Empty(t, f.assertTotals("", "al 9").Warnings)
	assert.Equal(t, canvasHeader+"Al,1,,9.00\n", f.readOutput(outdir.GradebookFile))
	f.writeAdjustments("al,,,-1\n")
	assert.Contains(t, f.assertTotals("", "al 8").Warnings[0], "gradebook.csv was removed")
	assert.NoFileExists(t, filepath.Join(f.outputDirectory, outdir.GradebookFile))
}
