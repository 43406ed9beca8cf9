package roster_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
)

func TestParseStatusReadsMoodleStatusText(t *testing.T) {
	for text, expected := range map[string]roster.WorksheetStatus{
		"Submitted for grading":                                                            {HasSubmission: true},
		"Submitted for grading - 1 day 12 hours late - Graded":                             {HasSubmission: true, LateDays: 1.5},
		"Submitted for grading - 2 days late":                                              {HasSubmission: true, LateDays: 2, IsRoundedDown: true},
		"Draft (not submitted) - 6 hours late":                                             {HasSubmission: true, IsDraft: true, LateDays: 0.25},
		"No submission - Assignment is overdue by: 3 days 1 hour":                          {},
		"Submitted for grading - Extension granted until: Monday, 4 January 2027, 9:00 AM": {HasSubmission: true},
	} {
		assert.Equal(t, expected, (&roster.Person{StatusText: text}).ParseStatus(), text)
	}
}

func TestMergeUploadsDistinguishesTeamsWithEqualFoldedNames(t *testing.T) {
	r := roster.Roster{Platform: submissions.Moodle, People: []*roster.Person{
		{Name: "Al", PlatformID: "1", TeamName: "Team 1_1"}, {Name: "Bo", PlatformID: "2", TeamName: "Team 11"},
	}}
	all, err := r.MergeUploads(nil, []submissions.Upload{
		{Origin: submissions.Origin{RawName: "Team 1 1", Platform: submissions.Moodle, PlatformID: "2"}},
		{Origin: submissions.Origin{RawName: "team11", Platform: submissions.Moodle, PlatformID: "1"}},
	})
	require.NoError(t, err)
	assert.Equal(t, r.People[:1], all[0].Team.Members)
	assert.Nil(t, all[1].Team)
}
