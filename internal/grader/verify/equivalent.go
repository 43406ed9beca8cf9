package verify

import (
	"fmt"
	"path"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

// getEquivalentFile returns the path of the file that lists the equivalent mutants of e's solution.
func getEquivalentFile(e exercise.Exercise) string {
	return path.Join(e.SolutionDir(), "equivalent.txt")
}

// An equivalentMutant is a mutant that is recorded as a correct answer.
type equivalentMutant struct {
	name      string
	diffLines []string // the hunk, in the format of the file
	tokens    string   // the normalized source of the mutant
}

// readEquivalentMutants parses e's equivalent.txt. Each hunk is one mutant, and the hunks of a section
// share its description.
func readEquivalentMutants(e exercise.Exercise, solution string) (records []equivalentMutant, problems []string, err error) {
	text, err := readOptionalFile(e, getEquivalentFile(e))
	if err != nil {
		return nil, nil, err
	}
	sections, problems := parseSections(getEquivalentFile(e), text)
	for _, section := range sections {
		name := fmt.Sprintf("%s: %q", getEquivalentFile(e), section.Name)
		edit, err := parseEdit(string(section.Data), correctEditPrompt)
		if err != nil {
			problems = append(problems, name+": "+err.Error())
		}
		for _, r := range edit {
			if source, err := applyEdit(solution, []hunk{r}); err != nil {
				problems = append(problems, name+" is stale: "+err.Error())
			} else {
				records = append(records, equivalentMutant{name, r.formatDiff(), normalizeSource(source)})
			}
		}
	}
	return records, problems, nil
}

// normalizeSource returns the tokens of source, without whitespace and comments.
func normalizeSource(source string) string {
	code, _ := tokenizeLines(strings.Split(source, "\n"))
	return strings.Join(code, "")
}

// computeHunk returns the hunk that turns solution into changed, with the minimal context that makes
// its position unique.
func computeHunk(solution, changed string) hunk {
	old, changedLines := strings.Split(solution, "\n"), strings.Split(changed, "\n")
	head, tail := countCommonLines(old, changedLines)
	for attempt := 0; ; attempt++ {
		r := hunk{old[head : len(old)-tail], changedLines[head : len(changedLines)-tail]}
		if _, _, err := r.findLineRange(old); err == nil || head+tail == 0 {
			return r
		}
		if head > 0 && (attempt%2 == 0 || tail == 0) {
			head--
		} else {
			tail--
		}
	}
}

// countCommonLines returns the lengths of the common prefix and the non-overlapping common suffix of a
// and b.
func countCommonLines(a, b []string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// formatDiff formats r as the lines of an edit file.
func (r hunk) formatDiff() (lines []string) {
	add := func(prefix string, from []string) {
		_, lineIndices := tokenizeLines(from)
		for _, i := range lineIndices {
			lines = append(lines, prefix+" "+strings.TrimSpace(from[i]))
		}
	}
	head, tail := countCommonLines(r.oldLines, r.newLines)
	add(" ", r.oldLines[:head])
	add("-", r.oldLines[head:len(r.oldLines)-tail])
	add("+", r.newLines[head:len(r.newLines)-tail])
	add(" ", r.oldLines[len(r.oldLines)-tail:])
	return lines
}
