package exercise

import (
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/ipynb"
)

// IsWritten reports whether e is a written question: its answer is Markdown,
// and it has no cases, so only staff can score it.
func (e Exercise) IsWritten() bool { return e.Kind == Written }

// FilterCode returns the exercises that are graded by test cases.
func (s Set) FilterCode() Set { return s.Filter(func(e Exercise) bool { return !e.IsWritten() }) }

// FilterWritten returns the written questions.
func (s Set) FilterWritten() Set { return s.Filter(Exercise.IsWritten) }

// ExtractAnswer returns the text that a student entered for the written question e in
// a notebook's cells, or nil if that text is empty. It joins the answer cell, the
// cells inserted directly below it or below the statement, and any lines added
// to the statement.
func (e Exercise) ExtractAnswer(cells []ipynb.DraftCell) []byte {
	var parts []string
	for _, i := range ipynb.FindQuestionCells(cells, e.ID) {
		text := string(cells[i].Source)
		if parsed, err := ipynb.ParseExercise(text); err == nil {
			text = string(parsed.Source)
		} else if isStatement(cells[i]) {
			text = e.extractAddedLines(cells[i])
		}
		if text = e.stripPlaceholder(text); text != "" {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []byte(strings.Join(parts, "\n\n") + "\n")
}

// isStatement reports whether c, a cell of a written question, is the statement cell.
func isStatement(c ipynb.DraftCell) bool {
	return c.ExerciseID != "" && !slices.Contains(c.Tags, ipynb.AnswerTag)
}

// stripPlaceholder removes the answer cell's heading, the stub's text and surrounding whitespace from text.
func (e Exercise) stripPlaceholder(text string) string {
	stub, _ := e.ReadStub() // if the stub is unreadable, no stub text is removed
	text = strings.ReplaceAll(normalizeText(text), ipynb.FormatAnswerHeading(e.ID), "")
	return strings.TrimSpace(strings.Replace(text, normalizeText(string(stub)), "", 1))
}

func normalizeText(text string) string {
	return strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
}

// releaseDependentPattern matches the parts of a statement that a release rewrites: the points and the markup of links.
var releaseDependentPattern = regexp.MustCompile(`· \S+ (bonus )?points|</?span[^>]*>|\]\([^)]*\)|\[`)

// extractAddedLines returns the lines of a statement cell that e's statement does not have.
func (e Exercise) extractAddedLines(c ipynb.DraftCell) string {
	if ipynb.IsUnmodified(c.ID, c.Source) {
		return ""
	}
	toKey := func(line string) string { return strings.TrimSpace(releaseDependentPattern.ReplaceAllString(line, "")) }
	original := map[string]bool{}
	for line := range strings.Lines(string(e.FormatStatementCell())) {
		original[toKey(line)] = true
	}
	var added strings.Builder
	for line := range strings.Lines(string(c.Source)) {
		if !original[toKey(line)] {
			added.WriteString(line)
		}
	}
	return added.String()
}
