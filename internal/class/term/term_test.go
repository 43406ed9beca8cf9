package term

import (
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/internal/testkit/coursetest"
)

type assignmentResults = []results.StudentSummary

const noResult = -1

// newResult returns a result that grade matched to no roster entry.
func newResult(name string, total float64) results.StudentSummary {
	return results.StudentSummary{ID: "name:" + name, Name: name, FullName: name, HasResult: total != noResult, TotalScore: max(total, 0)}
}

func newCanvasResult(downloadName, id string, total float64) results.StudentSummary {
	s := newResult(downloadName, total)
	s.ID, s.CanvasID = "canvas:"+id, id
	return s
}

func newCanvasRosterEntry(firstName, lastName, id, login string, total float64) results.StudentSummary {
	s := newCanvasResult(normalizeKey(lastName+firstName), id, total)
	s.FullName, s.Login = lastName+", "+firstName, login
	s.LookupKeys = []string{s.Name, normalizeKey(firstName + lastName), id, s.Name + id, login}
	return s
}

func newMoodleRosterEntry(name, participant, email string, total float64) results.StudentSummary {
	s := newResult(name, total)
	s.ID, s.MoodleParticipantID, s.Email = "moodle:"+participant, participant, email
	s.LookupKeys = []string{normalizeKey(name), participant, normalizeKey(name + participant), normalizeKey(email)}
	return s
}

// newAssignments returns assignments labelled w1, w2 and so on, each with a maximum score of 10.
func newAssignments(weeks ...assignmentResults) (assignments []Assignment) {
	for i, students := range weeks {
		label := fmt.Sprint("w", i+1)
		assignments = append(assignments, Assignment{Summary: results.Summary{MaxScore: 10, Students: students}, Label: label, Directory: "/" + label, Weight: 1})
	}
	return assignments
}

// computeRows returns the CSV file's rows after the header.
func computeRows(t *testing.T, assignments []Assignment, overrideRows string) ([]string, error) {
	path := filepath.Join(coursetest.Files{"o.csv": "student,assignment,alias,excused\n" + overrideRows}.Write(t, t.TempDir()), "o.csv")
	overrides, err := ReadOverrides(path, assignments)
	if err != nil {
		return nil, err
	}
	report, err := ComputeReport(assignments, 0, overrides)
	return strings.Split(strings.TrimSpace(string(report.formatCSV())), "\n")[1:], err
}

