// Package roster matches submissions to students and teams, and resolves the names in adjustments.csv. A name
// that resolves to two different sets of students is an error.
package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/scenefile/sheet"
)

// A Roster is the list of students in a gradebook export.
type Roster struct {
	Platform     submissions.Platform `json:"system,omitempty"`     // the source of PlatformID, if the export has ids
	IsTranslated bool                 `json:"translated,omitempty"` // the export's headers are not in English
	People       []*Person            `json:"people"`
}

// A Person is one student's row in the export.
type Person struct {
	Name       string   `json:"name"`
	PlatformID string   `json:"id,omitempty"` // Canvas's user id, or Moodle's participant number
	SISID      string   `json:"sis_id,omitempty"`
	Login      string   `json:"login,omitempty"`
	Email      string   `json:"email,omitempty"`
	LookupKeys []string `json:"keys"` // every name and identifier, normalized by submissions.FoldName
	IsExcused  bool     `json:"excused,omitempty"`

	// TeamName, StatusText and SubmittedAt are from Moodle's grading worksheet.
	TeamName    string `json:"team,omitempty"`
	StatusText  string `json:"status,omitempty"`
	SubmittedAt string `json:"submitted_at,omitempty"`

	ExportRow sheet.Row `json:"-"`
}

// participantPattern matches the worksheet's identifier, "Participant 17" in any language.
var participantPattern = regexp.MustCompile(`^\pL[^\d@]*(\d+)$`)

// Parse reads the students in a Canvas or Moodle export.
func Parse(table sheet.Table) (r Roster) {
	firstName, lastName, fullName := table.FindColumn("firstname"), table.FindColumn("lastname", "surname"), table.FindColumn("student", "fullname")
	id, identifier := table.FindColumn("id"), table.FindColumn("identifier")
	r.IsTranslated = firstName < 0 && fullName < 0 && identifier < 0
	switch {
	case id >= 0 && !r.IsTranslated:
		r.Platform = submissions.Canvas
	case identifier >= 0:
		r.Platform, id = submissions.Moodle, identifier
	case r.IsTranslated && !slices.ContainsFunc(table.Rows, func(row sheet.Row) bool { return !participantPattern.MatchString(row.Cell(0)) }):
		r.Platform, id = submissions.Moodle, 0
		if isNameColumn(table, 1) { // with anonymous grading, column 1 is the status
			fullName = 1
		}
	case r.IsTranslated:
		firstName, lastName = 0, 1
	}
	for _, row := range table.Rows {
		p := &Person{
			ExportRow: row, Name: strings.TrimSpace(row.Cell(fullName) + row.Cell(firstName) + " " + row.Cell(lastName)),
			SISID: row.Cell(table.FindColumn("sisuserid", "idnumber")), Login: row.Cell(table.FindColumn("sisloginid", "username")),
		}
		if m := participantPattern.FindStringSubmatch(row.Cell(id)); r.Platform == submissions.Moodle && m != nil {
			p.PlatformID, p.TeamName, p.StatusText = m[1], row.Cell(table.FindColumn("group")), row.Cell(table.FindColumn("status"))
			p.SubmittedAt = strings.Trim(row.Cell(table.FindColumn("lastmodifiedsubmission")), "-")
		} else if r.Platform == submissions.Canvas {
			p.PlatformID = strings.TrimSuffix(row.Cell(id), ".0") // a data frame library may save the id as a float
		}
		if r.Platform != "" && p.PlatformID == "" { // skip a non-student row, such as Canvas's Points Possible
			continue
		}
		surname, givenName, _ := strings.Cut(p.Name, ",")
		p.addKeys(p.Name, givenName+surname, row.Cell(lastName)+row.Cell(firstName), p.PlatformID, p.Name+p.PlatformID, row.Cell(id), p.SISID, p.Login)
		for _, cell := range row.Cells {
			if user, _, isEmail := strings.Cut(cell, "@"); isEmail && !strings.Contains(cell, " ") {
				p.Email = cmp.Or(p.Email, cell)
				p.addKeys(cell, user)
			}
		}
		p.Name = cmp.Or(p.Name, row.Cell(id))
		r.People = append(r.People, p)
	}
	return r
}

func (p *Person) addKeys(names ...string) {
	for _, name := range names {
		if key := submissions.FoldName(name); key != "" && !slices.Contains(p.LookupKeys, key) {
			p.LookupKeys = append(p.LookupKeys, key)
		}
	}
}

// isNameColumn reports whether the column of table at index column has no empty cell, and mostly distinct
// values.
func isNameColumn(table sheet.Table, column int) bool {
	values := map[string]bool{}
	for _, row := range table.Rows {
		values[row.Cell(column)] = true
	}
	return !values[""] && 2*len(values) > len(table.Rows)
}

func (r Roster) filterPeople(matches func(*Person) bool) (people []*Person) {
	for _, p := range r.People {
		if matches(p) {
			people = append(people, p)
		}
	}
	return people
}

// FindPeopleByName returns the people who have name as their name, e-mail address, login or id.
func (r Roster) FindPeopleByName(name string) []*Person {
	key := submissions.FoldName(name)
	return r.filterPeople(func(p *Person) bool { return slices.Contains(p.LookupKeys, key) })
}

// FindPeopleByOrigin returns the people whom the name or platform id of o may identify.
func (r Roster) FindPeopleByOrigin(o submissions.Origin) []*Person {
	if o.PlatformID == "" || o.Platform != r.Platform {
		return r.FindPeopleByName(o.RawName)
	}
	key := submissions.FoldName(o.RawName)
	return r.filterPeople(func(p *Person) bool {
		// A Moodle group id may equal a participant number, so on Moodle the name must also match.
		return p.PlatformID == o.PlatformID && (o.Platform == submissions.Canvas || slices.Contains(p.LookupKeys, key+o.PlatformID) || p.isNameContainedIn(key))
	})
}

func (p *Person) isNameContainedIn(key string) bool {
	return !slices.ContainsFunc(strings.Fields(p.Name), func(word string) bool { return !strings.Contains(key, submissions.FoldName(word)) })
}

// hasCanvasName reports whether name consists of the words of p's name, in any order.
func (p *Person) hasCanvasName(name string) bool {
	key := submissions.FoldName(name)
	return len(key) == len(submissions.FoldName(p.Name)) && p.isNameContainedIn(key)
}

// MatchCanvasUser implements [submissions.Options.MatchCanvasUser].
func (r Roster) MatchCanvasUser(id, name string) submissions.UserMatch {
	switch i := slices.IndexFunc(r.People, func(p *Person) bool { return p.PlatformID == id }); {
	case i < 0 || r.Platform != submissions.Canvas:
		return submissions.NoMatch
	case r.People[i].hasCanvasName(name):
		return submissions.FullMatch
	}
	return submissions.IDMatch
}

// GetStudentID returns the stable id of the student p or, if p is nil, of the owner of o.
func (r Roster) GetStudentID(p *Person, o submissions.Origin) string {
	switch {
	case p != nil && p.PlatformID != "":
		return strings.ToLower(string(r.Platform)) + ":" + p.PlatformID
	case p != nil:
		return "roster:" + cmp.Or(p.SISID, p.Login, p.Email, p.Name)
	case o.Platform == submissions.Canvas && o.PlatformID != "":
		return "canvas:" + o.PlatformID
	}
	return "name:" + strings.ToLower(o.GetFileName())
}
