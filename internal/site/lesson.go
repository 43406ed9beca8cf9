package site

import (
	"encoding/json"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
)

// The cell tags that affect the site.
const (
	liveTag    = "live"
	stepTag    = "step"
	slideTag   = "slide"
	noSlideTag = "no-slide"
)

// A lesson is the page of one notebook.
type lesson struct {
	page
	Name           string
	Blocks         []*cellBlock
	Previous, Next *lesson
	ThumbnailURL   string // the URL of the first figure

	cells []ipynb.Cell
}

// A cellBlock is the rendered form of one cell, or of the two cells of an exercise.
type cellBlock struct {
	ipynb.Cell
	MarkdownHTML template.HTML
	Imports      template.HTML // the import block, rendered collapsed above the rest of the code
	Code         template.HTML
	Output       template.HTML
	Exercise     *exercise.Exercise
	IsUnassigned bool // the cell imports an exercise that is not published

	elements *goquery.Selection // the parsed Markdown, or the parsed output of a code cell
}

// IsLive reports whether the cell can be executed in the browser.
func (b *cellBlock) IsLive() bool { return b.HasTag(liveTag) && !b.IsUnassigned }

// UsesAnswer reports whether the cell imports an exercise, and so shows the output of the exercise's stub.
func (b *cellBlock) UsesAnswer() bool { return listImportedExercises(b.Cell) != nil }

// IsListing reports whether the cell is a single call to figures.Source. The page shows only the
// output of such a cell.
func (b *cellBlock) IsListing() bool {
	return strings.HasPrefix(string(b.Source), "figures.Source(") && strings.Count(string(b.Source), "(") == 1
}

// isCollapsed reports whether the cell's output is the collapsed result of a prediction question.
func (b *cellBlock) isCollapsed() bool { return b.elements.Children().First().Is("details") }

func formatExerciseURL(l *lesson, id string) string { return l.FileName + "#exercise-" + id }

func (s *site) registerLessons(stubOutputs stubOutputCache) error {
	for i, name := range s.release.NotebookNames {
		l := &lesson{page: page{FileName: name + ".html", Title: name, sourcePath: course.GetNotebookPath(name)}, Name: name}
		var f ipynb.File
		if err := json.Unmarshal(s.release.Files[l.sourcePath], &f); err != nil {
			return fmt.Errorf("%s: %w", l.sourcePath, err)
		}
		if err := stubOutputs.restoreOutputs(name, f.Cells); err != nil {
			return err
		}
		l.cells, s.routes[l.sourcePath] = f.Cells, l.FileName
		for _, c := range f.Cells {
			if e, err := s.release.Exercises.Find(c.Metadata.ExerciseID); err == nil {
				s.routes[e.Dir()], s.routes[path.Join(e.Dir(), "README.md")] = formatExerciseURL(l, e.ID), formatExerciseURL(l, e.ID)
			}
		}
		if i > 0 {
			l.Previous, s.Lessons[i-1].Next = s.Lessons[i-1], l
		}
		s.Lessons = append(s.Lessons, l)
	}
	return nil
}

func (s *site) renderLessons() error {
	for _, l := range s.Lessons {
		for _, c := range l.cells {
			if err := s.addCell(l, c); err != nil {
				return fmt.Errorf("%s: %w", l.sourcePath, err)
			}
		}
	}
	return nil
}

// leadingImportsPattern matches an import block that other code follows.
var leadingImportsPattern = regexp.MustCompile(`^import \([^()]*\)\n+`)

func (s *site) addCell(l *lesson, c ipynb.Cell) (err error) {
	b := &cellBlock{Cell: c, IsUnassigned: slices.ContainsFunc(listImportedExercises(c), func(dir string) bool { return s.routes[dir] == "" })}
	switch {
	case c.IsAnswer(): // rendered with the statement cell
		return nil
	case c.Metadata.ExerciseID != "":
		err = s.renderExercise(l, b)
	case c.Type == ipynb.Code:
		code := string(c.Source)
		if imports := leadingImportsPattern.FindString(code); imports != "" && !b.IsLive() {
			b.Imports, code = highlightCode(imports, "go"), code[len(imports):]
		}
		b.Code = highlightCode(code, "go")
		if b.IsUnassigned {
			b.Outputs = nil
		}
		err = s.renderOutputs(l, b)
	default:
		if b.elements, err = s.renderMarkdown(&l.page, string(c.Source)); err == nil {
			b.MarkdownHTML = getInnerHTML(b.elements)
		}
	}
	l.Blocks = append(l.Blocks, b)
	return err
}