func TestComputeReportJoinsStudentsOrReportsAmbiguity(t *testing.T) {
	jane := func(total float64) results.StudentSummary {
		return newCanvasRosterEntry("Jane", "Doe", "42", "jd7", total)
	}
	otherJane := newCanvasRosterEntry("Jane", "Doe", "43", "jd8", 1)
	ray := func(total float64) results.StudentSummary {
		return newCanvasRosterEntry("Ray", "Roe", "44", "rr1", total)
	}
	needsReview := jane(0)
	needsReview.NeedsReview, needsReview.ReviewReasons = true, []string{"It is a draft."}
	withRepository := []assignmentResults{{jane(10)}, {jane(noResult), newResult("repo-7", 5)}}
	withNewEmail := []assignmentResults{{newMoodleRosterEntry("Al", "1", "a@x.edu", 10)}, {newMoodleRosterEntry("Al", "1", "a@y.edu", 5)}}

	for name, test := range map[string]struct {
		weeks         []assignmentResults
		overrides     string
		expectedRows  []string
		expectedError string
	}{
		"download name, roster name and login": {
			weeks:        []assignmentResults{{newCanvasResult("doejane", "42", 10)}, {jane(5)}, {newResult("JD7", 3)}},
			expectedRows: []string{`"Doe, Jane",jd7,60.00,100.00,50.00,30.00,`},
		},
		"participant numbers swap between duplicate names": {
			weeks: []assignmentResults{
				{newMoodleRosterEntry("Al", "1", "a.b@x.edu", 10), newMoodleRosterEntry("Al", "2", "ab@x.edu", 2)},
				{newMoodleRosterEntry("Al", "1", "ab@x.edu", 4), newMoodleRosterEntry("Al", "2", "A.B@x.edu", 8)},
			},
			expectedRows: []string{"Al,a.b@x.edu,90.00,100.00,80.00,", "Al,ab@x.edu,30.00,20.00,40.00,"},
		},
		"no submission, late enrolment and bonus points": {
			weeks:        []assignmentResults{{jane(noResult)}, {jane(12), ray(10)}},
			expectedRows: []string{`"Doe, Jane",jd7,60.00,0.00,120.00,w1: no submission.`, `"Roe, Ray",rr1,50.00,0.00,100.00,w1: not in roster.`},
		},
		"excused": {
			weeks: []assignmentResults{{needsReview, ray(1)}, {jane(8), ray(1)}}, overrides: "jd7,w1,,yes\nRay Roe,w1,,yes\n44,w2,,TRUE\n",
			expectedRows: []string{`"Doe, Jane",jd7,80.00,EX,80.00,w1: excused.`, `"Roe, Ray",rr1,,EX,EX,w1: excused. w2: excused.`},
		},
		"needs review": {
			weeks:        []assignmentResults{{needsReview, needsReview}, {jane(8)}},
			expectedRows: []string{`"Doe, Jane",jd7,,,80.00,w1: needs review. It is a draft.`},
		},
		"duplicate names without a roster": {
			weeks:         []assignmentResults{{newResult("Al (1)", 1), newResult("Al (2)", 2)}, {newResult("Al (2)", 1), newResult("Al (1)", 2)}},
			expectedError: `"Al (1)" in w1 and "Al (2)" in w1 both match`,
		},
		"Canvas group graded without a roster": {
			weeks:        []assignmentResults{{jane(5), ray(5)}, {newCanvasResult("team_1", "42", 10)}},
			expectedRows: []string{`"Doe, Jane",jd7,75.00,50.00,100.00,`, `"Roe, Ray",rr1,,50.00,,"w2: needs review. ` + unlistedMemberReason + `"`},
		},
		"unknown name":    {weeks: withRepository, expectedError: `"repo-7" in w2 may be the same person as "Doe, Jane" (jd7)`},
		"alias":           {weeks: withRepository, overrides: "jd7,,repo-7,\n", expectedRows: []string{`"Doe, Jane",jd7,75.00,100.00,50.00,`}},
		"misspelled name": {weeks: withRepository, overrides: "Jnae Doe,,repo-7,\n", expectedError: `may be the same person as "Doe, Jane"`},
		"confirmed as another person": {
			weeks: withRepository, overrides: "repo-7,,,\n",
			expectedRows: []string{`"Doe, Jane",jd7,50.00,100.00,0.00,w2: no submission.`, "repo-7,,25.00,0.00,50.00,w1: not in roster."},
		},
		"name of two students":      {weeks: []assignmentResults{{jane(1), otherJane}, {newResult("Jane Doe", 5)}}, expectedError: `could be "Doe, Jane" (jd7) or "Doe, Jane" (jd8)`},
		"two results for a student": {weeks: []assignmentResults{{jane(1), newResult("jd7", 5)}}, expectedError: "both match the student"},
		"login of two Canvas ids":   {weeks: []assignmentResults{{jane(1)}, {newCanvasRosterEntry("Jo", "Day", "9", "jd7", 1)}}, expectedError: "Canvas ids are 9 and 42"},
		"changed address":           {weeks: withNewEmail, expectedError: `"Al" (a@y.edu) in w2 may be the same person as "Al" (a@x.edu)`},
		"alias for an address":      {weeks: withNewEmail, overrides: "a@y.edu,,a@x.edu,\n", expectedRows: []string{"Al,a@y.edu,75.00,100.00,50.00,"}},

		"override for two students":    {weeks: []assignmentResults{{jane(1), otherJane}}, overrides: "Jane Doe,w1,,yes\n", expectedError: `line 2: student "Jane Doe" could be`},
		"override for unknown student": {weeks: withRepository, overrides: "Zoe,w1,,yes\n", expectedError: `no student has the name or id "Zoe"`},
		"alias matching no record":     {weeks: withRepository, overrides: "jd7,w1,repo-7,\n", expectedError: `alias "repo-7" matches no student`},
		"alias used twice":             {weeks: withRepository, overrides: "jd7,,repo-7,\nZoe,,repo-7,\n", expectedError: "line 3: line 2 assigns"},
		"unknown assignment":           {weeks: withRepository, overrides: "jd7,w3,,yes\n", expectedError: `"w3" matches 0 assignments`},
		"excused without assignment":   {weeks: withRepository, overrides: "jd7,,,yes\n", expectedError: "assignment is empty"},
		"invalid excused cell":         {weeks: withRepository, overrides: "jd7,w1,,maybe\n", expectedError: `got "maybe"`},
	} {
		t.Run(name, func(t *testing.T) {
			rows, err := computeRows(t, newAssignments(test.weeks...), test.overrides)
			if test.expectedError != "" {
				require.ErrorContains(t, err, test.expectedError)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, test.expectedRows, rows)
		})
	}
}

