package site

import (
	"html/template"
	"slices"

	"example.com/broadphase/figures/asteroids"
	"example.com/broadphase/internal/course/ipynb"
)

const homePageFile = "index.html"

// A homePage is the template data of index.html.
type homePage struct {
	GameBlock *cellBlock
	Chapters  []chapter
}

// A chapter is one row of the home page's table of contents.
type chapter struct {
	Topic, SourceDocument template.HTML
	Lessons               []*lesson
}

const gameCell = `import "example.com/broadphase/figures/asteroids"

asteroids.Game(
	asteroids.Reference("brute").Called("testing every pair"),
	asteroids.Reference("aabbtree").Called("a tree of boxes"))`

// buildHomePage renders a separate game cell, because the notebooks' games depend on the reader's answers.
func (s *site) buildHomePage() homePage {
	staticHTML := asteroids.Game(
		asteroids.Reference("brute").Called("testing every pair"),
		asteroids.Reference("aabbtree").Called("a tree of boxes")).HTML()
	game := &cellBlock{Cell: ipynb.Cell{Source: gameCell}, Code: highlightCode(gameCell, "go"), Output: template.HTML(staticHTML)}
	return homePage{game, s.buildChapters()}
}

// buildChapters parses the table in the welcome notebook. Each row has links to one chapter's
// notebooks, its topic and its source document. Lessons that no row links to form a final chapter.
func (s *site) buildChapters() []chapter {
	if len(s.Lessons) == 0 {
		return nil
	}
	chapters, remaining := []chapter{}, slices.Clone(s.Lessons[1:])
	for _, b := range s.Lessons[0].Blocks {
		for _, row := range b.elements.Find("tbody tr").EachIter() {
			cells := row.Children()
			c := chapter{Topic: getInnerHTML(cells.Eq(1)), SourceDocument: getInnerHTML(cells.Eq(2))}
			for _, a := range cells.First().Find("a").EachIter() {
				if index := slices.IndexFunc(remaining, func(l *lesson) bool { return l.FileName == a.AttrOr("href", "") }); index >= 0 {
					c.Lessons, remaining = append(c.Lessons, remaining[index]), slices.Delete(remaining, index, index+1)
				}
			}
			chapters = append(chapters, c)
		}
	}
	chapters = append(chapters, chapter{Lessons: remaining})
	return slices.DeleteFunc(chapters, func(c chapter) bool { return len(c.Lessons) == 0 })
}
