package simulation

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/cli"
	"example.com/broadphase/internal/testkit/lms"
	"example.com/broadphase/scenefile/sheet"
)

// runTerm joins the output directories of weeks, and returns the first three columns of term.csv.
func runTerm(t *testing.T, weeks ...*platformFixture) (rows []string) {
	outputDirectory := t.TempDir()
	arguments := []string{"term", "--out", outputDirectory}
	for _, week := range weeks {
		arguments = append(arguments, filepath.Join(week.directory, "out"))
	}
	var output strings.Builder
	require.Zero(t, cli.Main(arguments, &output, &output), output.String())
	table, err := sheet.Load(filepath.Join(outputDirectory, "term.csv"), []string{"student", "id", "total"})
	require.NoError(t, err)
	for _, row := range table.Rows {
		rows = append(rows, strings.Join(row.Cells[:3], "|"))
	}
	return rows
}

func TestTermCommandJoinsDuplicateNamesWithSwappedParticipantIDs(t *testing.T) {
	t.Parallel()
	first := newFixture(t, t, assignmentSettings{mode: moodle, users: []lms.User{jane, otherJane}})
	first.submitVersion(jane, versionA)
	first.gradeAndImportScores(newDownload)

	renumberedJane, renumberedOtherJane := jane, otherJane
	renumberedJane.ID, renumberedOtherJane.ID = otherJane.ID, jane.ID
	second := newFixture(t, t, assignmentSettings{
		mode: moodleTeams, users: []lms.User{renumberedOtherJane, renumberedJane},
		groups: []lms.Group{newGroup(3, "Red", renumberedJane), newGroup(4, "Blue", renumberedOtherJane)},
	})
	second.submitVersion(renumberedJane, versionB)
	second.gradeAndImportScores(newDownload)
	assert.Equal(t, []string{"Jane Doe|jdoex@example.edu|85.00", "Jane Doe|jdoey@example.edu|0.00"}, runTerm(t, first, second))
}

func TestTermGivesNoZeroToExcusedStudentOrUnlistedCanvasGroupMember(t *testing.T) {
	t.Parallel()
	users := []lms.User{ann, bob}
	first := newFixture(t, t, assignmentSettings{mode: canvas, users: users})
	first.excuseUser(ann)
	first.submitVersion(bob, rejectedVersion)
	first.gradeAndImportScores(newDownload)

	second := newFixture(t, t, assignmentSettings{mode: canvasGroups, users: users, groups: []lms.Group{newGroup(1, "Red", users...)}})
	second.submitVersion(bob, versionA)
	second.gradeAndImportScores(newDownload)
	assert.Equal(t, []string{"A, Ann|sis-aann|90.00", "Roe, Bob|sis-broe|"}, runTerm(t, first, second))

	second.appendAdjustmentRow(map[string]string{"student": bob.Login, "submission": "red"})
	require.NoError(t, second.runGrade())
	assert.Equal(t, []string{"A, Ann|sis-aann|90.00", "Roe, Bob|sis-broe|45.00"}, runTerm(t, first, second))
}
