package site_test

import (
	"encoding/json"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/site"
	"example.com/broadphase/internal/testkit/coursetest"
)

// newTestOptions returns options that need neither Jupyter nor a compiler: a stale notebook is
// read from the repository instead of being rebuilt.
func newTestOptions(t *testing.T, a assignment.Assignment) site.Options {
	return site.Options{
		Assignment: a,
		Rerun: func(name string) (ipynb.File, error) {
			return ipynb.Read(coursetest.FindCourse(t).Path(course.GetNotebookPath(name)))
		},
		BuildEvaluator: func() (site.Evaluator, error) { return site.Evaluator{}, nil },
	}
}

// siteFiles maps the path of each file of a site to its content.
type siteFiles map[string]string

func buildSite(t *testing.T, c course.Course, a assignment.Assignment, dir string) siteFiles {
	_, err := site.Write(c, dir, newTestOptions(t, a))
	require.NoError(t, err)
	return readSiteFiles(t, dir, ".")
}

func readSiteFiles(t *testing.T, root string, dirs ...string) siteFiles {
	files := siteFiles{}
	for _, dir := range dirs {
		require.NoError(t, fs.WalkDir(os.DirFS(root), dir, func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				files[name] = coursetest.ReadFile(t, course.Course{Root: root}, name)
			}
			return err
		}))
	}
	return files
}

func (b siteFiles) parsePage(t *testing.T, name string) *goquery.Document {
	require.NotEmpty(t, b[name], name)
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(b[name]))
	require.NoError(t, err)
	return doc
}

// extractTexts returns the files with HTML markup removed, because highlighting inserts tags between tokens.
func (b siteFiles) extractTexts(t *testing.T) siteFiles {
	texts := siteFiles{}
	for name, text := range b {
		if texts[name] = text; path.Ext(name) == ".html" {
			texts[name] = b.parsePage(t, name).Text()
		}
	}
	return texts
}

func (b siteFiles) indexLongLines() map[string]string {
	lines := map[string]string{}
	for name, text := range b {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(strings.TrimLeft(line, "+-")); len(line) > 24 {
				lines[line] = name
			}
		}
	}
	return lines
}

// checkLinks asserts that every URL resolves to a file and an id of the site, and that no resource
// is loaded from another origin.
func (b siteFiles) checkLinks(t *testing.T) {
	var entries []struct{ URL string }
	require.NoError(t, json.Unmarshal([]byte(b["assets/search.json"]), &entries))
	links, ids := map[string]string{}, map[string]bool{}
	for _, e := range entries {
		links[e.URL] = "the search index"
	}
	for name := range b {
		if path.Ext(name) != ".html" {
			continue
		}
		for _, e := range b.parsePage(t, name).Find("[id], [href], [src]").EachIter() {
			ids[name+"#"+e.AttrOr("id", "")] = true
			switch targetURL := e.AttrOr("href", e.AttrOr("src", "data:")); {
			case strings.HasPrefix(targetURL, "data:"), e.Is("a") && strings.HasPrefix(targetURL, "http"):
			case strings.HasPrefix(targetURL, "#"):
				links[name+targetURL] = name
			default:
				links[targetURL] = name
			}
		}
	}
	for targetURL, from := range links {
		target, err := url.Parse(targetURL)
		require.NoError(t, err)
		_, exists := b[target.Path]
		assert.True(t, exists && target.Host == "" && (target.Fragment == "" || ids[target.Path+"#"+target.Fragment]), "%s has a broken link to %s", from, targetURL)
	}
}

