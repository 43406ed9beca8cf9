package roster

import (
	"slices"
	"strings"

	"example.com/broadphase/internal/class/submissions"
)

// A Team is a group on the platform.
type Team struct {
	ID      string    // a stable id, such as "moodle-group:Red"
	Members []*Person // in Canvas, only the members that appeared in a download
}

// HasTeams reports whether the roster is the worksheet of a Moodle team assignment.
func (r Roster) HasTeams() bool {
	return slices.ContainsFunc(r.People, func(p *Person) bool { return p.TeamName != "" })
}

// findMoodleTeam returns the one group in the worksheet that name identifies, or nil.
func (r Roster) findMoodleTeam(name string) *Team {
	key := submissions.FoldName(name)
	members := r.filterPeople(func(p *Person) bool { return p.TeamName != "" && submissions.FoldName(p.TeamName) == key })
	hasSeveralGroups := func() bool {
		return slices.ContainsFunc(members, func(p *Person) bool { return p.TeamName != members[0].TeamName })
	}
	if hasSeveralGroups() { // "Team 1.1" and "Team 11" normalize to the same key; a download replaces underscores with spaces
		members = slices.DeleteFunc(members, func(p *Person) bool { return p.TeamName != name && strings.ReplaceAll(p.TeamName, "_", " ") != name })
	}
	if len(members) == 0 || hasSeveralGroups() {
		return nil
	}
	return &Team{ID: "moodle-group:" + members[0].TeamName, Members: members}
}

// findTeam returns the team that owns a submission, or nil. Canvas labels a group's entry with the group's name
// and the user id of one member.
func (r Roster) findTeam(o submissions.Origin, formerUserIDs []string) *Team {
	if o.Platform != submissions.Canvas {
		return r.findMoodleTeam(o.RawName)
	}
	if r.MatchCanvasUser(o.PlatformID, o.RawName) != submissions.IDMatch {
		return nil
	}
	members := r.filterPeople(func(p *Person) bool {
		return p.PlatformID == o.PlatformID || slices.Contains(formerUserIDs, p.PlatformID)
	})
	return &Team{ID: "canvas-group:" + o.RawName, Members: members}
}
