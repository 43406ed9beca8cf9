package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/tools/txtar"

	"example.com/broadphase/internal/course/exercise"
)

var (
	lineEndPattern  = regexp.MustCompile(`[ \t]*(\r\n?|\n)`)
	diffLinePattern = regexp.MustCompile(`(?m)^[-+].*`)
)

// The required content of an edit's description, for error messages.
const (
	wrongEditPrompt   = "what the student got wrong"
	correctEditPrompt = "why the answer is still right"
)

// A solutionKind is a category of known solutions, with their paths relative to the solution
// directory.
type solutionKind struct {
	editFile          string // a file of edits of the model solution
	directory         string // a directory of complete source files
	descriptionPrompt string
	expectedScore
}

var (
	wrongSolutionKind   = solutionKind{"wrong.txt", "testdata", wrongEditPrompt, reducedScore}
	correctSolutionKind = solutionKind{"right.txt", "testdata/right", correctEditPrompt, fullScore}
)

// loadAnswers returns e's known solutions of kind k, and a problem for each edit that does not apply.
func (k solutionKind) loadAnswers(e exercise.Exercise, solution []byte) (testAnswers []testAnswer, problems []string, err error) {
	file := path.Join(e.SolutionDir(), k.editFile)
	text, err := readOptionalFile(e, file)
	if err != nil {
		return nil, nil, err
	}
	testAnswers, problems = k.buildEditedAnswers(file, text, solution)
	dir := path.Join(e.SolutionDir(), k.directory)
	entries, _ := os.ReadDir(e.Course.Path(dir)) // the directory is optional
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".go" {
			continue
		}
		name := path.Join(dir, entry.Name())
		source, err := os.ReadFile(e.Course.Path(name))
		if err != nil {
			return nil, nil, err
		}
		testAnswers = append(testAnswers, testAnswer{name, source, k.expectedScore})
	}
	return testAnswers, problems, nil
}

func readOptionalFile(e exercise.Exercise, file string) ([]byte, error) {
	text, err := os.ReadFile(e.Course.Path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// parseSections parses text, an edit file in txtar format. It accepts a BOM, UTF-16, any line ending
// and trailing whitespace.
func parseSections(file string, text []byte) (sections []txtar.File, problems []string) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	if err != nil {
		return nil, []string{fmt.Sprintf("%s: %v", file, err)}
	}
	archive := txtar.Parse(lineEndPattern.ReplaceAll(text, []byte("\n")))
	if orphanLine := diffLinePattern.Find(archive.Comment); orphanLine != nil {
		problems = append(problems, fmt.Sprintf("%s: `%s` belongs to no edit: start each with a line such as `-- strict --`", file, orphanLine))
	}
	return archive.Files, problems
}

// buildEditedAnswers applies each section of text to solution, and returns the resulting answers.
func (k solutionKind) buildEditedAnswers(file string, text, solution []byte) (testAnswers []testAnswer, problems []string) {
	sections, problems := parseSections(file, text)
	seen := map[string]bool{}
	for _, section := range sections {
		name := fmt.Sprintf("%s: edit %q", file, section.Name)
		source, err := k.applySection(solution, section.Data)
		switch {
		case seen[section.Name]:
			problems = append(problems, name+": an earlier edit has that name: rename one")
		case err != nil:
			problems = append(problems, name+": "+err.Error())
		default:
			testAnswers = append(testAnswers, testAnswer{name, []byte(source), k.expectedScore})
		}
		seen[section.Name] = true
	}
	return testAnswers, problems
}

func (k solutionKind) applySection(solution, section []byte) (string, error) {
	edit, err := parseEdit(string(section), k.descriptionPrompt)
	if err != nil {
		return "", err
	}
	return applyEdit(string(solution), edit)
}
