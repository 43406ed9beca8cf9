package report

import (
	"fmt"
	"strings"

	"example.com/broadphase/internal/course/exercise"
)

// FormatWrittenAnswer describes the saved answer to the written question e. Only staff score it, so the
// text reports only whether the question is answered, and no pass or failure.
func FormatWrittenAnswer(e exercise.Exercise, answer exercise.WrittenAnswer) string {
	if len(answer) == 0 {
		return fmt.Sprintf("- %s: not answered (%s, marked by your instructor)\n"+
			"  Type the answer in its notebook cell and save the notebook, or write it in %s.\n", e.ID, e.FormatPoints(), e.File())
	}
	var text strings.Builder
	fmt.Fprintf(&text, "- %s: answered (%s, marked by your instructor)\n", e.ID, e.FormatPoints())
	for _, part := range answer {
		fmt.Fprintf(&text, "  As saved in %s: %s\n", part.Path, formatExcerpt(part.Text))
	}
	if len(answer) > 1 {
		fmt.Fprintf(&text, "  These %d versions differ, and all of them are submitted. Delete the text of any that is out of date.\n", len(answer))
	}
	if answer.HasAttachment() {
		text.WriteString("  PASTED IMAGES ARE NOT SUBMITTED. Describe them in words.\n")
	}
	if size := len(answer.Bytes()); size > exercise.MaxSourceBytes {
		fmt.Fprintf(&text, "  THE ANSWER IS TOO LONG TO BE MARKED: it has %d bytes, and the limit is %d.\n", size, exercise.MaxSourceBytes)
	}
	return text.String()
}

// formatExcerpt returns the word count of text with its first and last words, so that a student can check
// that the latest edit was saved.
func formatExcerpt(text string) string {
	const wordsPerEnd = 5
	words := strings.Fields(text)
	if len(words) <= 2*wordsPerEnd {
		return fmt.Sprintf("%.200q", strings.Join(words, " "))
	}
	first := strings.Join(words[:wordsPerEnd], " ")
	last := strings.Join(words[len(words)-wordsPerEnd:], " ")
	return fmt.Sprintf("%.100q … %.100q (%d words)", first, last, len(words))
}
