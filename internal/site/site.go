// Package site generates a static website of the course, with slides for each week.
//
// The pages are built from the files that package release selects for students, and not from the
// course's directories, so they cannot contain anything that a release excludes. The only addition
// is the output of cells that import an answer, executed with the stubs. All pages are in one
// directory, so a relative URL is the same on every page.
package site

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"example.com/broadphase/figures"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/release"
)

//go:embed static templates
var embeddedFiles embed.FS

// Options selects the content to publish, and supplies callbacks for the slow build steps.
type Options struct {
	Assignment     assignment.Assignment // the zero value selects the whole course
	Rerun          release.RerunFunc
	BuildEvaluator func() (Evaluator, error)
}

// A Summary describes the contents of a generated site.
type Summary struct {
	NotebookNames, DeckTitles []string
	ExerciseCount, TotalBytes int
}

// A site is the state of one site build. The templates read its exported fields.
type site struct {
	Title       string // the assignment's title, or empty
	Lessons     []*lesson
	Decks       []*slideDeck
	ManualPages []*manualPage
	Packages    []*sourcePackage
	Evaluator   struct {
		File string
		Size int
	}

	release     release.Contents
	routes      map[string]string // maps a course path to a site URL
	searchIndex []searchEntry
	templates   *template.Template
	files       map[string][]byte
}

// Write generates the site in dir, which must be absent, be empty, or contain a previous site.
func Write(c course.Course, dir string, o Options) (Summary, error) {
	previousFiles, err := readManifest(dir)
	if err != nil {
		return Summary{}, err
	}
	s := &site{Title: o.Assignment.Title, routes: map[string]string{".": homePageFile, "README.md": homePageFile}, files: map[string][]byte{}}
	if s.templates, err = template.ParseFS(embeddedFiles, "templates/*.html"); err != nil {
		return Summary{}, err
	}
	o.Assignment.IncludesAllQuestions = o.Assignment.FormatVersion == 0 // the full course has no points total that questions could change
	stubOutputs := stubOutputCache{c, o.Rerun, map[string]ipynb.File{}}
	if s.release, err = release.CollectContents(c, o.Assignment, stubOutputs.getOrRebuild, listExtraManualPages(o.Assignment)...); err != nil {
		return Summary{}, err
	}
	// Register every page's URL before resolving any link.
	s.registerManual()
	s.registerReference()
	if err := s.registerLessons(stubOutputs); err != nil {
		return Summary{}, err
	}
	if err := errors.Join(s.renderLessons(), s.renderManual(), s.renderReference()); err != nil {
		return Summary{}, err
	}
	if err := s.buildDecks(c); err != nil {
		return Summary{}, err
	}
	evaluator, err := o.BuildEvaluator()
	if err != nil {
		return Summary{}, err
	}
	s.addEvaluator(evaluator)
	if err := errors.Join(s.addPages(), s.addAssets()); err != nil {
		return Summary{}, err
	}
	return s.buildSummary(), replaceSite(dir, previousFiles, s.files)
}

func (s *site) addPages() error {
	errs := []error{
		s.renderPage("home", &page{FileName: homePageFile}, s.buildHomePage()),
		s.renderPage("slides", &page{FileName: "slides.html", Title: "Slides"}, nil),
		s.renderPage("manual", &page{FileName: "manual.html", Title: "Manual"}, nil),
		s.renderPage("reference", &page{FileName: "reference.html", Title: "Reference code"}, nil),
	}
	for _, l := range s.Lessons {
		errs = append(errs, s.renderPage("lesson", &l.page, l))
	}
	for _, d := range s.Decks {
		errs = append(errs, s.renderPage("deck", &d.page, d))
	}
	for _, a := range s.ManualPages {
		errs = append(errs, s.renderPage("article", &a.page, a))
	}
	for _, p := range s.Packages {
		errs = append(errs, s.renderPage("package", &p.page, p))
	}
	return errors.Join(errs...)
}

// templateData is the argument of every page template.
type templateData struct {
	Site         *site
	Page         *page
	TemplateName string
	Content      any
}

func (s *site) renderPage(templateName string, p *page, content any) error {
	var html bytes.Buffer
	err := s.templates.ExecuteTemplate(&html, templateName, templateData{s, p, templateName, content})
	s.files[p.FileName] = html.Bytes()
	return err
}

func (s *site) addAssets() (err error) {
	s.files["assets/figures.js"] = []byte(figures.LiveScript())
	if s.files["assets/search.json"], err = json.Marshal(s.searchIndex); err != nil {
		return err
	}
	names, err := fs.Glob(embeddedFiles, "static/*")
	for _, name := range names {
		if s.files["assets/"+path.Base(name)], err = embeddedFiles.ReadFile(name); err != nil {
			return err
		}
	}
	return err
}

// addEvaluator adds the WebAssembly binary, and the stubs and the `given` packages that cells can import. The
// binary's name contains a content hash for cache invalidation. It does not end in .gz, because some servers
// would decompress it.
func (s *site) addEvaluator(e Evaluator) {
	s.Evaluator.File, s.Evaluator.Size = "assets/evaluator-"+computeDigest(e.CompressedWasm)+".bin", len(e.CompressedWasm)
	s.files[s.Evaluator.File], s.files["assets/wasm_exec.js"] = e.CompressedWasm, e.RuntimeScript
	var stubs txtar.Archive
	names := s.listReleasedFiles()
	for _, e := range s.release.Exercises {
		for _, name := range names {
			if name == e.File() || strings.HasPrefix(name, e.Dir()+"/given/") {
				stubs.Files = append(stubs.Files, txtar.File{Name: name, Data: s.release.Files[name]})
			}
		}
	}
	s.files["assets/stubs.txt"] = txtar.Format(&stubs)
}

// listReleasedFiles returns the sorted paths of the files that students may read.
func (s *site) listReleasedFiles() []string { return slices.Sorted(maps.Keys(s.release.Files)) }

func (s *site) buildSummary() Summary {
	summary := Summary{NotebookNames: s.release.NotebookNames, ExerciseCount: len(s.release.Exercises)}
	for _, d := range s.Decks {
		summary.DeckTitles = append(summary.DeckTitles, d.Title)
	}
	for _, content := range s.files {
		summary.TotalBytes += len(content)
	}
	return summary
}
