package simulation

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/cli"
	"example.com/broadphase/internal/testkit/coursetest"
	"example.com/broadphase/internal/testkit/lms"
)

// The two students named Jane Doe differ only in id and login. The ids collide with group ids and names.
var (
	ann       = lms.User{ID: 1, FirstName: "Ann", LastName: "A", Login: "aann"} // Ann's name in a Canvas download equals her login
	bob       = lms.User{ID: 2, FirstName: "Bob", LastName: "Roe", Login: "broe"}
	jane      = lms.User{ID: 3, FirstName: "Jane", LastName: "Doe", Login: "jdoex"}
	otherJane = lms.User{ID: 4, FirstName: "Jane", LastName: "Doe", Login: "jdoey"}
	zoe       = lms.User{ID: 7, FirstName: "Zoë", LastName: "O'Hara-Li", Login: "zoli"}

	dueDate = time.Date(2026, 1, 9, 12, 0, 0, 0, time.UTC)
)

// A platformMode is a platform with its group settings.
type platformMode string

const (
	canvas                 platformMode = "Canvas"
	canvasGroups           platformMode = "Canvas groups"
	canvasIndividualGrades platformMode = "Canvas groups graded individually"
	moodle                 platformMode = "Moodle"
	moodleTeams            platformMode = "Moodle teams"
)

func (m platformMode) isMoodle() bool { return m == moodle || m == moodleTeams }

// A latePolicy is the assignment file's late rule, in percent.
type latePolicy struct{ flatPercent, dailyPercent float64 }

type assignmentSettings struct {
	mode       platformMode
	latePolicy latePolicy
	users      []lms.User
	groups     []lms.Group
}

func (s assignmentSettings) findGroup(user lms.User) (lms.Group, bool) {
	return lms.Assignment{Groups: s.groups}.FindGroup(user)
}

// A downloadMode is an enumeration that selects the bulk download argument of the grade command.
type downloadMode string

const (
	newDownload      downloadMode = "a new download"
	noDownload       downloadMode = "no download"
	previousDownload downloadMode = "the previous download"
	firstDownload    downloadMode = "the first download"
)

// testReporter is implemented by both *testing.T and *rapid.T.
type testReporter interface {
	require.TestingT
	Helper()
	Logf(format string, args ...any)
}

// A platformFixture is one assignment on a simulated platform, with the instructor's
// files and an oracle for the grades. It logs each event, to reproduce a failure.
type platformFixture struct {
	assignmentSettings
	t           testReporter
	parentTest  *testing.T // owns the temporary directory
	platform    lms.Platform
	oracle      *oracle
	currentTime time.Time
	directory   string

	downloadPaths []string
	lastArguments []string

	// isExportReusable is false if no grader could use the latest export safely with a later
	// download: it describes an attempt that was not downloaded, or lacks a later EX.
	isExportReusable bool
}

func newFixture(parent *testing.T, t testReporter, s assignmentSettings) *platformFixture {
	t.Logf("settings: %+v", s)
	f := &platformFixture{assignmentSettings: s, t: t, parentTest: parent, currentTime: dueDate.Add(-48 * time.Hour), directory: parent.TempDir()}
	assignment := lms.Assignment{Title: string(s.mode), MaxPoints: maxPoints, DueDate: dueDate, Users: s.users, Groups: s.groups}
	f.platform = lms.NewCanvas(assignment, s.mode == canvasIndividualGrades)
	if s.mode.isMoodle() {
		f.platform = lms.NewMoodle(assignment)
	}
	f.oracle = newOracle(s, f.platform)
	text := assignmentYAML + "title: " + assignment.Title + "\n"
	if s.latePolicy != (latePolicy{}) {
		text += fmt.Sprintf("late: {percent: %g, daily: %g}\n", s.latePolicy.flatPercent, s.latePolicy.dailyPercent)
	}
	f.writeFile("week.yaml", text)
	return f
}

func (f *platformFixture) writeFile(name, content string) string {
	return filepath.Join(coursetest.Files{name: content}.Write(f.parentTest, f.directory), name)
}

