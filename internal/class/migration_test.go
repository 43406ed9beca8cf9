package class_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/course/assignment"
)

// extractReleaseFixture extracts a zip of inputs and outputs of a released version, and returns its directory.
func (f *gradingFixture) extractReleaseFixture(zipName, assignmentName string) string {
	directory := extractZip(f.T, readFile(f.T, "testdata", zipName)).Write(f, f.TempDir())
	a, err := assignment.Load(filepath.Join(directory, assignmentName))
	require.NoError(f, err)
	f.Grader, err = class.NewGrader(f.Set[0].Course, a)
	require.NoError(f, err)
	return directory
}

func TestGradeClassMigratesFormat1(t *testing.T) {
	f := newFixture(t)
	directory := f.extractReleaseFixture("version1.zip", "week1.yaml")
	f.outputDirectory = filepath.Join(directory, "marks")
	extra := f.saveDownload(files{"late.zip": readFile(t, directory, "in", "doejane_42_7_submission.zip")})
	report := f.assertTotals(extra, "Ann Roy 9|cut needs-review|doejane (42) 9|doejane (43) 9|essay 0|late 9|two needs-review")
	assert.Len(t, report.ListChangedRows(), 1)
	assert.Contains(t, f.readPage("doejane (43)"), "submitted late")
	assert.NoFileExists(t, filepath.Join(f.outputDirectory, outdir.FeedbackDir, "Ann-Roy.html"))

	report = f.assertTotals(filepath.Join(directory, "in"), "Ann Roy 9|cut needs-review|doejane (42) 9|doejane (43) 9|essay needs-review|late 9|two needs-review")
	assert.Equal(t, []int{0, 2}, []int{report.ExecutedAnswerCount, report.FeedbackCount})
}

// Each class in version2.zip was graded from "in" and then from "mail", which replaced one student's answer.
func TestGradeClassMigratesFormat2WithUnchangedScores(t *testing.T) {
	for platform, test := range map[string]struct {
		totals         string
		upload         files
		totalsAfterNew string
	}{
		"canvas": {
			"al 8.5|bo 6.3|Cy 9.5|Di 8.5|ed 0|Fa 6|gu needs-review|hu 9",
			files{"al_1_20_a.go": correctAnswer}, "al needs-review|bo 6.3|Cy 9.5|Di 8.5|ed 0|Fa 6|gu needs-review|hu 9",
		},
		"moodle": {
			"Al 9|Bo 6.3|Cy needs-review|Di 7.2|Ed 7.2",
			files{"Al.go": correctAnswer}, "Al needs-review|Bo 6.3|Cy needs-review|Di 7.2|Ed 7.2",
		},
	} {
		t.Run(platform, func(t *testing.T) {
			f := newFixture(t)
			directory := filepath.Join(f.extractReleaseFixture("version2.zip", "week.yaml"), platform)
			f.outputDirectory = filepath.Join(directory, "marks")
			assert.Empty(t, f.assertTotals("", test.totals).ListChangedRows())
			f.gradebookExport = readFile(t, directory, "export.csv")
			for range 2 {
				assert.Empty(t, f.assertTotals(filepath.Join(directory, "in"), test.totals).ListChangedRows())
			}
			f.assertTotals(f.saveDownload(test.upload), test.totalsAfterNew)
		})
	}
}
