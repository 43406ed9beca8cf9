package notebook

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/ipynb"
)

func TestReuseOutputsRequiresEqualCodeAndUneditedNotebook(t *testing.T) {
	edited := newPrintedNotebook("b", "1")
	edited.Cells[0].Source = "a"
	markdownCell := ipynb.Cell{Type: ipynb.Markdown, Source: "new text"}
	newCodeCell := func(source ipynb.Text) ipynb.Cell { return ipynb.Cell{Type: ipynb.Code, Source: source} }
	for name, test := range map[string]struct {
		stored, rebuilt ipynb.File
		expected        bool
	}{
		"Markdown added":       {newPrintedNotebook("a", "1"), ipynb.New(markdownCell, newCodeCell("a")), true},
		"code changed":         {newPrintedNotebook("a", "1"), ipynb.New(newCodeCell("b")), false},
		"code added":           {newPrintedNotebook("a", "1"), ipynb.New(newCodeCell("a"), newCodeCell("b")), false},
		"stored .ipynb edited": {edited, ipynb.New(newCodeCell("a")), false},
	} {
		c := course.Course{Root: t.TempDir()}
		require.NoError(t, writeNotebook(test.stored, c.Path(course.GetNotebookPath("01-x"))))
		require.Equal(t, test.expected, reuseOutputs(c, "01-x", &test.rebuilt), name)
		if test.expected {
			assert.Equal(t, test.stored.Cells[0].Outputs, test.rebuilt.Cells[1].Outputs)
		}
	}
}

func TestCompareWithStoredRejectsOtherText(t *testing.T) {
	c, f := course.Course{Root: t.TempDir()}, newPrintedNotebook("a", "1")
	require.NoError(t, writeNotebook(f, c.Path(course.GetNotebookPath("01-x"))))
	f.RecordText([]byte("text"))
	assert.ErrorContains(t, compareWithStored(c, "01-x", f), "not built from the current notebooks/text/01-x.md")
}
