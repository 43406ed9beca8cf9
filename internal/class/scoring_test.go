package class_test

import (
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradeClassAppliesAdjustmentsToNamedStudent(t *testing.T) {
	f := newFixture(t)
	f.gradebookExport = "Student,ID,SIS Login ID,Section,W (1)\nAl,1,a1,,\nBo,2,b2,,\nCy,3,c3,,\nDi,4,d4,,\nEd,5,e5,,\nFa,6,f6,,\n"
	download := f.saveDownload(files{
		"al.go": incorrectAnswer, "bo.pdf": "%PDF", "repo-7.go": correctAnswer, "extra.go": incorrectAnswer,
		"cy/hw.zip": files{"overlap.go": incorrectAnswer}.BuildZip(t), "cy/hw (1).zip": files{"overlap.go": correctAnswer}.BuildZip(t),
	})
	const unadjusted, adjusted = "al 8|bo needs-review|cy needs-review|extra 8|repo-7 9", "al 10|bo 7|cy 9|Di 8|Ed 6"
	f.assertTotals(download, unadjusted)
	assert.Contains(t, f.readPage("cy"), "cy/hw (1).zip scores 9 and cy/hw.zip scores 8.")

	f.writeAdjustments("a1,overlap,8.5,,,,,Only a <b>typo\nal,,,+3\nbo,overlap,7\nbo,bound,0\ncy,,accept\nd4,,,-1,,,repo-7\nextra,,ignore\nEd,,,,,,,On paper\nEd,,6\nFa,,,-1\n")
	report := f.assertTotals("", adjusted)
	assert.Zero(t, report.ExecutedAnswerCount)
	assert.Contains(t, report.Warnings[0], "Fa has no submission")
	assert.Equal(t, canvasHeader+"Al,1,,10.00\nBo,2,,7.00\nCy,3,,9.00\nDi,4,,8.00\nEd,5,,6.00\n", f.readOutput(outdir.GradebookFile))
	assert.Regexp(t, `(?s)from 8 to 8.5.*Only a &lt;b&gt;typo.*added 3 points.*between 0 and 10`, f.readPage("al"))
	assert.Contains(t, f.readPage("Ed (5)"), "On paper")
	f.gradebookExport = ""
	assert.Empty(t, f.assertTotals(download, adjusted).ListChangedRows(), "the roster is stored")
	f.assertTotals(f.saveDownload(files{"Ed.go": correctAnswer}), "al 10|bo 7|cy 9|Di 8|Ed needs-review")

	for rows, message := range map[string]string{
		"Zoe,,1":                        `line 2: nobody is named "Zoe"`,
		"al,,1\na1,,2":                  "line 3: line 2 gives al a mark too",
		"d4,,,,,,repo-8":                `0 submissions are named "repo-8"`,
		"Zoe,,,,,,repo-7":               "0 students in the gradebook",
		"d4,,,,,,repo-7\nd4,,,,,,extra": "another submission",
		"d4,,,,,,al\nal,,,-1":           `"al" is ambiguous`,
	} {
		f.writeAdjustments(rows)
		_, err := f.runGrader("")
		assert.ErrorContains(t, err, message)
	}
	f.writeAdjustments("")
	f.assertTotals("", "al 8|bo needs-review|cy needs-review|Ed 9|extra 8|repo-7 9")
}

func TestGradeClassNotesOmittedWrittenScoreOnSharedCanvasPage(t *testing.T) {
	f := newFixture(t)
	question := f.Catalog.FilterWritten()[0]
	var err error
	f.Grader, err = class.NewGrader(question.Course, assignment.Assignment{ExerciseNames: []string{"overlap", question.ID}})
	require.NoError(t, err)
	upload := files{question.File(): "Because."}.BuildZip(t)
	f.writeAdjustments("al," + question.ID + ",3\nbo," + question.ID + ",2\n")
	f.assertTotals(f.saveDownload(files{"al_1_10_a.zip": upload, "bo_2_10_a.zip": upload}), "al 3|bo 2")
	page := extractZip(t, f.readDeliveries(outdir.FeedbackZip)["10"])["feedback.html"]
	assert.Regexp(t, `(?s)omits the points for written answers.*scored by staff`, page)
}

func TestGradeClassRequiresReviewOfUnscoredWrittenAnswer(t *testing.T) {
	f := newFixture(t)
	question := f.Catalog.FilterWritten()[0]
	var err error
	f.Grader, err = class.NewGrader(question.Course, assignment.Assignment{
		ExerciseNames: []string{"overlap", question.ID}, BonusNames: []string{"bound"}, PointOverrides: map[string]float64{"overlap": 9, "bound": 5, question.ID: 3},
	})
	require.NoError(t, err)
	bound := coursetest.ReadFile(t, question.Course, coursetest.LoadExercise(t, question.Course, "bound").SolutionFile())
	f.assertTotals(f.saveDownload(files{
		"al.zip":   files{"overlap.go": correctAnswer, "bound.go": bound, question.File(): "Because <script>of al."}.BuildZip(t),
		"bo.ipynb": buildNotebook("code", "%%exercise overlap\n"+correctAnswer, "markdown", ipynb.FormatAnswerHeading(question.ID)+"\n\nBecause of bo."),
		"cy.go":    correctAnswer,
	}), "al needs-review|bo needs-review|cy 9")
	assert.Regexp(t, `(?s)marking guide.*Because &lt;script&gt;of al\..*al,`+question.ID+`,MARK.*Because of bo\.`, f.readOutput(outdir.QuestionsFile))
	assert.NotContains(t, f.readPage("al"), "marking guide")

	f.writeAdjustments("al," + question.ID + ",3\nbo,,accept\n")
	f.assertTotals("", "al 17|bo needs-review|cy 9")
	assert.Contains(t, f.readPage("al"), "<b>17</b> of 12 points")
	f.assertTotals(f.saveDownload(files{"al.go": incorrectAnswer}), "al 16|bo needs-review|cy 9")
	f.assertTotals(f.saveDownload(files{"al.zip": files{question.File(): "For another reason."}.BuildZip(t)}), "al needs-review|bo needs-review|cy 9")
}

func TestGradeClassReportsSimilarAnswersToStaff(t *testing.T) {
	f := newFixture(t)
	long := buildOverlap("", "n := 0\nfor _, k := range []int{2, 0, 1} { switch { case k > 7: n -= 10; case k*k > 9: n -= 20; default: n++ } }\n"+
		"for n > 3 { n-- }\nif n*n > 90 && a.Min[n] < b.Max[n+1] { return false }")
	download := files{"al.go": long, "bo.go": regexp.MustCompile(`\bk\b`).ReplaceAllString(long, "axis") + "// renamed", "cy.go": correctAnswer, "di.go": correctAnswer}
	sources := filepath.Join(t.TempDir(), "sources")
	report, err := f.GradeClass(t.Context(), class.Options{DownloadPath: f.saveDownload(download), OutputDirectory: f.outputDirectory, SourcesDirectory: sources})
	require.NoError(t, err)
	assert.Equal(t, []pages.SimilarityGroupRow{{SubmissionNames: []string{"al", "bo"}, ExerciseIDs: []string{"overlap"}, ComparisonPagePath: "similarity/1.html"}}, report.SimilarityGroupRows)
	assert.Contains(t, f.readOutput("similarity/1.html"), "axis")
	assert.Equal(t, long, readFile(t, sources, "overlap", "students", "al", "overlap.go"))
	assert.Contains(t, readFile(t, sources, "overlap", "base", "overlap.go"), "package overlap")
}
