package exercise_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/testkit/coursetest"
)

const (
	questionReadme = "---\norder: 1\nkind: written\ndifficulty: 1\npoints: 4\n---\n\n# Why\n\nSee [the errata](../docs/errata.md).\n"
	questionStub   = "*Answer here.*\n"
	notebookPath   = "notebooks/01-x.ipynb"

	statementIndex = 1
	answerIndex    = 2
)

func createQuestion(t *testing.T) exercise.Exercise {
	files := coursetest.Files{
		"exercises/01-x/why/README.md":              questionReadme,
		"exercises/01-x/why/testdata/stub.md":       questionStub,
		"exercises/01-x/why/testdata/stub.md.1.new": questionStub,
		"exercises/01-x/why/why.md":                 questionStub,
	}
	return coursetest.LoadExercise(t, course.Course{Root: files.Write(t, t.TempDir())}, "why")
}

type cellEdit = func([]ipynb.Cell) []ipynb.Cell

// buildNotebook returns a notebook that has e between two cells of a lesson, after edits.
func buildNotebook(t *testing.T, e exercise.Exercise, edits ...cellEdit) string {
	statement, answer, err := e.BuildCells()
	require.NoError(t, err)
	f := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "Before"}, statement, answer, ipynb.Cell{Type: ipynb.Markdown, Source: "After"})
	for _, edit := range edits {
		f.Cells = edit(f.Cells)
	}
	data, err := json.Marshal(f)
	require.NoError(t, err)
	return string(data)
}

func modifyCell(index int, modify func(*ipynb.Cell)) cellEdit {
	return func(cells []ipynb.Cell) []ipynb.Cell {
		modify(&cells[index])
		return cells
	}
}

func replaceText(index int, old, replacement string) cellEdit {
	return modifyCell(index, func(c *ipynb.Cell) { c.Source = ipynb.Text(strings.Replace(string(c.Source), old, replacement, 1)) })
}

func insertCell(index int, cellType string, source ipynb.Text) cellEdit {
	return func(cells []ipynb.Cell) []ipynb.Cell {
		return slices.Insert(cells, index, ipynb.Cell{Type: cellType, ID: "0b9a41c2-77aa", Source: source})
	}
}

func enterAnswerText(text string) cellEdit { return replaceText(answerIndex, "*Answer here.*", text) }

func TestReadAnswerCollectsTextUntilReset(t *testing.T) {
	renumberIDs := func(cells []ipynb.Cell) []ipynb.Cell {
		for i := range cells {
			cells[i].ID = string(rune('0' + i))
		}
		return cells
	}
	for name, test := range map[string]struct {
		edits    []cellEdit
		expected string
	}{
		"unmodified":           {nil, ""},
		"placeholder deleted":  {[]cellEdit{enterAnswerText(" \n")}, ""},
		"placeholder replaced": {[]cellEdit{enterAnswerText("One.\r\n\r\nTwo.")}, "One.\n\nTwo.\n"},
		"placeholder kept":     {[]cellEdit{enterAnswerText("*Answer here.* One.")}, "One.\n"},
		"heading deleted":      {[]cellEdit{modifyCell(answerIndex, func(c *ipynb.Cell) { c.Source = "One." })}, "One.\n"},
		"metadata dropped":     {[]cellEdit{enterAnswerText("One."), modifyCell(answerIndex, func(c *ipynb.Cell) { c.Metadata = ipynb.CellMetadata{} })}, "One.\n"},
		"changed to code":      {[]cellEdit{enterAnswerText("One."), modifyCell(answerIndex, func(c *ipynb.Cell) { c.Type = ipynb.Code })}, "One.\n"},
		"cells inserted below": {[]cellEdit{enterAnswerText("One."), insertCell(3, ipynb.Code, "Two."), insertCell(4, ipynb.Markdown, "Three.")}, "One.\n\nTwo.\n\nThree.\n"},
		"cell inserted above":  {[]cellEdit{insertCell(answerIndex, ipynb.Markdown, "One.")}, "One.\n"},
		"exercise cell":        {[]cellEdit{insertCell(4, ipynb.Code, "%%exercise why\nOne.")}, "One.\n"},
		"typed in statement":   {[]cellEdit{replaceText(statementIndex, "\n\n*Double", "\nOne.\n\n*Double")}, "One.\n"},
		"unrelated cells":      {[]cellEdit{replaceText(3, "After", "Edited"), insertCell(4, ipynb.Code, "x := 1"), insertCell(1, ipynb.Markdown, "Note")}, ""},
		"ids renumbered":       {[]cellEdit{enterAnswerText("One."), renumberIDs}, "One.\n"},
		"statement of a release": {[]cellEdit{
			replaceText(statementIndex, "4 points", "2.5 bonus points"),
			replaceText(statementIndex, "[the errata](../docs/errata.md)", `<span title="../docs/errata.md is not in this copy">the errata</span>`),
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			e := createQuestion(t)
			coursetest.Files{notebookPath: buildNotebook(t, e, test.edits...)}.Write(t, e.Course.Root)
			answer, err := e.ReadAnswer()
			require.NoError(t, err)
			assert.Equal(t, test.expected, string(answer))
			assert.Equal(t, test.expected != "", e.IsStarted(answer))

			backup, err := e.Reset()
			require.NoError(t, err)
			if test.expected != "" {
				assert.Equal(t, test.expected, coursetest.ReadFile(t, e.Course, backup))
			}
			answer, err = e.ReadAnswer()
			require.NoError(t, err)
			assert.Empty(t, answer)
			assert.Contains(t, coursetest.ReadFile(t, e.Course, notebookPath), "Before")
		})
	}
}

