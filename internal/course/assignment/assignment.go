// Package assignment parses the YAML file in which an instructor selects the
// exercises, their points and the private seed:
//
//	format: 1
//	title: Week 1
//	notebooks: [02, 03]
//	chapters: [01-boxes]
//	exercises: [overlap]
//	except: [witness]
//	bonus: [why-prune]
//	hints: 2
//	points: {overlap: 10}
//	late: {percent: 10, daily: 5, most: 50}
//	seed: A LONG NUMBER OF YOUR OWN
//
// Only format is required. With no notebooks, chapters or exercises, all code exercises are selected.
// Selecting a chapter excludes its project, which is selected by its id or its notebook.
// A written question is selected only if its id is under exercises or bonus.
package assignment

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/harness"
)

// FormatVersion is the version of the file that this program reads and writes.
const FormatVersion = 1

const (
	maxFileBytes = 1 << 20
	maxPoints    = 10000
)

// An Assignment is a parsed assignment file. The zero value selects all code exercises of the course.
type Assignment struct {
	FormatVersion     int                `yaml:"format"`
	Title             string             `yaml:"title,omitempty"`
	NotebookSelectors []string           `yaml:"notebooks,omitempty"` // selects these notebooks and their exercises
	ChapterNames      []string           `yaml:"chapters,omitempty"`
	ExerciseNames     []string           `yaml:"exercises,omitempty"`
	ExcludedNames     []string           `yaml:"except,omitempty"` // exercises to exclude from the selection
	BonusNames        []string           `yaml:"bonus,omitempty"`  // extra-credit exercises, which do not add to the maximum score
	MaxHintCount      *int               `yaml:"hints,omitempty"`  // maximum number of hints released per exercise
	PointOverrides    map[string]float64 `yaml:"points,omitempty"` // point overrides, keyed by exercise id
	Seed              *uint64            `yaml:"seed,omitempty"`   // the grading RNG seed, which is omitted from releases
	Late              *LatePolicy        `yaml:"late,omitempty"`

	// IncludesAllQuestions also selects the written questions of the selected notebooks and chapters. It
	// has no YAML key.
	IncludesAllQuestions bool `yaml:"-"`

	path string
}

// Load parses and validates the assignment file at path. An empty path selects the whole course.
func Load(path string) (Assignment, error) {
	a := Assignment{path: path}
	if path == "" {
		return a, nil
	}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return a, fmt.Errorf("there is no assignment file %s: give the path of one, such as assignments/week1.yaml", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return a, fmt.Errorf("reading the assignment: %w", err)
	}
	defer file.Close()
	if err := a.decode(io.LimitReader(file, maxFileBytes)); err != nil {
		return Assignment{}, a.wrapWithPath(err)
	}
	return a, nil
}

var unknownKeyPattern = regexp.MustCompile(`field (.*) not found in type \S+`)

func (a *Assignment) decode(r io.Reader) error {
	decoder := yaml.NewDecoder(r)
	decoder.KnownFields(true)
	err := decoder.Decode(a)
	switch {
	case a.FormatVersion > FormatVersion:
		return fmt.Errorf("format is %d, but this program reads format %d: use a newer copy of the course", a.FormatVersion, FormatVersion)
	case err != nil && !errors.Is(err, io.EOF):
		return fmt.Errorf("%s\nThe keys are format: 1, title: TEXT, notebooks: [NUMBER, …], chapters: [NAME, …], exercises: [ID, …], except: [ID, …], bonus: [ID, …], hints: NUMBER, points: {ID: NUMBER, …}, late: {percent: NUMBER, daily: NUMBER, most: NUMBER} and seed: WHOLE NUMBER",
			unknownKeyPattern.ReplaceAllString(err.Error(), `there is no key "$1"`))
	case a.FormatVersion != FormatVersion:
		return fmt.Errorf("the file needs the line `format: %d`", FormatVersion)
	case a.Seed != nil && *a.Seed <= harness.DefaultSeed:
		return fmt.Errorf("the seed %d is not private: choose a long number, or remove the line", *a.Seed)
	case (a.NotebookSelectors != nil || a.ChapterNames != nil || a.ExerciseNames != nil) && a.isWholeCourse():
		return errors.New("the file selects nothing: name some notebooks, chapters or exercises, or remove those keys to select the whole course")
	case a.MaxHintCount != nil && *a.MaxHintCount < 0:
		return fmt.Errorf("hints is %d: give the number of hints to release per exercise, such as 2 to withhold the last", *a.MaxHintCount)
	case a.Late != nil:
		return a.Late.validate()
	}
	return nil
}

func (a Assignment) wrapWithPath(err error) error { return fmt.Errorf("%s: %w", a.path, err) }

// Apply returns the exercises of all that a selects, in course order, with a's points and hint limit
// applied.
func (a Assignment) Apply(all exercise.Set) (exercise.Set, error) {
	set, err := a.selectExercises(all)
	if err == nil {
		set, err = a.addBonusExercises(all, set)
	}
	if err != nil {
		return nil, a.wrapWithPath(err)
	}
	for i := range set {
		if a.MaxHintCount != nil {
			set[i].LimitHints(*a.MaxHintCount)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(a.PointOverrides)) {
		i := slices.IndexFunc(set, func(e exercise.Exercise) bool { return e.ID == id })
		if i < 0 {
			return nil, a.wrapWithPath(fmt.Errorf("points are given for %q, which is not one of the selected exercises", id))
		}
		if points := a.PointOverrides[id]; !(0 < points && points <= maxPoints) {
			return nil, a.wrapWithPath(fmt.Errorf("%s has %g points: give it more than 0, and at most %d", id, points, maxPoints))
		}
		set[i].Points = a.PointOverrides[id]
	}
	if len(a.BonusNames) > 0 && !slices.ContainsFunc(set, func(e exercise.Exercise) bool { return !e.Bonus }) {
		return nil, a.wrapWithPath(errors.New("every exercise is a bonus, so the maximum is 0 points: remove one from bonus"))
	}
	return set, nil
}

// MarshalPublic returns a as YAML without the private seed.
func (a Assignment) MarshalPublic() ([]byte, error) {
	a.FormatVersion, a.Seed = FormatVersion, nil
	return yaml.Marshal(a)
}