// Each student's score is a function of the student's index, so a wrong join produces an incorrect score.
func TestComputeReportNeverAssignsResultToWrongStudent(t *testing.T) {
	names := []string{"Jane Doe", "Jane Doe", "Doe Jane", "Ray Roe"}
	conformance.Check(t, func(t *rapid.T) {
		weeks := make([]assignmentResults, 3)
		hasOnlyRosters := true
		for w := range weeks {
			hasRoster := w == 0 || rapid.Bool().Draw(t, "has roster")
			hasOnlyRosters = hasOnlyRosters && hasRoster
			for i, participant := range rapid.Permutation([]string{"1", "2", "3", "4"}).Draw(t, "participant numbers") {
				total := rapid.SampledFrom([]float64{float64(i + 1), noResult}).Draw(t, "total")
				s := newMoodleRosterEntry(names[i], participant, fmt.Sprintf("student%d@example.edu", i), total)
				if !hasRoster {
					s.LookupKeys, s.Email = nil, ""
				} else if w == 1 {
					s.Email = "" // format 2 did not store Email
				}
				if hasRoster || s.HasResult {
					weeks[w] = append(weeks[w], s)
				}
			}
		}
		report, err := ComputeReport(newAssignments(weeks...), 0, nil)
		if err != nil {
			require.False(t, hasOnlyRosters, "every student has an id, but: %v", err)
			return
		}
		require.Len(t, report.Rows, len(names))
		for _, row := range report.Rows {
			for _, score := range row.Scores {
				if score.Status == Graded {
					require.Equal(t, fmt.Sprintf("student%g@example.edu", score.Points-1), row.ID)
				}
			}
		}
	})
}

