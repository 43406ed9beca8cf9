// Package exercise loads the course's exercises, and reads, saves and backs up students' answer files.
//
// An exercise is the directory exercises/NN-chapter/ID. Its README.md starts with the settings as YAML
// front matter.
package exercise

import (
	"fmt"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/suggest"
)

// MaxSourceBytes is the maximum size of an answer in bytes.
const MaxSourceBytes = 128 << 10

// An Exercise is the parsed content of one directory under exercises/.
type Exercise struct {
	Settings
	ID      string
	Chapter string // the chapter's directory name, such as "01-boxes"
	Title   string
	Text    string   // the statement and its collapsed hints, as Markdown
	Hints   []string // the hint texts, ordered from least to most specific

	Course course.Course
}

// Dir returns the exercise's directory. Like the other paths of an Exercise, it is slash-separated and
// relative to the course root.
func (e Exercise) Dir() string { return path.Join("exercises", e.Chapter, e.ID) }

// File returns the path of the student's file.
func (e Exercise) File() string { return path.Join(e.Dir(), e.ID+e.getExtension()) }

func (e Exercise) getExtension() string {
	if e.IsWritten() {
		return ".md"
	}
	return ".go"
}

// StubFile returns the path of the unmodified stub.
func (e Exercise) StubFile() string { return path.Join(e.Dir(), "testdata", "stub"+e.getExtension()) }

// SolutionDir returns the directory of the model solution and the known-wrong solutions.
func (e Exercise) SolutionDir() string { return path.Join("solutions", e.Chapter, e.ID) }

// SolutionFile returns the path of the model solution. A student copy does not contain that file.
func (e Exercise) SolutionFile() string { return path.Join(e.SolutionDir(), e.ID+e.getExtension()) }

// WrongEditsFile returns the path of the file that stores known-wrong solutions as edits of the model solution.
func (e Exercise) WrongEditsFile() string { return path.Join(e.SolutionDir(), "wrong.txt") }

// GetImportPath returns the import path of the package name in the exercise's directory.
func (e Exercise) GetImportPath(name string) string {
	return path.Join(course.ModulePath, e.Dir(), name)
}

// ReadStub returns the initial content of the student's file.
func (e Exercise) ReadStub() ([]byte, error) { return os.ReadFile(e.Course.Path(e.StubFile())) }

// ReadAnswer returns the current content of the student's file. For a written question it returns the
// whole [WrittenAnswer], which is empty if the question is unanswered.
func (e Exercise) ReadAnswer() ([]byte, error) {
	if e.IsWritten() {
		answer, err := e.ReadWrittenAnswer()
		return answer.Bytes(), err
	}
	source, err := os.ReadFile(e.Course.Path(e.File()))
	if os.IsNotExist(err) {
		return nil, fmt.Errorf("%w: `go run . reset %s` restores the stub", err, e.ID)
	}
	return source, err
}

// FormatStatement returns the heading, settings line and statement of e as Markdown.
func (e Exercise) FormatStatement() string {
	stars := strings.Repeat("★", e.Difficulty) + strings.Repeat("☆", maxDifficulty-e.Difficulty)
	label := "Exercise"
	if e.IsWritten() {
		label = "Question"
	}
	return fmt.Sprintf("### %s: %s\n\n`%s` · %s · %s · %s\n\n%s", label, e.Title, e.ID, kindLabels[e.Kind], stars, e.FormatPoints(), e.Text)
}

// FormatPoints returns "4 points" or "4 bonus points".
func (e Exercise) FormatPoints() string {
	if e.Bonus {
		return fmt.Sprintf("%g bonus points", e.Points)
	}
	return fmt.Sprintf("%g points", e.Points)
}

// RoundScore rounds score to two decimal places.
func RoundScore(score float64) float64 { return math.Round(100*score) / 100 }

// A Set is a list of exercises in course order.
type Set []Exercise

// GetMaxPoints returns the maximum score of s: the sum of its points, excluding bonus points.
func (s Set) GetMaxPoints() float64 {
	return s.Filter(func(e Exercise) bool { return !e.Bonus }).sumPoints()
}

// GetBonusPoints returns the sum of the bonus points of s.
func (s Set) GetBonusPoints() float64 {
	return s.Filter(func(e Exercise) bool { return e.Bonus }).sumPoints()
}

func (s Set) sumPoints() (points float64) {
	for _, e := range s {
		points += e.Points
	}
	return RoundScore(points)
}

// Find returns the exercise whose ID equals id.
func (s Set) Find(id string) (Exercise, error) {
	if i := slices.IndexFunc(s, func(e Exercise) bool { return strings.EqualFold(e.ID, id) }); i >= 0 {
		return s[i], nil
	}
	return Exercise{}, unknownIDError{s, id}
}

// unknownIDError reports a name that matches no exercise. The spelling suggestion is computed lazily,
// in Error.
type unknownIDError struct {
	set  Set
	name string
}

func (u unknownIDError) Error() string {
	var ids []string
	for _, e := range u.set {
		ids = append(ids, e.ID)
	}
	text := fmt.Sprintf("no exercise is called %q: `go run . list` shows them all", u.name)
	if suggestion := suggest.FindClosest(u.name, ids); suggestion != "" {
		return text + ". Did you mean " + suggestion + "?"
	}
	return text
}

// Select returns the exercises that match names, or all of s if names is empty. A name is an id, a
// chapter such as "01-boxes", or the path of either.
func (s Set) Select(names []string) (Set, error) {
	if len(names) == 0 {
		return s, nil
	}
	selected := map[string]bool{}
	for _, name := range names {
		name = path.Base(strings.ReplaceAll(name, `\`, "/"))
		name = strings.TrimSuffix(strings.TrimSuffix(name, ".go"), ".md")
		chapter := s.Filter(func(e Exercise) bool { return strings.EqualFold(e.Chapter, name) })
		if len(chapter) == 0 {
			e, err := s.Find(name)
			if err != nil {
				return nil, fmt.Errorf("%w\nThe chapters are %s", err, strings.Join(s.listChapters(), ", "))
			}
			chapter = Set{e}
		}
		for _, e := range chapter {
			selected[e.ID] = true
		}
	}
	return s.Filter(func(e Exercise) bool { return selected[e.ID] }), nil
}

func (s Set) listChapters() (names []string) {
	for _, e := range s {
		names = append(names, e.Chapter)
	}
	return slices.Compact(names)
}

// Filter returns the exercises for which the predicate keep returns true.
func (s Set) Filter(keep func(Exercise) bool) Set {
	return slices.DeleteFunc(slices.Clone(s), func(e Exercise) bool { return !keep(e) })
}
