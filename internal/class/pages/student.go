// Package pages renders the students' feedback, and the report, the written
// answers and the table of scores for staff.
package pages

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/grader/report"
)

//go:embed *.html
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"formatNumber": scoring.FormatNumber, "escapePath": url.PathEscape, "formatPoints": formatPoints, "hasFullScore": hasFullScore,
	"renderMarkdown": renderMarkdown,
}).ParseFS(templateFiles, "*.html"))

// An Assignment is the assignment metadata that all page templates share.
type Assignment struct {
	Title string
	Set   exercise.Set
	Seed  *uint64 // shown only to staff
}

// A StudentPage is the feedback for one student or team.
type StudentPage struct {
	Assignment
	scoring.Score
	DisplayName   string
	AttemptNumber int
	IsForTeam     bool // the page omits per-member adjustments
	IsForStaff    bool // the page shows the hidden cases and each note's Advice
	PictureCache  *report.PictureCache
}

// RenderCard renders the results of v as HTML, with hidden cases' details only if p.IsForStaff.
func (p StudentPage) RenderCard(v scoring.GradedVersion) (template.HTML, error) {
	return report.Card{Result: v.Result, ShowSource: true, IsForStaff: p.IsForStaff, PictureCache: p.PictureCache}.HTML()
}

func formatPoints(e scoring.ExerciseResult) string {
	switch {
	case e.Score == nil && e.NeedsManualScore():
		return "scored by staff"
	case e.Score == nil:
		return "needs review"
	}
	points := scoring.FormatNumber(*e.Score) + " of " + scoring.FormatNumber(e.Exercise.Points)
	if e.Exercise.Bonus {
		points += " (bonus)"
	}
	return points
}

func hasFullScore(e scoring.ExerciseResult) bool {
	return e.Score != nil && *e.Score == exercise.RoundScore(e.Exercise.Points)
}

// GetTeamNotice returns the sentence that distinguishes a team's page from a student's, or "".
func (p StudentPage) GetTeamNotice() string {
	if !p.IsForTeam {
		return ""
	}
	notice := "This is the team's result. Your own mark can differ, and is in the gradebook."
	if !p.NeedsReview() && slices.ContainsFunc(p.Exercises, func(e scoring.ExerciseResult) bool { return e.Score == nil && e.NeedsManualScore() }) {
		notice += " The total here omits the points for written answers."
	}
	return notice
}

// RenderHTML returns the page as a self-contained document.
func (p StudentPage) RenderHTML() ([]byte, error) {
	var page bytes.Buffer
	err := templates.ExecuteTemplate(&page, "student.html", p)
	return page.Bytes(), err
}

// RenderText returns the student's view of the page as plain text.
func (p StudentPage) RenderText() []byte {
	text := fmt.Appendf(nil, "%s: feedback for %s\n\n", p.Title, p.DisplayName)
	if p.NeedsReview() {
		text = append(text, "There is no mark yet.\n"...)
	} else {
		text = fmt.Appendf(text, "%g of %g points\n", p.TotalScore, p.Set.GetMaxPoints())
	}
	if p.IsForTeam {
		text = fmt.Appendln(text, p.GetTeamNotice())
	}
	for _, n := range p.Notes {
		text = fmt.Appendln(text, n.Text)
	}
	for _, step := range p.AdjustmentDescriptions {
		text = fmt.Appendln(text, strings.TrimSpace(fmt.Sprintf("%s: %s %s", cmp.Or(step.ExerciseID, "Total"), step.Text, step.Comment)))
	}
	for _, e := range p.Exercises {
		text = fmt.Appendf(text, "\n%s (%s): %s\n", e.Exercise.Title, e.Exercise.ID, formatPoints(e))
		for _, v := range e.Versions {
			text = fmt.Appendf(text, "Graded from %s\n", v.Location)
			if e.Exercise.IsWritten() {
				text = fmt.Appendln(text, string(bytes.TrimSpace(v.Source)))
			} else {
				text = append(text, report.Card{Result: v.Result}.Text()...)
			}
		}
	}
	return text
}
