package site

import (
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/release"
)

// A slideDeck is the page that contains one week's slides.
type slideDeck struct {
	page
	Lessons []*lesson
	Slides  []*slide
}

// A slide shows one figure, listing, table or question. The surrounding text becomes its speaker notes.
type slide struct {
	Heading         string
	URL             string // the corresponding section of the lesson
	IsTitle         bool   // the slide shows only the lesson's title
	QuestionContext template.HTML
	Question        template.HTML
	Block           *cellBlock
	ShowsCode       bool
	Body            template.HTML
	Answer          template.HTML // the answer's HTML, rendered collapsed
	Exercises       []link
	Notes           template.HTML
}

// buildDecks creates a slide deck for each assignments/week*.yaml whose notebooks are all published.
func (s *site) buildDecks(c course.Course) error {
	files, _ := fs.Glob(os.DirFS(c.Root), "assignments/week*.yaml")                // the pattern is well formed
	slices.SortStableFunc(files, func(a, b string) int { return len(a) - len(b) }) // week10 follows week9
	for _, file := range files {
		week, err := assignment.Load(c.Path(file))
		if err != nil {
			return err
		}
		names, err := listWeekNotebooks(c, week)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		d := &slideDeck{page: page{FileName: "slides-" + name + ".html", Title: cmp.Or(week.Title, name)}}
		for _, l := range s.Lessons {
			if slices.Contains(names, l.Name) {
				d.Lessons, d.Slides = append(d.Lessons, l), append(d.Slides, buildSlides(l)...)
			}
		}
		if len(names) > 0 && len(d.Lessons) == len(names) {
			s.Decks = append(s.Decks, d)
		}
	}
	return nil
}

// listWeekNotebooks returns the notebooks of week. It omits the welcome notebook, which every
// release contains, unless week lists it explicitly.
func listWeekNotebooks(c course.Course, week assignment.Assignment) ([]string, error) {
	if len(week.NotebookSelectors) > 0 {
		return c.SelectNotebooks(week.NotebookSelectors)
	}
	all, err := exercise.Load(c)
	if err != nil {
		return nil, err
	}
	selected, err := week.Apply(all)
	if err != nil {
		return nil, err
	}
	names, err := week.SelectNotebooks(c, all, selected)
	return names[min(1, len(names)):], err
}

// A slideSplitter is a state machine that converts a lesson's blocks to slides.
type slideSplitter struct {
	lesson                  *lesson
	slides                  []*slide
	pendingSlide            slide // the current section, and the question and notes not yet assigned to a slide
	paragraphsSinceQuestion int
	isLastCellSkipped       bool // the answer that follows a skipped cell is also skipped
}

func buildSlides(l *lesson) []*slide {
	c := slideSplitter{lesson: l, pendingSlide: slide{Heading: l.Title, URL: l.FileName}}
	c.addSlide(slide{IsTitle: true})
	var exercises []link
	for _, b := range l.Blocks {
		switch {
		case b.HasTag(noSlideTag), b.IsUnassigned, b.UsesAnswer() && !b.IsLive():
			c.pendingSlide.Question, c.isLastCellSkipped = "", true
		case b.Exercise != nil:
			exercises = append(exercises, link{b.Exercise.Title, formatExerciseURL(l, b.Exercise.ID)})
		case release.IsPlaceholder(b.Cell):
		case b.Code != "":
			c.addCodeBlock(b)
		case b.HasTag(slideTag):
			c.addSlide(slide{Body: b.MarkdownHTML})
		default:
			for _, e := range b.elements.Children().EachIter() {
				c.addMarkdownElement(e)
			}
		}
	}
	c.flushSection()
	if exercises != nil {
		c.slides = append(c.slides, &slide{Heading: "Exercises", URL: exercises[0].URL, Exercises: exercises})
	}
	return c.slides
}

// addSlide appends s with the pending heading, question and notes.
func (c *slideSplitter) addSlide(s slide) {
	s.Heading, s.URL, s.Question, s.Notes = c.pendingSlide.Heading, c.pendingSlide.URL, c.pendingSlide.Question, c.pendingSlide.Notes
	if s.Question != "" && (s.Block == nil && s.Body == "" || s.Block != nil && s.Block.isCollapsed()) {
		s.QuestionContext = c.pendingSlide.QuestionContext // no figure is visible, so show the question's paragraph
	}
	c.slides, c.pendingSlide = append(c.slides, &s), slide{Heading: s.Heading, URL: s.URL}
}

