package notebook

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/testkit/jupytertest"
)

// TestCheckAcceptsEveryNotebook compares the stored notebooks only in CI, because students modify
// them by using them.
func TestCheckAcceptsEveryNotebook(t *testing.T) {
	c, _ := jupytertest.SetUp(t)
	require.NoError(t, Check(t.Context(), c, Options{Log: t.Output(), IgnoreStored: !jupytertest.IsCI()}))
}

func newScratchCourse(t testing.TB, c course.Course) course.Course {
	scratchCourse, remove, err := exercise.CreateTempCopy(c)
	require.NoError(t, err)
	t.Cleanup(remove)
	return scratchCourse
}

func writeText(t *testing.T, c course.Course, name, text string) {
	require.NoError(t, os.MkdirAll(c.Path("notebooks/text"), 0o755))
	require.NoError(t, os.WriteFile(c.Path(course.GetNotebookTextPath(name)), []byte(strings.ReplaceAll(text, "'''", "```")), 0o644))
}

const notebookFixture = `# Größe

'''sh
go test
'''

'''go
import ("fmt"; "os"; "time")
fmt.Println("a")
time.Sleep(50 * time.Millisecond)
fmt.Println(os.Getenv("BROADPHASE_ROOT") + "/b")
'''

'''go tags=["volatile"]
time.Now()
'''

'''go
%%exercise overlap
'''
`

func TestRunOnceConvertsAndExecutesText(t *testing.T) {
	sourceCourse, installation := jupytertest.SetUp(t)
	c := newScratchCourse(t, sourceCourse)
	writeText(t, c, "90-plain", notebookFixture)
	writeText(t, c, "91-windows", "\ufeff"+strings.ReplaceAll(notebookFixture, "\n", "\r\n"))
	writeText(t, c, "92-broken", "'''go\nnowhere + 1\n'''\n")

	f, err := runOnce(t.Context(), installation, c, "90-plain")
	require.NoError(t, err)
	require.Len(t, f.Cells, 6)
	assert.Equal(t, ipynb.Text("# Größe"), f.Cells[0].Source)
	assert.Equal(t, ipynb.Markdown, f.Cells[1].Type, "only Go is run")
	assert.Equal(t, []ipynb.Output{{Type: "stream", StreamName: "stdout", Text: "a\nb\n"}}, f.Cells[2].Outputs)
	assert.Equal(t, "overlap", f.Cells[4].Metadata.ExerciseID)
	assert.Equal(t, "overlap", f.Cells[5].Metadata.ExerciseID)
	assert.Contains(t, f.Cells[5].Source, "func Overlap(")
	assert.Zero(t, countFigures(f))

	require.NoError(t, writeNotebook(f, c.Path(course.GetNotebookPath("91-windows"))))
	secondRun, err := runTwice(t.Context(), installation, c, "91-windows")
	require.NoError(t, err)
	assert.NoError(t, compareWithStored(c, "91-windows", secondRun))

	_, err = runOnce(t.Context(), installation, c, "92-broken")
	assert.ErrorContains(t, err, "cell 1 failed:\n    nowhere + 1\ncell:1:1: undefined: nowhere")

	writeText(t, c, "93-latin1", "Gr\xf6\xdfe")
	_, err = runOnce(t.Context(), installation, c, "93-latin1")
	assert.ErrorContains(t, err, "not UTF-8")
}

func TestRemoveDuplicateCellsRejectsDifferentOutputs(t *testing.T) {
	for _, tc := range []struct {
		name     string
		f        ipynb.File
		second   ipynb.Text
		expected string
	}{
		{"the same", newPrintedNotebook("a", "1"), "1", "^<nil>$"},
		{"different outputs", newPrintedNotebook("a", "1"), "2", "cell 1 has different outputs"},
		{"volatile", newPrintedNotebook("a", "1", volatileTag), "2", "^<nil>$"},
	} {
		executed := duplicateCells(tc.f)
		executed.Cells[len(executed.Cells)-1].Outputs = newPrintedNotebook("a", tc.second).Cells[0].Outputs
		f, err := removeDuplicateCells(executed)
		assert.Regexp(t, tc.expected, fmt.Sprint(err), tc.name)
		assert.Equal(t, tc.f.ComputeSourceChecksum(), f.ComputeSourceChecksum(), tc.name)
	}
}

