package gradebook_test

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/testkit/coursetest"
)

func openExport(t *testing.T, text string, o gradebook.Options) (*gradebook.Export, error) {
	o.MaxScore, o.AssignmentTitle = 10, cmp.Or(o.AssignmentTitle, "Week 1")
	return gradebook.OpenExport(filepath.Join(coursetest.Files{"a.csv": text}.Write(t, t.TempDir()), "a.csv"), o)
}

const (
	canvasExport = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Week 1 (901),Current Score\n,,,,,,Manual Posting,\n" +
		"    Points Possible,,,,,5.00,10.00,(read only)\n\"Doe, Jane\",42,s1,jd7,A,3,§,=1+1\n\"Roe, Ray\",43,s2,rr1,A,4,6,\n"
	moodleWorksheet = "\ufeffIdentifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\r\n" +
		"\"Participant 11\",\"Jane Doe\",Submitted for grading,§,10.00,Yes,-,Good\r\n\"Participant 12\",\"Ray Roe\",No submission,,10.00,Yes,-,"

	// Canvas reads Student, ID and Section by position. A row of Points Possible would set the points again.
	canvasHeader = "Student,ID,Section,Week 1 (901)\n"
	canvasImport = canvasHeader + "\"Doe, Jane\",42,A,7.50\n"
	// Moodle requires these three columns in comma-separated UTF-8, and would treat a Feedback
	// comments column as a change.
	moodleHeader = "Identifier,Full name,Grade,Last modified (grade)\n"
	moodleImport = moodleHeader + "Participant 11,Jane Doe,7.50,-\n"
)

var (
	canvasOrigin = submissions.Origin{RawName: "doejane", Platform: submissions.Canvas, PlatformID: "42"}
	moodleOrigin = submissions.Origin{RawName: "Jane Doe", Platform: submissions.Moodle, PlatformID: "11"}
)

func TestWriteImportContainsOnlyChangedScores(t *testing.T) {
	replace := func(export string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(export) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(canvasExport, "§", ""))
	for name, test := range map[string]struct {
		export         string
		origin         submissions.Origin
		options        gradebook.Options
		expected, note string
	}{
		"Canvas":      {export: canvasExport, origin: canvasOrigin, expected: canvasImport},
		"UTF-16":      {export: utf16, origin: canvasOrigin, expected: canvasImport},
		"retyped":     {export: replace(canvasExport, "Student,ID", "STUDENT,id"), origin: canvasOrigin, expected: canvasImport},
		"by login":    {export: canvasExport, origin: submissions.Origin{RawName: "JD7"}, expected: canvasImport},
		"by name":     {export: canvasExport, origin: submissions.Origin{RawName: "jane_doe"}, expected: canvasImport},
		"old Mac":     {export: replace(canvasExport, "\n", "\r"), origin: canvasOrigin, expected: canvasImport},
		"Latin-1":     {export: replace(canvasExport, "Jane", "Ren\xe9", "§", ""), origin: submissions.Origin{RawName: "René Doe"}, expected: replace(canvasImport, "Jane", "René")},
		"semicolons":  {export: replace(canvasExport, ", ", ", ", ",", ";", "10.00", "10,00"), origin: canvasOrigin, expected: canvasImport},
		"formula":     {export: replace(canvasExport, "Doe", "=Doe"), origin: canvasOrigin, expected: replace(canvasImport, "Doe", "'=Doe")},
		"scaled":      {export: replace(canvasExport, "10.00", "100"), origin: canvasOrigin, options: gradebook.Options{ShouldScale: true}, expected: replace(canvasImport, "7.50", "75.00")},
		"no section":  {export: "Student,ID,Week 1 (901)\n\"Doe, Jane\",42.0\n", origin: canvasOrigin, expected: replace(canvasImport, "42,A", "42.0,")},
		"split names": {export: "LastName,FirstName,ID,Section,Week 1 (1)\nDoe,Jane,42,A,\n", origin: canvasOrigin, expected: "LastName,FirstName,ID,Section,Week 1 (1)\nDoe,Jane,42,A,7.50\n"},
		"new column":  {export: replace(canvasExport, " (901)", ""), origin: canvasOrigin, expected: replace(canvasImport, " (901)", "\nPoints Possible,,,10.00")},

		"imported":     {export: replace(canvasExport, "§", "7.5"), origin: canvasOrigin, expected: canvasHeader},
		"regraded":     {export: replace(canvasExport, "§", "6.00"), origin: canvasOrigin, expected: canvasImport},
		"edited since": {export: replace(canvasExport, "§", "9"), origin: canvasOrigin, expected: canvasHeader, note: "somebody entered 9"},
		"replaced":     {export: replace(canvasExport, "§", "9"), origin: canvasOrigin, options: gradebook.Options{ShouldOverwrite: true}, expected: canvasImport},
		"excused":      {export: replace(canvasExport, "§", "EX"), origin: canvasOrigin, options: gradebook.Options{ShouldOverwrite: true}, expected: canvasHeader, note: "says EX"},

		"worksheet": {export: moodleWorksheet, origin: moodleOrigin, expected: moodleImport},
		"locked":    {export: replace(moodleWorksheet, "Yes", "No"), origin: moodleOrigin, expected: moodleHeader, note: "locked"},
		"blind": {export: "Identifier,Grade,Last modified (grade)\nParticipant 11,,-\n", origin: submissions.Origin{RawName: "Participant", Platform: submissions.Moodle, PlatformID: "11"},
			expected: "Identifier,Grade,Last modified (grade)\nParticipant 11,7.50,-\n"},
		"German": {export: "ID,Vollständiger Name,Bewertung,Bestwertung,Abgabe,Geändert,Feedback\nTeilnehmer/in11,Jane Doe,,\"10,00\",\"Montag, 9:30\",-,\n",
			origin: moodleOrigin, options: gradebook.Options{ColumnName: "Bewertung"}, expected: "ID,Bewertung,Geändert\nTeilnehmer/in11,7.50,-\n"},
		"Moodle gradebook": {export: "First name,Last name,Email address,Quiz: Q (Real),Assignment: Week 1 (Real),Course total (Real)\nJane,Doe,j@example.com,2,-,2\n",
			origin: moodleOrigin, expected: "First name,Last name,Email address,Assignment: Week 1 (Real)\nJane,Doe,j@example.com,7.50\n"},
	} {
		export, err := openExport(t, strings.Replace(test.export, "§", "", 1), test.options)
		require.NoError(t, err, name)
		people := export.FindPeopleByOrigin(test.origin)
		require.Len(t, people, 1, name)
		var output strings.Builder
		report, err := export.WriteImport(&output, map[*roster.Person]gradebook.StudentScore{people[0]: {TotalScore: 7.5, IssuedTotals: []float64{6}}})
		require.NoError(t, err)
		assert.Equal(t, test.expected, output.String(), name)
		if notes := strings.Join(report.Notes, " "); test.note == "" {
			assert.Empty(t, notes, name)
		} else {
			assert.Contains(t, notes, test.note, name)
		}
	}
}