// readOutput returns a file of the output directory, or "" if it does not exist.
func (f *platformFixture) readOutput(name string) string {
	content, err := os.ReadFile(filepath.Join(f.directory, "out", name))
	if !errors.Is(err, fs.ErrNotExist) {
		require.NoError(f.t, err)
	}
	return string(content)
}

func (f *platformFixture) extractZip(content string) map[string]string {
	files := map[string]string{}
	if content == "" {
		return files
	}
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	require.NoError(f.t, err)
	for _, file := range archive.File {
		reader, err := file.Open()
		require.NoError(f.t, err)
		data, err := io.ReadAll(reader)
		require.NoError(f.t, err)
		files[file.Name] = string(data)
	}
	return files
}

// advanceClock advances the simulated clock to dueDate + offset, if that is later than now.
func (f *platformFixture) advanceClock(offset time.Duration) {
	if target := dueDate.Add(offset); target.After(f.currentTime) {
		f.currentTime = target
	}
}

func (f *platformFixture) submitVersion(user lms.User, v answerVersion) {
	f.uploadAttempt(user, v, "submission.zip", false)
}

func (f *platformFixture) uploadAttempt(user lms.User, v answerVersion, fileName string, isDraft bool) {
	f.currentTime = f.currentTime.Add(2 * time.Minute)
	f.t.Logf("%s uploads version %q as %s at due date + %v (draft: %t)", user.Login, v, fileName, f.currentTime.Sub(dueDate), isDraft)
	content := buildSubmission(f.parentTest, f.platform.ListCoauthors(user)[0], v)
	f.platform.Submit(user, lms.Attempt{File: lms.File{Name: fileName, Content: content}, UploadTime: f.currentTime, IsDraft: isDraft})
	f.oracle.recordAttempt(user, attempt{version: v, uploadTime: f.currentTime, isDraft: isDraft})
}

// grantExtension postpones the due date of user on the platform by extension. Canvas sets a group assignment's
// due dates by group.
func (f *platformFixture) grantExtension(user lms.User, extension time.Duration) {
	f.t.Logf("%s gets an extension of %v on the platform", user.Login, extension)
	recipients := f.platform.ListCoauthors(user)
	if f.mode.isMoodle() {
		recipients = []lms.User{user}
	}
	for _, recipient := range recipients {
		f.platform.GrantExtension(recipient, dueDate.Add(extension))
	}
}

// excuseUser excuses user on Canvas, which can change the member who represents a group in the download.
func (f *platformFixture) excuseUser(user lms.User) {
	f.t.Logf("%s is excused on the platform", user.Login)
	f.platform.(*lms.Canvas).ExcuseUser(user)
	f.oracle.histories[user].isExcused = true
	f.isExportReusable = false
}

// addAdjustment appends user's row to adjustments.csv. A Canvas download names one
// member of a group, so the row of a group's member also names the group's submission.
func (f *platformFixture) addAdjustment(user lms.User, kind adjustmentKind) {
	cells := map[string]string{"student": user.Email(), "comment": formatCommentMarker(user), string(kind): adjustmentValues[kind]}
	if !f.mode.isMoodle() {
		cells["student"] = user.Login
	}
	if group, ok := f.findGroup(user); ok && f.mode == canvasGroups {
		cells["submission"] = lms.SanitizeCanvasName(group.Name)
	}
	f.appendAdjustmentRow(cells)
	f.oracle.recordAdjustment(user, kind)
}

// appendAdjustmentRow adds a row to the adjustments.csv that grade wrote. cells is indexed by column name.
func (f *platformFixture) appendAdjustmentRow(cells map[string]string) {
	f.t.Logf("staff add the adjustment %v", cells)
	text := f.readOutput("adjustments.csv")
	header, _, _ := strings.Cut(strings.TrimPrefix(text, "\ufeff"), "\n")
	var row []string
	for column := range strings.SplitSeq(strings.TrimSpace(header), ",") {
		row = append(row, cells[column])
	}
	f.writeFile("out/adjustments.csv", text+strings.Join(row, ",")+"\n")
}

