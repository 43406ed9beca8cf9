package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/broadphase/internal/course"
)

// Settings is the YAML front matter of an exercise's README.md.
type Settings struct {
	Order            int      // sort key within the chapter
	Kind             string   // write, bug, beyond, project or written
	Difficulty       int      // the difficulty level, from 1 to maxDifficulty
	Points           float64  // the maximum score, divided equally among the test cases
	Bonus            bool     // Points adds to the score but not to the maximum score
	IsOriginal       bool     `yaml:"original"` // the answer cannot be copied from reference/
	Imports          []string // import paths allowed in addition to the defaults: "reference/brute", "math/rand/v2"
	Barred           []string // identifiers that an answer must not use: "geom.Overlap", "geom.AABB.Union"
	CountsStatements bool     `yaml:"count"` // true if the test cases count the statements that the answer executes
	UsesRaceDetector bool     `yaml:"race"`  // `check` also runs the race detector, for feedback
}

// Project is the kind of exercise in which the student implements a complete data structure.
const Project = "project"

// Written is the kind of exercise that is answered in prose and scored by staff.
const Written = "written"

const maxDifficulty = 3

var (
	kindLabels    = map[string]string{"write": "write a step", "bug": "find the bug", "beyond": "go further", Project: "project", Written: "explain in words"}
	idPattern     = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)
	readmePattern = regexp.MustCompile(`(?s)\A\x{FEFF}?---[ \t]*\n(.*?)\n---\s+# ([^\n]+?)[ \t]*\n(.*)\z`)
)

// IsValidID reports whether id has the form of an exercise's id.
func IsValidID(id string) bool { return idPattern.MatchString(id) }

// Load reads every exercise of a course.
func Load(c course.Course) (Set, error) {
	stubs, err := fs.Glob(os.DirFS(c.Root), "exercises/*/*/testdata/stub.*")
	if err != nil {
		return nil, err
	}
	var set Set
	for _, stub := range stubs {
		dir := path.Dir(path.Dir(stub))
		e := Exercise{ID: path.Base(dir), Chapter: path.Base(path.Dir(dir)), Course: c}
		if ext := path.Ext(stub); path.Base(stub) != "stub"+ext || ext != ".go" && ext != ".md" {
			continue // an editor's backup file, or a conflict file written by an update
		}
		if !IsValidID(e.ID) {
			continue // a student's duplicate, such as "overlap (2)"
		}
		if err := e.parseReadme(); err != nil {
			return nil, fmt.Errorf("%s/README.md: %w", dir, err)
		}
		if stub != e.StubFile() {
			if _, err := os.Stat(c.Path(e.StubFile())); err == nil {
				continue
			}
			return nil, fmt.Errorf("%s/README.md: kind %q requires the stub %s, but there is only %s", dir, e.Kind, e.StubFile(), stub)
		}
		if duplicate, err := set.Find(e.ID); err == nil {
			return nil, newDuplicateError(duplicate, e)
		}
		set = append(set, e)
	}
	slices.SortStableFunc(set, func(a, b Exercise) int {
		return cmp.Or(cmp.Compare(a.Chapter, b.Chapter), cmp.Compare(a.Order, b.Order))
	})
	return set, nil
}

// newDuplicateError describes two exercises with one id. A student copy contains both first and second if an
// earlier version of `update` merged a release that moved the exercise.
func newDuplicateError(first, second Exercise) error {
	advice := "rename one"
	if _, err := os.Stat(first.Course.Path(course.ManifestFile)); err == nil {
		advice = "run `go run . update RELEASE` with the latest release, which merges them and keeps your answer. If you made one of them, move it out of exercises/"
	}
	return fmt.Errorf("%s and %s have the same id: %s", first.Dir(), second.Dir(), advice)
}

func (e *Exercise) parseReadme() error {
	readme, err := os.ReadFile(e.Course.Path(e.Dir(), "README.md"))
	if err != nil {
		return err
	}
	parts := readmePattern.FindStringSubmatch(strings.ReplaceAll(string(readme), "\r\n", "\n"))
	if parts == nil {
		return errors.New("the file must start with the settings between two --- lines, and then a # title")
	}
	settings := yaml.NewDecoder(strings.NewReader(parts[1]))
	settings.KnownFields(true)
	if err := settings.Decode(&e.Settings); err != nil {
		return err
	}
	e.Title, e.Text = parts[2], strings.TrimSpace(parts[3])
	for _, h := range hintPattern.FindAllStringSubmatch(e.Text, -1) {
		e.Hints = append(e.Hints, strings.TrimSpace(h[1]))
	}
	return e.validate()
}

func (s Settings) validate() error {
	switch {
	case kindLabels[s.Kind] == "":
		return fmt.Errorf("kind is %q, not write, bug, beyond, project or written", s.Kind)
	case s.Difficulty < 1 || s.Difficulty > maxDifficulty:
		return fmt.Errorf("difficulty is %d, not 1 to %d", s.Difficulty, maxDifficulty)
	case s.Kind == Written && (s.CountsStatements || s.UsesRaceDetector || len(s.Imports)+len(s.Barred) > 0):
		return errors.New("imports, barred, count and race apply to code: remove them from an exercise of kind written")
	case !(s.Points > 0):
		return fmt.Errorf("points must be more than 0, got %g", s.Points)
	}
	return nil
}