func (s *site) renderExercise(l *lesson, b *cellBlock) error {
	e, err := s.release.Exercises.Find(b.Metadata.ExerciseID)
	if err != nil {
		return err
	}
	section := len(s.searchIndex) - 1
	statement := strings.TrimSuffix(string(b.Source), exercise.AnswerInstructions) // a page has no answer cell
	if b.elements, err = s.renderMarkdown(&l.page, statement); err != nil {
		return err
	}
	if section >= 0 { // the following text belongs to the enclosing section, so move that entry to the end
		s.searchIndex = append(append(s.searchIndex[:section:section], s.searchIndex[section+1:]...), s.searchIndex[section])
	}
	b.Exercise, b.MarkdownHTML = &e, getInnerHTML(b.elements)
	if !e.IsWritten() {
		b.Code = highlightCode(string(s.release.Files[e.File()]), "go")
	}
	return nil
}

func (s *site) renderOutputs(l *lesson, b *cellBlock) (err error) {
	var all strings.Builder
	for _, o := range b.Outputs {
		all.WriteString(string(renderOutput(o)))
	}
	if b.elements, err = parseHTMLFragment(all.String()); err != nil {
		return err
	}
	for _, listing := range b.elements.Find(".bp-source").EachIter() {
		listing.ReplaceWithHtml(s.renderListing(listing.Find("div").Text(), listing.Find("pre").Text()))
	}
	for _, img := range b.elements.Find("img").EachIter() {
		if err := s.extractInlineSVG(img); err != nil {
			return err
		}
	}
	b.Output = getInnerHTML(b.elements)
	if l.ThumbnailURL == "" && !b.UsesAnswer() {
		l.ThumbnailURL = b.elements.Find("img").Not("details img").Last().AttrOr("src", "")
	}
	return nil
}

var svgSizePattern = regexp.MustCompile(`^<svg [^>]*?width='([\d.]+)' height='([\d.]+)'`)

// extractInlineSVG moves the SVG data URL of img to a lazily loaded asset, so that the page's text loads first.
func (s *site) extractInlineSVG(img *goquery.Selection) error {
	data, ok := strings.CutPrefix(img.AttrOr("src", ""), "data:image/svg+xml,")
	if !ok {
		return nil
	}
	svg, err := url.PathUnescape(data)
	img.SetAttr("src", s.addAsset([]byte(svg), ".svg"))
	if size := svgSizePattern.FindStringSubmatch(svg); size != nil { // explicit dimensions prevent layout shift
		img.SetAttr("width", size[1]).SetAttr("height", size[2]).SetAttr("loading", "lazy")
	}
	return err
}

// renderOutput converts o to HTML, preferring text/html, then SVG, then PNG, then plain text.
func renderOutput(o ipynb.Output) template.HTML {
	getRepresentation := func(mime string) string { text, _ := o.Data[mime].(string); return text }
	switch {
	case getRepresentation("text/html") != "":
		return template.HTML(getRepresentation("text/html"))
	case getRepresentation("image/svg+xml") != "":
		return renderImage("image/svg+xml,"+url.PathEscape(getRepresentation("image/svg+xml")), getRepresentation("text/plain"))
	case getRepresentation("image/png") != "":
		return renderImage("image/png;base64,"+getRepresentation("image/png"), getRepresentation("text/plain"))
	}
	return renderPlainText(string(o.Text) + getRepresentation("text/plain") + o.ErrValue)
}

func renderImage(data, alt string) template.HTML {
	return template.HTML(fmt.Sprintf(`<img class="card" src="data:%s" alt="%s">`, template.HTMLEscapeString(data), template.HTMLEscapeString(alt)))
}
