package class_test

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/pages"
	"example.com/broadphase/internal/testkit/coursetest"
)

// correctAnswer and incorrectAnswer are answers to overlap that score 9 and 8.
var correctAnswer, incorrectAnswer = buildOverlap("", ""), buildOneCaseFailure("return true")

// A gradingFixture is one assignment's output directory, which a test grades repeatedly.
type gradingFixture struct {
	*testing.T
	*class.Grader
	outputDirectory string
	gradebookExport string // the content of --gradebook, if any
	isIndividual    bool
	exportDelay     time.Duration // added to the export's modification time
}

func newFixture(t *testing.T) *gradingFixture {
	t.Parallel()
	return &gradingFixture{T: t, Grader: newGrader(t, coursetest.FindCourse(t), nil), outputDirectory: t.TempDir()}
}

// saveDownload writes the files of download to disk, and returns the download's path.
func (f *gradingFixture) saveDownload(download files) string { return download.Write(f, f.TempDir()) }

// runGrader calls GradeClass with the fixture's options. downloadPath may be "".
func (f *gradingFixture) runGrader(downloadPath string) (*pages.ClassReport, error) {
	options := class.Options{DownloadPath: downloadPath, OutputDirectory: f.outputDirectory}
	if f.gradebookExport != "" {
		var err error
		path := filepath.Join(files{"a.csv": f.gradebookExport}.Write(f, f.TempDir()), "a.csv")
		require.NoError(f, os.Chtimes(path, time.Time{}, time.Now().Add(f.exportDelay)))
		options.Gradebook, err = gradebook.OpenExport(path, gradebook.Options{AssignmentTitle: "W", MaxScore: f.Set.GetMaxPoints(), IsGradedIndividually: f.isIndividual})
		require.NoError(f, err)
	}
	return f.GradeClass(f.Context(), options)
}

// assertTotals grades downloadPath, and compares grades.csv with expected, such as "al 9|bo needs-review".
func (f *gradingFixture) assertTotals(downloadPath, expected string) *pages.ClassReport {
	f.Helper()
	report, err := f.runGrader(downloadPath)
	require.NoError(f, err)
	var actual []string
	for _, line := range strings.Split(strings.TrimSpace(f.readOutput(outdir.GradesFile)), "\n")[1:] {
		cells := strings.Split(line, ",")
		if cells[1] == "" {
			cells[1] = "needs-review"
		}
		actual = append(actual, cells[0]+" "+cells[1])
	}
	assert.Equal(f, expected, strings.Join(actual, "|"))
	return report
}

func (f *gradingFixture) writeAdjustments(rows string) {
	files{adjust.FileName: adjust.InitialContent + rows}.Write(f, f.outputDirectory)
}

func (f *gradingFixture) readOutput(name string) string {
	return readFile(f.T, f.outputDirectory, name)
}

func (f *gradingFixture) readPage(name string) string {
	return f.readOutput(filepath.Join(outdir.FeedbackDir, name+".html"))
}

// recipientIDPattern captures the number by which a platform routes a feedback file: Moodle's number, or Canvas's attachment
// id.
var recipientIDPattern = regexp.MustCompile(`^[^_/]*_(?:(\d+)_assignsubmission_file_/feedback\.html|[^_]+_(\d+)_feedback\.\w+)$`)

// readDeliveries returns the files of the feedback archive zipName, keyed by recipient id.
func (f *gradingFixture) readDeliveries(zipName string) files {
	deliveries := files{}
	for name, content := range extractZip(f.T, f.readOutput(zipName)) {
		require.Regexp(f, recipientIDPattern, name)
		m := recipientIDPattern.FindStringSubmatch(name)
		require.NotContains(f, deliveries, m[1]+m[2])
		deliveries[m[1]+m[2]] = content
	}
	return deliveries
}

func extractZip(t *testing.T, content string) files {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	require.NoError(t, err)
	extracted := files{}
	for _, entry := range archive.File {
		reader, err := entry.Open()
		require.NoError(t, err)
		text, err := io.ReadAll(reader)
		require.NoError(t, err)
		extracted[entry.Name] = string(text)
	}
	return extracted
}