func (c *slideSplitter) getLastSlide() *slide { return c.slides[len(c.slides)-1] }

func (c *slideSplitter) addCodeBlock(b *cellBlock) {
	c.isLastCellSkipped = false
	if c.paragraphsSinceQuestion > 1 && !b.isCollapsed() { // too many paragraphs separate the question from this cell
		c.pendingSlide.Question = ""
	}
	if b.IsListing() {
		c.attachQuestionToLastFigure()
	}
	if parts := splitListing(b.elements); len(parts) > 1 {
		for _, part := range parts {
			c.addSlide(slide{Body: part})
		}
		return
	}
	hasVisualOutput := b.IsLive() || b.HasTag(stepTag) || b.elements.Find("img, table, details, .listing").Length() > 0
	if answersQuestion := c.pendingSlide.Question != "" && b.Output != ""; hasVisualOutput || answersQuestion || b.HasTag(slideTag) {
		c.addSlide(slide{Block: b, ShowsCode: b.HasTag(slideTag) || !hasVisualOutput})
	}
}

// questionPattern matches italic text that is a complete question or instruction, and not emphasis or a title.
var questionPattern = regexp.MustCompile(`^[^\p{Ll}]\S*( \S+)+[?.]["”)]?$`)

func (c *slideSplitter) addMarkdownElement(e *goquery.Selection) {
	skipped := c.isLastCellSkipped
	c.isLastCellSkipped = false
	switch {
	case e.Is("h1"), e.Is("details") && skipped:
	case e.Is("h2, h3"):
		c.flushSection()
		c.pendingSlide.Heading, c.pendingSlide.URL = getNormalizedText(e), c.lesson.FileName+"#"+e.AttrOr("id", "")
	case e.Is("details"):
		c.flushQuestion()
		c.getLastSlide().Answer += getOuterHTML(e)
	case e.Is(".table"):
		c.addSlide(slide{Body: getOuterHTML(e)})
	default:
		c.paragraphsSinceQuestion++
		isQuestion := func(_ int, em *goquery.Selection) bool { return questionPattern.MatchString(getNormalizedText(em)) }
		if rest := e.Clone(); e.Is("p") && e.Find("em").FilterFunction(isQuestion).Length() > 0 {
			c.flushQuestion()
			for _, em := range rest.Find("em").FilterFunction(isQuestion).Remove().EachIter() {
				c.pendingSlide.Question += getInnerHTML(em) + " "
			}
			c.pendingSlide.QuestionContext, c.paragraphsSinceQuestion = getInnerHTML(rest), 0
		}
		c.pendingSlide.Notes += getOuterHTML(e)
	}
}

// findLastFigure returns the last slide's block if it shows an image and is in the current
// section, and otherwise nil.
func (c *slideSplitter) findLastFigure() *cellBlock {
	if s := c.getLastSlide(); s.URL == c.pendingSlide.URL && s.Block != nil && !s.Block.isCollapsed() && s.Block.elements.Find("img").Length() > 0 {
		return s.Block
	}
	return nil
}

// attachQuestionToLastFigure moves the pending question to the last slide, if that slide has a
// figure and no question or answer.
func (c *slideSplitter) attachQuestionToLastFigure() {
	if s := c.getLastSlide(); c.pendingSlide.Question != "" && c.findLastFigure() != nil && s.Question == "" && s.Answer == "" {
		s.Question, s.Notes = c.pendingSlide.Question, s.Notes+c.pendingSlide.Notes
		c.pendingSlide.Question, c.pendingSlide.Notes = "", ""
	}
}

// flushQuestion emits a pending question that no figure follows, together with the preceding
// figure if there is one.
func (c *slideSplitter) flushQuestion() {
	if c.attachQuestionToLastFigure(); c.pendingSlide.Question != "" {
		c.addSlide(slide{Block: c.findLastFigure()})
	}
}

func (c *slideSplitter) flushSection() {
	c.flushQuestion()
	c.getLastSlide().Notes += c.pendingSlide.Notes
	c.pendingSlide.Notes = ""
}