// newPrintedNotebook returns a notebook with one code cell, which has source and has printed text.
func newPrintedNotebook(source, text ipynb.Text, tags ...string) ipynb.File {
	f := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: source, Metadata: ipynb.CellMetadata{Tags: tags}})
	f.Cells[0].Outputs = []ipynb.Output{{Type: "stream", StreamName: "stdout", Text: text}}
	return f
}

func TestStoreNotebookWritesOnlyChangedNotebooks(t *testing.T) {
	edited := newPrintedNotebook("a", "1")
	edited.Cells[0].Source = "my own work"
	for _, tc := range []struct {
		name            string
		stored, rebuilt ipynb.File
		force           bool
		status          string
	}{
		{"the same", newPrintedNotebook("a", "1"), newPrintedNotebook("a", "1"), false, "^unchanged$"},
		{"other output", newPrintedNotebook("a", "1"), newPrintedNotebook("a", "2"), false, "^written$"},
		{"other text", newPrintedNotebook("a", "1"), newPrintedNotebook("b", "1"), false, "^written$"},
		{"volatile output", newPrintedNotebook("a", "1", volatileTag), newPrintedNotebook("a", "2", volatileTag), false, "^unchanged$"},
		{"forced", newPrintedNotebook("a", "1", volatileTag), newPrintedNotebook("a", "2", volatileTag), true, "^written$"},
		{"edited", edited, newPrintedNotebook("a", "1"), false, "kept as notebooks/edited/01-x-1.ipynb$"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := course.Course{Root: t.TempDir()}
			require.NoError(t, writeNotebook(tc.stored, c.Path(course.GetNotebookPath("01-x"))))
			status, err := storeNotebook(c, "01-x", tc.rebuilt, tc.force)
			require.NoError(t, err)
			assert.Regexp(t, tc.status, status)
			assert.NoError(t, compareWithStored(c, "01-x", tc.rebuilt))
		})
	}
}

func TestStoreNotebookBacksUpEveryEditedVersion(t *testing.T) {
	c := course.Course{Root: t.TempDir()}
	require.NoError(t, os.Mkdir(c.Path("notebooks"), 0o755))
	for _, version := range []string{"1", "2"} {
		require.NoError(t, os.WriteFile(c.Path(course.GetNotebookPath("01-x")), []byte("<<<<<<< "+version), 0o644))
		_, err := storeNotebook(c, "01-x", newPrintedNotebook("a", "1"), false)
		require.NoError(t, err)
		backup, err := os.ReadFile(c.Path("notebooks/edited/01-x-" + version + ".ipynb"))
		require.NoError(t, err)
		assert.Equal(t, "<<<<<<< "+version, string(backup))
	}
}

func TestCheckRequirementsReportsEachViolation(t *testing.T) {
	newImageNotebook := func(n, size int, exercise string) ipynb.File {
		cell := ipynb.Cell{Type: ipynb.Code, Metadata: ipynb.CellMetadata{ExerciseID: exercise, Tags: []string{liveTag}}}
		for range n {
			cell.Outputs = append(cell.Outputs, ipynb.Output{Data: ipynb.MIMEBundle{"image/png": strings.Repeat("x", size)}})
		}
		return ipynb.File{Cells: []ipynb.Cell{cell}}
	}
	assert.NoError(t, checkRequirements("00-welcome", newImageNotebook(0, 1, "")))
	assert.NoError(t, checkRequirements("01-x", newImageNotebook(6, 1, "")))
	assert.ErrorContains(t, checkRequirements("01-x", newImageNotebook(5, 1, "")), "5 figures")
	assert.ErrorContains(t, checkRequirements("01-x", newImageNotebook(6, 1, "overlap")), "0 figures")
	assert.ErrorContains(t, checkRequirements("01-x", newImageNotebook(6, 200_000, "")), "limit")
	assert.ErrorContains(t, checkRequirements("00-welcome", ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "<details>"})), "unbalanced <details>")
	assert.ErrorContains(t, checkRequirements("00-welcome", newPrintedNotebook("a", "1")), `no cell tagged "live"`)

	stepNotebook := newImageNotebook(6, 1, "")
	stepCell := &stepNotebook.Cells[0]
	stepCell.Metadata.Tags = append(stepCell.Metadata.Tags, stepTag)
	assert.ErrorContains(t, checkRequirements("01-x", stepNotebook), "shows no stepper")
	stepCell.Outputs[0].Data["text/html"] = `<div class="bp-stepper">`
	assert.NoError(t, checkRequirements("01-x", stepNotebook))
}
