package submissions

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

// A Catalog indexes all the course's exercises, with patterns for the course's own file names.
type Catalog struct {
	exercise.Set
	codeExercises       exercise.Set   // the exercises that are answered in Go
	courseNamePattern   *regexp.Regexp // matches a name that identifies no student
	nameAndOwnerPattern *regexp.Regexp // matches a course file name joined to a student's name
	stubs               map[string]exerciseStub
}

// NewCatalog indexes the exercises of a whole course.
func NewCatalog(all exercise.Set) *Catalog {
	var names []string
	c := &Catalog{Set: all, codeExercises: all.FilterCode(), stubs: map[string]exerciseStub{}}
	for _, e := range all {
		names = append(names, e.ID, e.Chapter)
		c.stubs[e.ID] = readStub(e)
	}
	notebooks, _ := os.ReadDir(all[0].Course.Path("notebooks")) // an autograder has no notebooks directory
	for _, entry := range notebooks {
		if name, ok := strings.CutSuffix(entry.Name(), ".ipynb"); ok {
			names = append(names, name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for i, name := range names {
		names[i] = strings.ReplaceAll(regexp.QuoteMeta(name), "-", "[-_ ]?")
	}
	alternatives := strings.Join(names, "|")
	c.courseNamePattern = regexp.MustCompile(`(?i)^(` + alternatives + `|exercises|notebooks|solutions|submission|main|v\d+|old|new|final|backup|untitled)?\d?\d?$`)
	c.nameAndOwnerPattern = regexp.MustCompile(`(?i)^(?:` + alternatives + `)[-_ .]+(.+)$|^(.+?)[-_ .]+(?:` + alternatives + `)$`)
	return c
}

var (
	// versionSuffixPattern matches the suffix that browsers, platforms and users append to the name of another
	// version of a file: "-1", " (2)", " copy", "_v2", ".go.txt".
	versionSuffixPattern = regexp.MustCompile(`(?i)([-_ ]*\([^()]*\)|[-_ ]+(\d\d?|v\d+|copy\d*|old|new|final|fixed|backup))*(\.go)?(-\d+)?(\.txt)?$`)
	// parenthesizedOwnerPattern matches a name or a student number in parentheses, but not "(2)" or "(copy)".
	parenthesizedOwnerPattern = regexp.MustCompile(`\((\p{Lu}|\d{3})[^()]*\)`)
	separatorRemover          = strings.NewReplacer("-", "", "_", "", " ", "")
)

func removeSeparators(name string) string { return strings.ToLower(separatorRemover.Replace(name)) }

// getBaseName returns name without its version suffix and separators.
func getBaseName(name string) string {
	return removeSeparators(versionSuffixPattern.ReplaceAllString(name, ""))
}

func getPackageName(e exercise.Exercise) string { return removeSeparators(e.ID) }

// isExerciseFileName reports whether name equals e's id, apart from a version suffix.
func isExerciseFileName(name string, e exercise.Exercise) bool {
	suffix, ok := strings.CutPrefix(removeSeparators(name), getPackageName(e))
	return ok && (strings.Trim(strings.TrimSuffix(suffix, ".go"), "0123456789") == "" || getBaseName(name) == getPackageName(e))
}

func (c *Catalog) findExerciseByPackage(name string) (exercise.Exercise, bool) {
	for _, e := range c.codeExercises {
		if name != "" && getPackageName(e) == name {
			return e, true
		}
	}
	return exercise.Exercise{}, false
}

// inferOwnerName returns the part of n's name that may identify a student: "alice"
// for alice.zip or 01-boxes-alice.ipynb, and "" for overlap (2).go.
func (c *Catalog) inferOwnerName(n *fileNode) string {
	name := n.getStem()
	if c.courseNamePattern.MatchString(versionSuffixPattern.ReplaceAllString(name, "")) && !parenthesizedOwnerPattern.MatchString(name) {
		return ""
	}
	if m := c.nameAndOwnerPattern.FindStringSubmatch(name); m != nil && n.isAnswerFile() {
		return strings.Trim(m[1]+m[2], "()")
	}
	return name
}
