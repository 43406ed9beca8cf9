// Package report formats a grading result for the student: as text for a terminal, and as HTML with a
// picture for a notebook or a feedback page.
package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/harness/runner"
)

// maxDetailedFailures is the number of failing cases whose messages Text prints.
const maxDetailedFailures = 3

// A Card is the view model of one grading result.
type Card struct {
	check.Result
	Note       string // a notice above the result; backquotes delimit code
	ShowSource bool   // include the graded source, which the student cannot otherwise see
	IsForStaff bool   // include the details of hidden cases

	StepperHint string // shown in HTML below the first failure; backquotes delimit code

	PictureCache *PictureCache // if nil, only the first failure gets a picture
}

// ListVisibleOutcomes returns an outcome for each scored case. Unless c.IsForStaff is set, a hidden
// outcome is redacted to pass or fail.
func (c Card) ListVisibleOutcomes() []runner.Outcome {
	shown := slices.Clone(c.Cases)
	for _, reseeded := range c.Reseeded {
		i := slices.IndexFunc(shown, func(o runner.Outcome) bool { return o.Name == reseeded.Name && o.Passed })
		if !c.IsForStaff {
			reseeded = runner.Outcome{Name: reseeded.Name, Message: "It passed on the public inputs, as in `check`, but failed on the hidden ones."}
		}
		if i >= 0 {
			shown[i] = reseeded
		}
	}
	for i, o := range c.Private {
		if !c.IsForStaff {
			o = runner.Outcome{Name: fmt.Sprint("case ", i+1), Passed: o.Passed}
		}
		o.Name = "hidden: " + o.Name
		shown = append(shown, o)
	}
	return shown
}

// FormatHiddenSummary returns the counts of the private and the reseeded outcomes as text.
func (c Card) FormatHiddenSummary() string {
	var sentences []string
	if len(c.Private) > 0 {
		sentences = append(sentences, fmt.Sprintf("Hidden cases: %d of %d pass.", check.CountPassed(c.Private), len(c.Private)))
	}
	if n := len(c.Reseeded); n > 0 {
		sentences = append(sentences, fmt.Sprintf("Random cases ran again on hidden inputs. There %d failed that had passed at first, and earned nothing.", n))
	}
	return strings.Join(sentences, " ")
}

// FormatSummary returns the pass count and the score as one line.
func (c Card) FormatSummary() string {
	points := fmt.Sprintf("%g of %g points", c.ComputeScore(), c.Exercise.Points)
	switch {
	case c.Problem != "":
		return "no case could run, " + points
	case c.IsSolved():
		return fmt.Sprintf("solved: all %d cases pass, %s", c.CountCases(), points)
	}
	return fmt.Sprintf("%d of %d cases pass, %s", c.CountPasses(), c.CountCases(), points)
}

// FormatFailure returns the failure message of o, with the source line at which the answer stopped,
// and the origin of the case.
func (c Card) FormatFailure(o runner.Outcome) string {
	message := o.FormatFailure(c.Exercise.ID)
	if lines := strings.Split(string(c.Source), "\n"); 0 < o.Line && o.Line <= len(lines) {
		message += fmt.Sprintf(":  %.200s", strings.TrimSpace(lines[o.Line-1]))
	}
	return message + o.FormatOrigin()
}

// Text returns the card for a terminal.
func (c Card) Text() string {
	var s strings.Builder
	if c.Note != "" {
		fmt.Fprintln(&s, c.Note)
	}
	fmt.Fprintf(&s, "%s %s: %s\n", FormatStatusIcon(c.IsSolved()), c.Exercise.ID, c.FormatSummary())
	s.WriteString(indentLines(c.Problem, "    "))
	s.WriteString(indentLines(strings.Join(c.GoTestWarnings, "\n"), "  "))
	if c.IsSolved() {
		return s.String()
	}
	failureCount := 0
	for _, o := range c.ListVisibleOutcomes() {
		fmt.Fprintf(&s, "  %s %s\n", FormatStatusIcon(o.Passed), o.Name)
		if o.Passed {
			continue
		}
		if failureCount++; failureCount <= maxDetailedFailures {
			s.WriteString(indentLines(c.FormatFailure(o), "      ") + indentLines(o.Output, "      printed: "))
		}
	}
	return s.String() + indentLines(c.FormatHiddenSummary(), "  ")
}

// FormatStatusIcon returns a check mark if passed is true, and otherwise a cross.
func FormatStatusIcon(passed bool) string {
	if passed {
		return "✓"
	}
	return "✗"
}

// indentLines adds prefix to each line of text. It removes control characters, so that an answer's
// output cannot inject terminal escape sequences.
func indentLines(text, prefix string) string {
	var s strings.Builder
	for line := range strings.Lines(text) {
		s.WriteString(prefix + strings.Map(dropControlRune, line) + "\n")
	}
	return s.String()
}

func dropControlRune(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return -1
	}
	return r
}
