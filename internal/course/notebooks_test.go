package course_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
)

func TestSelectNotebooksAcceptsNumbersAndPaths(t *testing.T) {
	c := course.Course{Root: t.TempDir()}
	for _, name := range []string{"01-boxes", "10-fast", "README"} {
		require.NoError(t, course.WriteFile(c.Path(course.GetNotebookTextPath(name)), nil))
	}
	for selectors, expected := range map[string][]string{
		"": {"01-boxes", "10-fast"}, "1": {"01-boxes"}, "10 01 01": {"01-boxes", "10-fast"},
		"notebooks/text/10-fast.md": {"10-fast"}, `notebooks\01-boxes.ipynb`: {"01-boxes"}, "02": nil,
	} {
		actual, err := c.SelectNotebooks(strings.Fields(selectors))
		assert.Equal(t, expected, actual, selectors)
		assert.Equal(t, expected == nil, err != nil, selectors)
	}
}
