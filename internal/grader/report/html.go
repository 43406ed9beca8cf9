package report

import (
	_ "embed"
	"html/template"
	"strings"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/harness/runner"
)

//go:embed card.html
var cardSource string

var cardTemplate = template.Must(template.New("card").Funcs(template.FuncMap{
	"formatStatusIcon": FormatStatusIcon,
	"splitBackquotes":  func(s string) []string { return strings.Split(s, "`") },
	"isOdd":            func(i int) bool { return i%2 == 1 },
}).Parse(cardSource))

// HTML renders the card as an HTML fragment. The fragment has no script or style sheet, so it renders
// identically in an untrusted notebook.
func (c Card) HTML() (template.HTML, error) { return executeTemplate("card", c) }

func executeTemplate[V Card | NotAttempted](name string, view V) (template.HTML, error) {
	var s strings.Builder
	err := cardTemplate.ExecuteTemplate(&s, name, view)
	return template.HTML(s.String()), err
}

// FindFirstFailure returns the index of the first failing case, or -1. Cases are in order of
// difficulty, so the card expands and draws that one.
func (c Card) FindFirstFailure() int {
	for i, o := range c.ListVisibleOutcomes() {
		if !o.Passed {
			return i
		}
	}
	return -1
}

// RenderPicture renders the picture of case i, or returns "" if that case passed or is past the limit
// on pictures.
func (c Card) RenderPicture(i int) template.HTML {
	const maxPictures = 3
	shown := c.ListVisibleOutcomes()
	switch earlierFailureCount := i - check.CountPassed(shown[:i]); {
	case shown[i].Passed:
	case c.PictureCache == nil && earlierFailureCount == 0:
		return renderPicture(shown[i].Picture, failureAltText)
	case c.PictureCache != nil && (earlierFailureCount < maxPictures || i >= len(c.Cases)):
		return c.PictureCache.getOrRender(shown[i].Picture)
	}
	return ""
}

// FormatDetail returns the failure message and the output of o.
func (c Card) FormatDetail(o runner.Outcome) string {
	detail := c.FormatFailure(o)
	if o.Output != "" {
		detail += "\nprinted:\n" + o.Output
	}
	return strings.TrimSpace(detail)
}
