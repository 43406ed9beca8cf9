package site

import (
	"html/template"
	"path"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/assignment"
)

// listExtraManualPages returns the manual pages that the site publishes in addition to those of a
// release. docs/exercises.md is excluded, because it quotes solutions.
func listExtraManualPages(a assignment.Assignment) []string {
	if a.FormatVersion != 0 { // a site restricted by an assignment file is for students
		return nil
	}
	return []string{"docs/map.md", "docs/figures.md", "docs/instructors.md", "docs/grading.md", "docs/site.md", "docs/architecture.md"}
}

// A manualPage is one rendered file of docs/.
type manualPage struct {
	page
	Body template.HTML
}

func (s *site) registerManual() {
	names := slices.DeleteFunc(s.listReleasedFiles(), func(name string) bool { return path.Dir(name) != "docs" })
	first := []string{"docs/setup.md", "docs/students.md"} // the page paths in ascending priority
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(first, b) - slices.Index(first, a) })
	for _, name := range names {
		a := &manualPage{page: page{FileName: "manual-" + strings.TrimSuffix(path.Base(name), ".md") + ".html", sourcePath: name}}
		s.ManualPages, s.routes[name] = append(s.ManualPages, a), a.FileName
	}
	s.routes["docs"] = "manual.html"
}

func (s *site) renderManual() error {
	for _, a := range s.ManualPages {
		body, err := s.renderMarkdown(&a.page, string(s.release.Files[a.sourcePath]))
		if err != nil {
			return err
		}
		a.Body = getInnerHTML(body)
	}
	return nil
}