func TestComputeTotalMatchesExhaustiveSearch(t *testing.T) {
	conformance.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 7).Draw(t, "assignment count")
		dropCount := rapid.IntRange(0, count).Draw(t, "drop count")
		scores, assignments := make([]Score, count), make([]Assignment, count)
		for i := range count {
			scores[i].Percent = float64(rapid.IntRange(0, 120).Draw(t, "percent"))
			scores[i].Status = rapid.SampledFrom([]ScoreStatus{Graded, Graded, Graded, Excused}).Draw(t, "status")
			assignments[i].Weight = rapid.SampledFrom([]float64{1, 0.5, 3, 20}).Draw(t, "weight")
			assignments[i].IsNeverDropped = rapid.IntRange(0, 4).Draw(t, "never drop") == 4
		}
		// computeMeanWithout returns the mean without the dropped scores, or -1 if the set of dropped indices is not
		// allowed.
		computeMeanWithout := func(droppedSet uint) float64 {
			var weightedSum, weightSum float64
			for i, score := range scores {
				if isDropped := droppedSet>>i&1 == 1; isDropped && assignments[i].IsNeverDropped {
					return -1
				} else if !isDropped && score.Status != Excused {
					weightedSum += assignments[i].Weight * score.Percent
					weightSum += assignments[i].Weight
				}
			}
			if weightSum == 0 || bits.OnesCount(droppedSet) > dropCount {
				return -1
			}
			return weightedSum / weightSum
		}
		expected := -1.0
		for droppedSet := range uint(1) << count {
			expected = max(expected, computeMeanWithout(droppedSet))
		}
		total := computeTotal(scores, assignments, dropCount)
		if expected < 0 {
			require.Nil(t, total)
			return
		}
		require.InDelta(t, expected, *total, 0.00501)
		var droppedSet uint
		for i, score := range scores {
			if score.IsDropped {
				droppedSet |= 1 << i
			}
		}
		require.InDelta(t, expected, computeMeanWithout(droppedSet), 1e-6)
	})
}

// The release that wrote each format produced the files in testdata.
func TestComputeReportJoinsDirectoriesOfEarlierFormats(t *testing.T) {
	assignments, err := ReadAssignments([]string{"testdata/format2/moodle1", "testdata/format2/moodle2"})
	require.NoError(t, err)
	rows, err := computeRows(t, assignments, "")
	require.NoError(t, err)
	assert.Equal(t, []string{
		"Jane Doe,jd1exampleedu,100.00,100.00,100.00,",
		"Jane Doe,jd2exampleedu,0.00,0.00,0.00,moodle2: no submission.",
		"Ray Roe,rrexampleedu,50.00,0.00,100.00,moodle1: no submission.",
	}, rows)

	assignments, err = ReadAssignments([]string{"testdata/format1"})
	require.NoError(t, err)
	report, err := ComputeReport(assignments, 0, nil)
	require.NoError(t, err)
	var totals []string
	for _, row := range report.Rows {
		totals = append(totals, row.Name+" "+row.ID+" "+row.Scores[0].formatCell())
	}
	assert.Equal(t, []string{"Ann Roy  90.00", "cut  ", "doejane 42 90.00", "doejane 43 90.00", "essay 44 0.00", "two  "}, totals)
}

func TestWriteFilesEscapesNamesAndPreservesEditedCSV(t *testing.T) {
	const name = `=1+1<script>alert(1)</script>`
	result := newResult(name, 5)
	result.FeedbackPagePath = "feedback/a#b?.html"
	assignments := newAssignments(assignmentResults{result})
	directory := t.TempDir()
	assignments[0].Directory = filepath.Join(directory, "javascript:w1")
	report, err := ComputeReport(assignments, 0, nil)
	require.NoError(t, err)
	require.NoError(t, report.WriteFiles(directory))
	require.NoError(t, report.WriteFiles(directory))

	csvText, err := os.ReadFile(filepath.Join(directory, CSVFileName))
	require.NoError(t, err)
	assert.Equal(t, "\ufeffstudent,id,total,w1,notes\n'"+name+",,50.00,50.00,\n", string(csvText))
	pageText, err := os.ReadFile(filepath.Join(directory, PageFileName))
	require.NoError(t, err)
	page, err := goquery.NewDocumentFromReader(strings.NewReader(string(pageText)))
	require.NoError(t, err)
	assert.Equal(t, name, page.Find("tbody th").Text())
	assert.Equal(t, "./javascript:w1/feedback/a%23b%3F.html", page.Find("tbody a").AttrOr("href", ""))

	coursetest.Files{CSVFileName: string(csvText) + "a note"}.Write(t, directory)
	assert.ErrorContains(t, report.WriteFiles(directory), "may have been edited")
}
