package exercise

import (
	"strings"

	"example.com/broadphase/internal/course/ipynb"
)

// AnswerInstructions ends the statement cell of a written question.
const AnswerInstructions = "*Double-click “Your answer” below, type, and save the notebook. Cells that you insert directly below it " +
	"are part of the answer. Your instructor reads and marks it.*"

// FormatStatementCell returns the source of the Markdown cell above the exercise.
func (e Exercise) FormatStatementCell() ipynb.Text {
	text := rebaseLinks(strings.TrimSpace(e.FormatStatement()), e.Dir())
	if e.IsWritten() {
		text += "\n\n" + AnswerInstructions
	}
	return ipynb.Text(text)
}

// FormatStubCell returns the initial source of the answer cell.
func (e Exercise) FormatStubCell() (ipynb.Text, error) {
	head := ipynb.Exercise{ID: e.ID}.FormatMagicLine()
	if e.IsWritten() {
		head = ipynb.FormatAnswerHeading(e.ID) + "\n"
	}
	stub, err := e.ReadStub()
	return ipynb.Text(head + "\n" + strings.TrimSpace(string(stub))), err
}

// BuildCells returns the two cells that show e in a notebook. A written question
// is answered in a Markdown cell that cannot be deleted, and its statement is read-only.
func (e Exercise) BuildCells() (statement, answer ipynb.Cell, err error) {
	metadata := ipynb.CellMetadata{ExerciseID: e.ID}
	statement = ipynb.Cell{Type: ipynb.Markdown, Metadata: metadata, Source: e.FormatStatementCell()}
	answer = ipynb.Cell{Type: ipynb.Code, Metadata: metadata}
	if e.IsWritten() {
		statement.Metadata.IsEditable = new(bool)
		statement.Metadata.IsDeletable = new(bool)
		answer.Type = ipynb.Markdown
		answer.Metadata.IsDeletable = new(bool)
		answer.Metadata.Tags = []string{ipynb.AnswerTag}
	}
	answer.Source, err = e.FormatStubCell()
	return statement, answer, err
}
