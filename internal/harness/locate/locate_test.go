package locate_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/harness/locate"
	"example.com/broadphase/internal/testkit/coursetest"
)

const casesSource = `package cases
// "first" in a comment is no row.
var rows = []row{
	{"first", 1},
	{"first and more", 2},
	{
		name: "first",
	},
	{"a \"quoted\" name, \u00e9", 3},
	{"ignores the y axis", 4},
}
func Table() []harness.Case {
	add(fmt.Sprintf("%d boxes fit in %5.1f cells", n, size))
	add("it detects " + row.name)
	t.Call("%v", "boxes")
}`

func TestFindRowLocatesLiteralAndComputedNames(t *testing.T) {
	directory := coursetest.Files{"cases/cases.go": casesSource}.Write(t, filepath.Join(t.TempDir(), "01-boxes", "demo"))
	e := locate.ReadExercise(directory)
	for _, test := range []struct {
		name                   string
		rowIndex, expectedLine int
	}{
		{"first", 0, 4},
		{"first", 1, 7},
		{"first", 2, 7},
		{"first and more", 0, 5},
		{`a "quoted" name, é`, 0, 9},
		{"it detects ignores the y axis", 0, 10},
		{"12 boxes fit in   2.5 cells", 0, 13},
		{"boxes from another package", 0, 12},
	} {
		assert.Equal(t, fmt.Sprint("exercises/01-boxes/demo/cases/cases.go:", test.expectedLine), e.FindRow(test.name, test.rowIndex), test.name)
	}
}

func TestFormatCommandNamesTheTestThatRunsTheTable(t *testing.T) {
	directory := coursetest.Files{
		"demo_test.go": "package demo\nfunc TestBefore(t *testing.T) {}\nfunc TestDemo(t *testing.T) {\n gotest.Run(t, nil)\n}\nfunc TestAfter(t *testing.T) {}",
	}.Write(t, filepath.Join(t.TempDir(), "01-boxes", "demo"))
	assert.Equal(t, `go test example.com/broadphase/exercises/01-boxes/demo -run "^TestDemo$/^03_"`, locate.ReadExercise(directory).FormatCommand(2))
}

func TestReadExerciseToleratesMissingFiles(t *testing.T) {
	e := locate.ReadExercise(t.TempDir())
	assert.Empty(t, e.FindRow("first", 0))
	assert.Empty(t, e.FormatCommand(0))
}