func TestFindPeopleByOriginRejectsWrongIDOrName(t *testing.T) {
	team := submissions.Origin{RawName: "Team A", Platform: submissions.Moodle, PlatformID: "11"}
	for text, origin := range map[string]submissions.Origin{
		canvasExport:                          {RawName: "doejane", Platform: submissions.Canvas, PlatformID: "99"},
		moodleWorksheet:                       team,
		"Identifier,Grade\nParticipant 11,\n": team,
		strings.ReplaceAll(canvasExport, "Roe, Ray", "रितु"): {RawName: "रीता"},
	} {
		export, err := openExport(t, text, gradebook.Options{})
		require.NoError(t, err)
		assert.Empty(t, export.FindPeopleByOrigin(origin), origin.RawName)
	}
}

func TestWriteImportCapsBonusOnlyForMoodle(t *testing.T) {
	for text, expected := range map[string]string{canvasExport: ",12.00", moodleWorksheet: ",10.00"} {
		export, err := openExport(t, strings.Replace(text, "§", "", 1), gradebook.Options{})
		require.NoError(t, err)
		var output strings.Builder
		_, err = export.WriteImport(&output, map[*roster.Person]gradebook.StudentScore{export.People[0]: {TotalScore: 12}})
		require.NoError(t, err)
		assert.Contains(t, output.String(), expected)
	}
}

func TestOpenExportRejectsInvalidFile(t *testing.T) {
	for message, export := range map[string]string{
		"no header":                             "a,b\n1,2\n",
		"no students":                           "Student,ID,Week 1 (1)\n",
		"add --scale":                           strings.ReplaceAll(canvasExport, "10.00", "20"),
		`"Week 1 (901)", "Week 1 (7)"`:          strings.ReplaceAll(canvasExport, "Current Score", "Week 1 (7)"),
		`no column for marks is named "Week 1"`: strings.ReplaceAll(canvasExport, "Week 1", "Midterm"),
		`one of "Assignment: Midterm (Real)"`:   "First name,Last name,Assignment: Midterm (Real)\nJane,Doe,88\n",
		"close the quote":                       canvasExport + `"Poe,44`,
	} {
		_, err := openExport(t, export, gradebook.Options{})
		assert.ErrorContains(t, err, message)
	}
}

func TestOpenExportNeverSelectsAnotherColumn(t *testing.T) {
	for _, o := range []gradebook.Options{{AssignmentTitle: "Week 1.1"}, {ColumnName: "ID"}, {ColumnName: "Current Score"}, {AssignmentTitle: "Section"}, {}} {
		path := filepath.Join(coursetest.Files{"a.csv": strings.ReplaceAll(canvasExport, "Week 1", "Week 11")}.Write(t, t.TempDir()), "a.csv")
		_, err := gradebook.OpenExport(path, o)
		assert.ErrorContains(t, err, `--column one of "Quiz (7)", "Week 11 (901)"`, o)
	}
}