func TestWritePublishesWholeCourseWithoutSolutions(t *testing.T) {
	t.Parallel()
	c := coursetest.FindCourse(t)
	b := buildSite(t, c, assignment.Assignment{}, t.TempDir())
	b.checkLinks(t)

	public, published := readSiteFiles(t, c.Root, "reference", "notebooks/text").indexLongLines(), b.extractTexts(t).indexLongLines()
	for line, name := range readSiteFiles(t, c.Root, "exercises").indexLongLines() {
		public[line] = name
	}
	for line, name := range readSiteFiles(t, c.Root, "solutions").indexLongLines() {
		assert.False(t, public[line] == "" && published[line] != "", "%s shows a line of %s: %s", published[line], name, line)
	}

	notebooks, err := c.SelectNotebooks(nil)
	require.NoError(t, err)
	homePage := b.parsePage(t, "index.html")
	assert.Equal(t, 1, homePage.Find(".hero .live").Length(), "the game")
	assert.Equal(t, len(notebooks)-1, homePage.Find(".chapter-list .cards a").Length())
	assert.Equal(t, homePage.Find(".chapter-list > li").Length(), homePage.Find(".chapter-list h3").Length(), "the welcome's table gives the chapters")
	for _, name := range notebooks {
		live := b.parsePage(t, name+".html").Find(".live")
		assert.Equal(t, live.Length(), live.Has(".output img").Length(), "each live figure of %s has its static image", name)
	}
	weeks, err := filepath.Glob(c.Path("assignments/week*.yaml"))
	require.NoError(t, err)
	assert.Equal(t, len(weeks), b.parsePage(t, "slides.html").Find("dt").Length())

	listing := b.parsePage(t, "01-boxes.html").Find(`.listing:contains("func Overlap") a`).AttrOr("href", "")
	file, id, _ := strings.Cut(listing, "#")
	assert.Contains(t, b.parsePage(t, file).Find(`[id="`+id+`"]`).Parent().Text(), "// Overlap", "a listing links to its line")
}

func TestWritePublishesOnlyAssignedContent(t *testing.T) {
	t.Parallel()
	c, dir := coursetest.CopyWithPrivateCases(t), t.TempDir()
	e, secret := coursetest.LoadExercise(t, c, "overlap"), "SECRET"
	coursetest.Files{e.File(): secret, e.SolutionFile(): secret, e.Dir() + "/mine.go": secret, "docs/answers.md": secret}.Write(t, c.Root)
	editNotebook(t, c, "01-boxes", func(cells []ipynb.Cell) []ipynb.Cell {
		cells = append(cells, ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(`import "` + e.GetImportPath("") + `"`)})
		for i, cell := range cells { // simulate outputs from an execution with the solutions
			if cell.Type == ipynb.Code && (cell.Metadata.ExerciseID != "" || ipynb.FindImportedExercises(string(cell.Source)) != nil) {
				cells[i].Outputs = []ipynb.Output{{Type: "stream", Text: ipynb.Text(secret)}}
			}
		}
		return cells
	})
	previousFiles := buildSite(t, c, assignment.Assignment{FormatVersion: 1, NotebookSelectors: []string{"01", "02", "03"}}, dir)
	require.NotEmpty(t, previousFiles["slides-week2.html"])
	coursetest.Files{"CNAME": "mine"}.Write(t, dir)

	hints, seed := 2, uint64(987654321123)
	b := buildSite(t, c, assignment.Assignment{FormatVersion: 1, ExerciseNames: []string{"overlap"}, MaxHintCount: &hints, Seed: &seed}, dir)
	b.checkLinks(t)
	lastHint, _, _ := strings.Cut(strings.TrimSpace(e.Hints[2]), "`")
	require.Contains(t, previousFiles["01-boxes.html"], lastHint)
	for name, text := range b.extractTexts(t) {
		for _, withheld := range []string{secret, "987654321123", lastHint, "package ballbox", coursetest.LoadExercise(t, c, "ball-box").Title} {
			assert.False(t, strings.Contains(text+b[name], withheld), "%s contains %q", name, withheld)
		}
		assert.NotRegexp(t, `^(02-|slides-week2|manual-grading)`, name)
	}
	assert.Equal(t, "mine", b["CNAME"])
	lesson := b.parsePage(t, "01-boxes.html")
	assert.Equal(t, 1, lesson.Find(`.live:contains("Your Overlap says false") img`).Length(), "the static image comes from the stub")
	assert.Zero(t, lesson.Find(`.live:contains("allpairs")`).Length(), "that exercise has not been set")
	assert.Contains(t, b["assets/stubs.txt"], coursetest.ReadFile(t, c, e.StubFile()))
	assert.Equal(t, 2, lesson.Find("#exercise-overlap details").Length())
}

