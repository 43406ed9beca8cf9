package eval_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/lab/eval"
)

func TestLinkAnswersUpdatesAnEarlierCellsFunction(t *testing.T) {
	file := &fstest.MapFile{Data: []byte("package pick\nfunc Pick() int { return 0 }")}
	session := eval.New(fstest.MapFS{"exercises/01-boxes/pick/pick.go": file})
	defer session.Close()
	values, err := session.Run(t.Context(), "import \"example.com/broadphase/exercises/01-boxes/pick\"\ndraw := func() int { return pick.Pick() }\ndraw")
	require.NoError(t, err)
	draw, version := values[0].(func() int), session.CheckAnswers()
	for _, test := range []struct {
		source        string
		expected      int
		expectedError string
	}{
		{"func Pick() int { return 1 }", 1, ""},
		{"func Pick() int { return misspelt }", 0, "undefined: misspelt"},
		{"var table = []int{2}\nfunc Pick() int { return table[0] }", 2, ""},
		{"func Choose() int { return 3 }", 0, "no longer has Pick"},
		{"func Pick(int) int { return 4 }", 0, "no longer has Pick"},
		{"func Pick() int { return 5 }", 5, ""},
	} {
		assert.Equal(t, version, session.CheckAnswers(), "no file has changed")
		file.Data = []byte("package pick\n" + test.source)
		version++
		require.Equal(t, version, session.CheckAnswers())
		require.NoError(t, session.LinkAnswers(t.Context()))
		result := 0
		err := session.Call(t.Context(), func() { result = draw() })
		if test.expectedError == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, test.expectedError)
		}
		assert.Equal(t, test.expected, result)
	}
}