// runGrade runs the grade command with arguments. If the command fails, runGrade returns the output as an error.
func (f *platformFixture) runGrade(arguments ...string) error {
	f.lastArguments = arguments
	command := []string{"grade", "--assignment", filepath.Join(f.directory, "week.yaml"), "--out", filepath.Join(f.directory, "out")}
	var output strings.Builder
	if exitCode := cli.Main(append(command, arguments...), &output, &output); exitCode != 0 {
		return fmt.Errorf("grade exited with code %d: %s", exitCode, output.String())
	}
	return nil
}

// gradeAndImportScores grades with a new export, imports the output, and checks the grades and the feedback.
func (f *platformFixture) gradeAndImportScores(mode downloadMode) {
	f.t.Helper()
	f.t.Logf("staff grade %s with a new export, and import", mode)
	f.currentTime = f.currentTime.Add(2 * time.Minute)
	arguments := append(f.prepareDownload(mode), "--gradebook", f.writeFile("export.csv", f.platform.ExportGrades(f.currentTime)))
	require.NoError(f.t, f.runGrade(arguments...))
	f.oracle.recordRun(mode == newDownload, true)
	f.isExportReusable = !f.oracle.hasPendingAttempt()
	f.t.Logf("grades.csv:\n%sgradebook.csv:\n%s", f.readOutput("grades.csv"), f.readOutput("gradebook.csv"))

	previousGrades := f.listGrades()
	require.NoError(f.t, f.platform.ImportGrades(f.readOutput("gradebook.csv"), f.currentTime))
	ignoredPaths := f.platform.UploadFeedback(f.extractZip(f.readOutput("feedback.zip")))
	f.t.Logf("ignored feedback files: %q", ignoredPaths)
	f.checkPrivacy()
	f.checkGrades(previousGrades, false)
}

// gradeDownloadWithoutExport grades a new download, and imports nothing.
func (f *platformFixture) gradeDownloadWithoutExport() {
	f.t.Helper()
	f.t.Logf("staff grade a new download without an export")
	require.NoError(f.t, f.runGrade(f.prepareDownload(newDownload)...))
	f.oracle.recordRun(true, false)
	f.checkPrivacy()
}

// gradeDownloadWithStaleExport grades a new download with the previous export, and imports the grades.
// The platform may skip any row of that import, but no imported grade may be wrong.
func (f *platformFixture) gradeDownloadWithStaleExport() {
	f.t.Helper()
	f.t.Logf("staff grade a new download with the previous export, and import")
	require.NoError(f.t, f.runGrade(append(f.prepareDownload(newDownload), "--gradebook", filepath.Join(f.directory, "export.csv"))...))
	f.oracle.recordRun(true, false)
	previousGrades := f.listGrades()
	require.NoError(f.t, f.platform.ImportGrades(f.readOutput("gradebook.csv"), f.currentTime))
	f.checkGrades(previousGrades, true)
}

// prepareDownload returns the arguments that specify the download that mode selects.
func (f *platformFixture) prepareDownload(mode downloadMode) []string {
	switch mode {
	case noDownload:
		return nil
	case firstDownload:
		return []string{f.downloadPaths[0]}
	case newDownload:
		archive := coursetest.Files(f.platform.DownloadSubmissions()).BuildZip(f.parentTest)
		f.downloadPaths = append(f.downloadPaths, f.writeFile(fmt.Sprintf("download%d.zip", len(f.downloadPaths)), archive))
	}
	return []string{f.downloadPaths[len(f.downloadPaths)-1]}
}

// listGrades returns the grades on the platform by login.
func (f *platformFixture) listGrades() map[string]float64 {
	grades := map[string]float64{}
	for _, user := range f.users {
		if grade, ok := f.platform.Grade(user); ok {
			grades[user.Login] = grade
		}
	}
	return grades
}
