package pages

import (
	"bytes"
	"encoding/csv"
	"html/template"
	"io"
	"os"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"example.com/broadphase/internal/class/scoring"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/scenefile/sheet"
)

// renderMarkdown renders the course's own text. Students' text is always shown verbatim.
func renderMarkdown(text string) (template.HTML, error) {
	var html bytes.Buffer
	err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(text), &html)
	return template.HTML(html.String()), err //nolint:gosec // goldmark omits raw HTML
}

// A WrittenAnswer is one submission's answer to a written question.
type WrittenAnswer struct {
	scoring.ExerciseResult
	DisplayName    string
	PageFileName   string // the staff page's file name
	AdjustmentName string // the submission's name in adjustments.csv
	AttemptNumber  int
}

// FormatRow returns the row of adjustments.csv that scores the answer, with a placeholder for the score.
func (a WrittenAnswer) FormatRow() (string, error) {
	var row strings.Builder
	err := csv.NewWriter(&row).WriteAll([][]string{{sheet.EscapeFormula(a.AdjustmentName), a.Exercise.ID, "MARK"}})
	return strings.TrimSpace(row.String()), err
}

// RenderFragment returns the answer as a fragment for [WriteQuestions].
func (a WrittenAnswer) RenderFragment() ([]byte, error) {
	var fragment bytes.Buffer
	err := templates.ExecuteTemplate(&fragment, "answer", a)
	return fragment.Bytes(), err
}

// WriteQuestions writes the staff page that shows the written answers, question by
// question. writeAnswers writes the rendered answers to one question.
func WriteQuestions(w io.Writer, a Assignment, writeAnswers func(question exercise.Exercise) error) error {
	if err := templates.ExecuteTemplate(w, "questions.html", a); err != nil {
		return err
	}
	for _, question := range a.Set.FilterWritten() {
		guide, _ := os.ReadFile(question.Course.Path(question.SolutionFile())) // the model answer is optional
		question.LimitHints(0)
		if err := templates.ExecuteTemplate(w, "question", struct {
			exercise.Exercise
			Guide string
		}{question, string(guide)}); err != nil {
			return err
		}
		if err := writeAnswers(question); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, "\n</html>\n")
	return err
}
