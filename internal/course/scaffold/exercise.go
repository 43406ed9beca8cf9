package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
)

//go:embed *.tmpl
var templateFiles embed.FS

var chapterPattern = regexp.MustCompile(`^\d\d(-[a-z0-9]+)+$`)

// CreateExercise generates an exercise at the end of chapter, which may be new, and returns the paths
// of its files. The template passes verification, so its author starts from a working example.
func CreateExercise(c course.Course, chapter, id string) ([]string, error) {
	return createFiles(exercise.Exercise{ID: id, Chapter: chapter, Course: c})
}

func createFiles(e exercise.Exercise) ([]string, error) {
	c, chapter, id := e.Course, e.Chapter, e.ID
	set, err := exercise.Load(c)
	if err != nil {
		return nil, err
	}
	if err := validateNewExercise(e, set); err != nil {
		return nil, err
	}
	for _, other := range set {
		if other.Chapter == chapter {
			e.Order = other.Order
		}
	}
	e.Order++
	var written []string
	files := [][2]string{
		{path.Join(e.Dir(), "README.md"), "readme"},
		{e.File(), "stub"},
		{path.Join(e.Dir(), id+"_test.go"), "test"},
		{path.Join(e.Dir(), "cases", "cases.go"), "cases"},
		{e.SolutionFile(), "solution"},
		{e.WrongEditsFile(), "edits"},
		{path.Join(e.SolutionDir(), "private", "private.go"), "private"},
		{e.StubFile(), "stub"}, // written last, because exercise.Load detects an exercise by the stub file
	}
	if e.IsWritten() {
		files = listQuestionFiles(e)
	}
	for _, file := range files {
		if err := renderTemplate(e, file[0], file[1]); err != nil {
			return written, err
		}
		written = append(written, file[0])
	}
	return written, nil
}

func toPackageName(id string) string { return strings.ReplaceAll(id, "-", "") }

func validateNewExercise(e exercise.Exercise, set exercise.Set) error {
	name := toPackageName(e.ID)
	if duplicate, err := set.Find(e.ID); err == nil {
		return fmt.Errorf("%s already has the id %s: choose another", duplicate.Dir(), e.ID)
	}
	switch {
	case !chapterPattern.MatchString(e.Chapter):
		return fmt.Errorf("%q is not a valid chapter name: use two digits and a word, such as 01-boxes", e.Chapter)
	case !exercise.IsValidID(e.ID):
		return fmt.Errorf("%q is not a valid id: use lower-case letters, digits and hyphens, such as ball-box", e.ID)
	case !token.IsIdentifier(name) || regexp.MustCompile(`^(main|init|internal|vendor|testdata|documentation)$`).MatchString(name):
		return fmt.Errorf("Go reserves the name %s: choose another id", name) //nolint:staticcheck // Go is a proper noun
	case len(set.Filter(func(other exercise.Exercise) bool { return toPackageName(other.ID) == name })) > 0:
		return fmt.Errorf("another exercise is package %s too, and the grader identifies files by package name: choose another id", name)
	}
	for _, dir := range []string{e.Dir(), e.SolutionDir()} {
		if err := course.CheckEmptyDirectory(e.Course.Path(dir)); err != nil {
			return err
		}
	}
	return nil
}

func renderTemplate(e exercise.Exercise, file, templateName string) error {
	templates, err := template.New("").Funcs(template.FuncMap{"package": toPackageName}).ParseFS(templateFiles, "*.tmpl")
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, templateName, e); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(e.Course.Path(file)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(e.Course.Path(file), text.Bytes(), 0o644)
}