func TestReadAnswerIncludesEachDistinctVersion(t *testing.T) {
	e := createQuestion(t)
	coursetest.Files{
		notebookPath:                           buildNotebook(t, e, enterAnswerText("One.")),
		"notebooks/copy.ipynb":                 buildNotebook(t, e, enterAnswerText("One.")),
		"mine.ipynb":                           buildNotebook(t, e, enterAnswerText("Two.")),
		"notebooks/.ipynb_checkpoints/a.ipynb": buildNotebook(t, e, enterAnswerText("Outdated.")),
		"notebooks/unrelated.ipynb":            "{",
		e.File():                               "\xff\xfe3\x00\r\x00\n\x00", // UTF-16
	}.Write(t, e.Course.Root)
	answer, err := e.ReadWrittenAnswer()
	require.NoError(t, err)
	assert.Equal(t, exercise.WrittenAnswer{{notebookPath, "One."}, {"mine.ipynb", "Two."}, {e.File(), "3"}}, answer)
	assert.Contains(t, string(answer.Bytes()), "One.\n\n## From mine.ipynb\n\nTwo.\n")
}

func TestReadAnswerRejectsTruncatedNotebook(t *testing.T) {
	e := createQuestion(t)
	notebook := buildNotebook(t, e, enterAnswerText("One."))
	coursetest.Files{notebookPath: notebook[:len(notebook)-9]}.Write(t, e.Course.Root)
	_, err := e.ReadAnswer()
	assert.ErrorContains(t, err, notebookPath+" may hold your answer to why")
}

func TestResetBacksUpNotebookWithAttachment(t *testing.T) {
	e := createQuestion(t)
	coursetest.Files{notebookPath: buildNotebook(t, e, enterAnswerText("![](attachment:a.png)"))}.Write(t, e.Course.Root)
	_, err := e.Reset()
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"cells".*attachment:a.png`, coursetest.ReadFile(t, e.Course, e.File()+".2.bak"))
}

func TestLoadRejectsInconsistentKind(t *testing.T) {
	for replacement, expected := range map[string]string{
		"kind: write":                "requires the stub exercises/01-x/why/testdata/stub.go",
		"kind: written\ncount: true": "apply to code",
	} {
		e := createQuestion(t)
		coursetest.Files{e.Dir() + "/README.md": strings.Replace(questionReadme, "kind: written", replacement, 1)}.Write(t, e.Course.Root)
		_, err := exercise.Load(e.Course)
		assert.ErrorContains(t, err, expected)
	}
}
