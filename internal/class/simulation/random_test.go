package simulation

import (
	"flag"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/broadphase/internal/testkit/conformance"
	"example.com/broadphase/internal/testkit/lms"
)

// defaultCheckCount is the number of histories for each mode. Each history runs grade several times.
const defaultCheckCount = "1"

func TestGradeCommandMatchesOracleOnRandomHistories(t *testing.T) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		require.NoError(t, checks.Value.Set(defaultCheckCount))
	}
	for _, m := range []platformMode{canvas, canvasGroups, canvasIndividualGrades, moodle, moodleTeams} {
		t.Run(string(m), func(parent *testing.T) {
			conformance.Check(parent, func(t *rapid.T) { runRandomHistory(t, newFixture(parent, t, drawSettings(t, m))) })
		})
	}
}

func drawChoice[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func drawSettings(t *rapid.T, m platformMode) assignmentSettings {
	s := assignmentSettings{mode: m, users: []lms.User{ann, bob, jane, otherJane, zoe}}
	s.latePolicy = drawChoice(t, "late policy", latePolicy{flatPercent: 50}, latePolicy{flatPercent: 10, dailyPercent: 10}, latePolicy{})
	if m == canvas || m == moodle {
		return s
	}
	members := rapid.Permutation(s.users).Draw(t, "members")
	ids := rapid.Permutation([]int{2, 3, 1, 12}).Draw(t, "group ids")
	names := rapid.Permutation([]string{"team_1", "team_2", "team", "Red", "7", "Lab_3_B"}).Draw(t, "group names")
	for i, size := range drawChoice(t, "group sizes", []int{2, 2, 1}, []int{3, 2}, []int{2, 2}, []int{2, 1}) {
		s.groups = append(s.groups, lms.Group{ID: ids[i], Name: names[i], Members: members[:size]})
		members = members[size:]
	}
	return s
}

// runRandomHistory alternates the students' and the staff's actions with grading runs.
func runRandomHistory(t *rapid.T, f *platformFixture) {
	f.submitVersion(drawChoice(t, "first student", f.users...), versionA)
	for round := range rapid.IntRange(3, 5).Draw(t, "round count") {
		// Round 0 is before the due date, and round n can be up to n days and 20 minutes late.
		if round > 0 {
			f.advanceClock(time.Duration(round-1)*24*time.Hour + drawChoice(t, "delay", 5*time.Hour, 20*time.Minute, -time.Hour))
		}
		for _, user := range f.users {
			runRandomAction(t, f, user)
		}
		runRandomGrading(t, f)
	}
	f.gradeAndImportScores(newDownload)
	f.checkRegrade(drawChoice(t, "regrade arguments", f.lastArguments, nil))
}

func runRandomAction(t *rapid.T, f *platformFixture, user lms.User) {
	h := f.oracle.histories[user]
	switch drawChoice(t, "action", "submit", "none", "adjust", "submit", "none", "extend") {
	case "submit":
		v := drawChoice(t, "version", versionA, versionB, versionA, versionB, rejectedVersion, otherWeekVersion)
		fileName := drawChoice(t, "file name", "submission.zip", "submission-1.zip", "2_week.zip")
		f.uploadAttempt(user, v, fileName, f.mode.isMoodle() && drawChoice(t, "draft", false, false, false, false, true))
	case "adjust":
		if h.adjustment == "" && h.findLatestDownloadedAttempt() != nil {
			f.addAdjustment(user, drawChoice(t, "adjustment", scoreDeltaAdjustment, scoreAdjustment, extensionAdjustment, lateAdjustment))
		}
	case "extend":
		if !f.mode.isMoodle() && drawChoice(t, "excuse instead", false, true, false) {
			f.excuseUser(user)
		} else {
			f.grantExtension(user, 24*time.Hour)
		}
	}
}

func runRandomGrading(t *rapid.T, f *platformFixture) {
	if len(f.downloadPaths) == 0 {
		f.gradeAndImportScores(newDownload)
		return
	}
	choice := drawChoice(t, "download", newDownload, noDownload, newDownload, previousDownload, firstDownload)
	export := drawChoice(t, "export", "new", "new", "new", "none", "stale")
	switch {
	case choice == newDownload && export == "none":
		f.gradeDownloadWithoutExport()
	case choice == newDownload && export == "stale" && f.isExportReusable:
		f.gradeDownloadWithStaleExport()
	case choice == firstDownload && f.mode.isMoodle() && f.oracle.hasPendingAttempt():
		// With a worksheet that shows a new attempt, Moodle's old download is identical to a re-upload of the old answers.
		f.gradeAndImportScores(previousDownload)
	default:
		f.gradeAndImportScores(choice)
	}
}
