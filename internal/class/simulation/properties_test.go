package simulation

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/testkit/lms"
)

// readFeedback returns the text of all the feedback that user can open on the platform.
func (f *platformFixture) readFeedback(user lms.User) string {
	var texts []string
	for _, file := range f.platform.Feedback(user) {
		if filepath.Ext(file.Name) == ".zip" {
			texts = slices.AppendSeq(texts, maps.Values(f.extractZip(file.Content)))
		} else {
			texts = append(texts, file.Content)
		}
	}
	return strings.Join(texts, "\n")
}

// readPages returns the files of the directory feedback by name.
func (f *platformFixture) readPages() map[string]string {
	entries, err := os.ReadDir(filepath.Join(f.directory, "out", "feedback"))
	require.NoError(f.t, err)
	pages := map[string]string{}
	for _, entry := range entries {
		pages[entry.Name()] = f.readOutput(filepath.Join("feedback", entry.Name()))
	}
	return pages
}

// findForeignData returns the strings in text that reader must not receive: another student's staff comment or
// e-mail address, or code of which reader is not an author.
func (f *platformFixture) findForeignData(reader lms.User, text string) []string {
	var foreign []string
	for _, other := range f.users {
		if other != reader {
			foreign = append(foreign, formatCommentMarker(other), other.Email())
		}
		if !slices.Contains(f.platform.ListCoauthors(reader), other) {
			foreign = append(foreign, formatCodeMarker(other))
		}
	}
	return slices.DeleteFunc(foreign, func(marker string) bool { return !strings.Contains(text, marker) })
}

func (f *platformFixture) checkPrivacy() {
	f.t.Helper()
	for _, user := range f.users {
		require.Empty(f.t, f.findForeignData(user, f.readFeedback(user)), "%s sees other students' data on the platform", user.Login)
	}
	for name, page := range f.readPages() {
		hasValidReader := slices.ContainsFunc(f.users, func(user lms.User) bool { return len(f.findForeignData(user, page)) == 0 })
		require.True(f.t, hasValidReader, "feedback/%s mixes the data of several students", name)
	}
}

// checkGrades compares the platform with the oracle. previousGrades are from before the import.
func (f *platformFixture) checkGrades(previousGrades map[string]float64, isExportStale bool) {
	f.t.Helper()
	for _, user := range f.users {
		expected := f.oracle.computeExpectation(user)
		expected.maySkipImport = expected.maySkipImport || isExportStale
		grade, isGraded := f.platform.Grade(user)
		previousGrade, wasGraded := previousGrades[user.Login]
		if expected.maySkipImport && grade == previousGrade && isGraded == wasGraded {
			continue
		}
		require.True(f.t, isGraded, "%s has no grade, expected one of %v", user.Login, expected.validGrades)
		require.Contains(f.t, expected.validGrades, grade, "%s has the grade %g", user.Login, grade)

		// Canvas rejects feedback on an attempt that is no longer the latest.
		if !expected.maySkipImport && !f.oracle.histories[user].hasPendingAttempt() {
			marker := formatCodeMarker(f.platform.ListCoauthors(user)[0])
			require.True(f.t, strings.Contains(f.readFeedback(user), marker), "%s has a grade but no feedback", user.Login)
		}
	}
}

// snapshotOutput returns the output files that students or the platform receive.
func (f *platformFixture) snapshotOutput() map[string]string {
	snapshot := f.readPages()
	for _, name := range []string{"grades.csv", "gradebook.csv", "adjustments.csv"} {
		snapshot[name] = f.readOutput(name)
	}
	for name, content := range f.extractZip(f.readOutput("feedback.zip")) {
		if filepath.Ext(name) == ".zip" { // compare without modification times
			content = strings.Join(slices.Sorted(maps.Values(f.extractZip(content))), "\n")
		}
		snapshot["feedback.zip/"+name] = content
	}
	return snapshot
}

// checkRegrade asserts that grading again with arguments, which must contain no new information,
// changes no output.
func (f *platformFixture) checkRegrade(arguments []string) {
	f.t.Helper()
	f.t.Logf("staff grade again with the arguments %q", arguments)
	expected := f.snapshotOutput()
	require.NoError(f.t, f.runGrade(arguments...))
	actual := f.snapshotOutput()
	require.ElementsMatch(f.t, slices.Collect(maps.Keys(expected)), slices.Collect(maps.Keys(actual)), "regrading changed the set of files")
	for name, content := range expected {
		require.Equal(f.t, content, actual[name], "regrading changed %s", name)
	}
}