func TestSitePublishesEditedTextAndItsImages(t *testing.T) {
	t.Parallel()
	const addition = "![edited](img/a%20b.png?raw=1)"
	c, outputDirectory := coursetest.CopyCourse(t), t.TempDir()
	editNotebook(t, c, "01-boxes", func(cells []ipynb.Cell) []ipynb.Cell { return cells })
	coursetest.Files{course.GetNotebookTextPath("01-boxes"): addition, "notebooks/img/a b.png": "pixels"}.Write(t, c.Root)
	o := newTestOptions(t, assignment.Assignment{FormatVersion: 1, NotebookSelectors: []string{"01"}, ExerciseNames: []string{"overlap"}})
	readStored := o.Rerun
	o.Rerun = func(name string) (ipynb.File, error) {
		if name != "01-boxes" {
			return readStored(name)
		}
		return ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: addition}), nil
	}
	_, err := site.Write(c, outputDirectory, o)
	require.NoError(t, err)
	b := readSiteFiles(t, outputDirectory, ".")
	assert.Equal(t, "pixels", b[b.parsePage(t, "01-boxes.html").Find(`img[alt="edited"]`).AttrOr("src", "")])
}

func TestWriteRejectsNonEmptyDirectory(t *testing.T) {
	c := coursetest.FindCourse(t)
	_, err := site.Write(c, coursetest.Files{"index.html": "mine"}.Write(t, t.TempDir()), newTestOptions(t, assignment.Assignment{}))
	assert.ErrorContains(t, err, "is not empty")
}

func editNotebook(t *testing.T, c course.Course, name string, change func([]ipynb.Cell) []ipynb.Cell) {
	f, err := ipynb.Read(c.Path(course.GetNotebookPath(name)))
	require.NoError(t, err)
	f.Cells = change(f.Cells)
	f.RecordSourceChecksum()
	f.RecordText([]byte(coursetest.ReadFile(t, c, course.GetNotebookTextPath(name))))
	data, err := f.Bytes()
	require.NoError(t, err)
	require.NoError(t, course.WriteFile(c.Path(course.GetNotebookPath(name)), data))
}

func TestBuildSlidesSplitsCellsIntoSlides(t *testing.T) {
	t.Parallel()
	newMarkdownCell := func(text ipynb.Text) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: text} }
	newCodeCell := func(source ipynb.Text, html string, tags ...string) ipynb.Cell {
		outputs := []ipynb.Output{{Type: "display_data", Data: ipynb.MIMEBundle{"text/html": html}}}
		return ipynb.Cell{Type: ipynb.Code, Source: source, Outputs: outputs, Metadata: ipynb.CellMetadata{Tags: tags}}
	}
	const imageHTML = `<img src="data:," alt="">`
	c := coursetest.CopyCourse(t)
	editNotebook(t, c, "15-todays-engines", func([]ipynb.Cell) []ipynb.Cell {
		return []ipynb.Cell{
			newMarkdownCell("# Title\n\nSome *stressed* words.\n\n## One"),
			newCodeCell("a", imageHTML+"figure"),
			newCodeCell("b", "only printed"),
			newCodeCell("s", "stepper without a picture", "step"),
			newCodeCell("c", imageHTML+"skipped", "no-slide"),
			newMarkdownCell("<details>and its answer</details>"),
			newCodeCell(`"<b>"`, "added", "slide"),
			newMarkdownCell("## Two\n\nTake ten. *How many now?*"),
			newCodeCell("// Predict first.", "<details>result</details>"),
			newMarkdownCell("<details>reason</details>\n\nThink. *And with none?*\n\n<details>zero</details>"),
			newMarkdownCell("## Three"),
			newCodeCell("d", imageHTML+"tree"),
			newMarkdownCell("*Which is deepest?*\n\n<details>B</details>\n\n*And which least?*\n\n<details>A</details>"),
			newCodeCell("figures.Source()", `<div class="bp-source"><div>f.go</div><pre>a`+"\n\nb"+strings.Repeat("\n", 30)+"\tc\n\nd</pre></div>"),
		}
	})
	b := buildSite(t, c, assignment.Assignment{FormatVersion: 1, NotebookSelectors: []string{"01", "15"}}, t.TempDir())
	var slides []string
	for _, slide := range b.parsePage(t, "slides-week8.html").Find(".slide").EachIter() {
		slide.Find(".notes, .aside").Remove()
		slides = append(slides, strings.Join(strings.Fields(slide.Text()), " "))
	}
	assert.Equal(t, []string{
		"Title", "One figure", "One stepper without a picture", `One "<b>"added`, "Two Take ten. How many now? result reason", "Two Think. And with none? zero",
		"Three Which is deepest? tree B", "Three And which least? tree A", "Three f.goa", "Three f.gob c", "Three f.god",
	}, slides)
}
