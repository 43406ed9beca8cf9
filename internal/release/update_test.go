package release_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/release"
	"example.com/broadphase/internal/testkit/coursetest"
)

func applyUpdate(t *testing.T, student, from course.Course) release.Changes {
	t.Helper()
	changes, err := release.Update(t.Context(), student, from.Root)
	require.NoError(t, err)
	return changes
}

func cloneCourse(t *testing.T, c course.Course) course.Course {
	out := course.Course{Root: t.TempDir()}
	require.NoError(t, os.CopyFS(out.Root, os.DirFS(c.Root)))
	return out
}

// listFirstLines returns the first line of each cell of the notebook.
func listFirstLines(t *testing.T, c course.Course) (lines []string) {
	cells, err := ipynb.ParseInputs([]byte(coursetest.ReadFile(t, c, boxesNotebook)))
	require.NoError(t, err)
	for _, cell := range cells {
		line, _, _ := strings.Cut(string(cell.Source), "\n")
		if strings.HasPrefix(line, "### Exercise") {
			line = "statement"
		}
		lines = append(lines, line)
	}
	return lines
}

var bothExercises = []string{"1 + 1", "statement", "%%exercise overlap", "statement", "%%exercise bound"}

// editNotebook changes the cells of the instructor's notebook, as a refresh does.
func editNotebook(t *testing.T, c course.Course, edit func([]ipynb.Cell) []ipynb.Cell) {
	f, err := ipynb.Read(c.Path(boxesNotebook))
	require.NoError(t, err)
	writeNotebook(t, c, boxesNotebook, ipynb.New(edit(f.Cells)...))
}

func TestUpdateIsIndependentOfReleaseOrder(t *testing.T) {
	c := newInstructorCourse(t)
	overlap, witness := coursetest.LoadExercise(t, c, "overlap"), coursetest.LoadExercise(t, c, "witness")
	week4 := createRelease(t, c, newAssignment("overlap", "witness"))
	writeFile(t, c, witness.Dir()+"/cases/cases.go", "corrected in week 5")
	writeFile(t, c, overlap.Dir()+"/cases/gone.go", "only in week 5")
	week5 := createRelease(t, c, newAssignment("overlap", "bound", "witness"))
	require.NoError(t, os.Remove(c.Path(overlap.Dir(), "cases", "gone.go")))
	writeFile(t, c, "main.go", "the latest program")
	corrected := createRelease(t, c, assignment.Assignment{ExerciseNames: []string{"overlap"}, PointOverrides: map[string]float64{"overlap": 9}})

	for _, order := range [][]course.Course{{week4, week5, corrected}, {week4, corrected, week5}, {corrected, week5, week4}, {week5, corrected, week4}} {
		student := cloneCourse(t, order[0])
		assert.Empty(t, applyUpdate(t, student, order[1]).Conflicts)
		assert.Empty(t, applyUpdate(t, student, order[2]).Conflicts)
		assert.Equal(t, bothExercises, listFirstLines(t, student))
		assert.Contains(t, coursetest.ReadFile(t, student, boxesNotebook), "9 points")
		assert.Equal(t, "the latest program", coursetest.ReadFile(t, student, "main.go"))
		assert.Equal(t, "corrected in week 5", coursetest.ReadFile(t, student, witness.Dir()+"/cases/cases.go"))
		assert.NoFileExists(t, student.Path(overlap.Dir(), "cases", "gone.go"))
	}
}

func TestUpdatePreservesStudentCellsAndMetadata(t *testing.T) {
	c := newInstructorCourse(t)
	prose := func(text ipynb.Text) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: text} }
	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell { return append(cells, prose("a tpyo"), prose("a slip")) })
	student := createRelease(t, c, newAssignment("overlap"))

	type object = map[string]any
	load := func() (nb object) {
		decoder := json.NewDecoder(strings.NewReader(coursetest.ReadFile(t, student, boxesNotebook)))
		decoder.UseNumber()
		require.NoError(t, decoder.Decode(&nb))
		return nb
	}
	nb := load()
	cells := nb["cells"].([]any)
	cells[0].(object)["source"] = []any{"2 + 2"}
	cells[2].(object)["source"] = []any{"%%exercise overlap\n", "my <answer>"}
	cells[2].(object)["outputs"] = []any{object{"output_type": "display_data", "transient": object{"display_id": "x"}, "data": object{"application/json": json.Number("12345678901234567890")}}}
	cells[2].(object)["metadata"] = object{"scrolled": true, "jupyter": object{"odd": "value"}}
	cells[5].(object)["source"] = []any{"a slip, says I"}
	own := object{"cell_type": "raw", "id": "mine", "metadata": object{}, "source": []any{"my notes"}, "attachments": object{"a.png": object{"image/png": "AA=="}}}
	nb["cells"] = slices.Insert(cells, 4, any(own))
	nb["metadata"].(object)["widgets"] = object{"state": "mine"}
	data, err := json.Marshal(nb)
	require.NoError(t, err)
	writeFile(t, student, boxesNotebook, string(data))

	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell { return append(cells[:5], prose("a typo"), prose("no slip")) })
	week2 := createRelease(t, c, newAssignment("bound"))
	changes := applyUpdate(t, student, week2)
	assert.Empty(t, changes.Conflicts)
	assert.Equal(t, []string{"2 + 2", "statement", "%%exercise overlap", "statement", "%%exercise bound", "my notes", "a typo", "no slip", "a slip, says I"},
		listFirstLines(t, student))
	merged := load()
	assert.Equal(t, nb["metadata"], merged["metadata"])
	for _, i := range []int{0, 1, 2, 4, 6} {
		assert.Contains(t, merged["cells"], nb["cells"].([]any)[i])
	}
	assert.Empty(t, applyUpdate(t, student, week2).MergedPaths, "a second time changes nothing")

	writeFile(t, student, boxesNotebook, "<<<<<<< HEAD")
	assert.Equal(t, []release.Conflict{{LocalPath: boxesNotebook, ReleasedPath: "notebooks/01-boxes.1.new.ipynb"}}, applyUpdate(t, student, week2).Conflicts)
	assert.Equal(t, "<<<<<<< HEAD", coursetest.ReadFile(t, student, boxesNotebook))
}

// An earlier program version wrote a modified notebook's new version to a conflict file, and recorded its checksum in
// the manifest.
func TestUpdateMergesUnmodifiedConflictNotebook(t *testing.T) {
	c := newInstructorCourse(t)
	week1, student := createRelease(t, c, newAssignment("overlap")), createRelease(t, c, newAssignment("bound"))
	conflictFile := "notebooks/01-boxes.1.new.ipynb"
	writeFile(t, student, conflictFile, coursetest.ReadFile(t, student, boxesNotebook))
	writeFile(t, student, boxesNotebook, strings.Replace(coursetest.ReadFile(t, week1, boxesNotebook), "return false", "return mine", 1))

	assert.Equal(t, []string{conflictFile}, applyUpdate(t, student, week1).RemovedPaths)
	assert.Equal(t, bothExercises, listFirstLines(t, student))
	assert.Contains(t, coursetest.ReadFile(t, student, boxesNotebook), "return mine")
}

func TestWriteAndUpdateRecoverFromInterruptedRun(t *testing.T) {
	c := newInstructorCourse(t)
	whole := createRelease(t, c, newAssignment("overlap"))
	for name, moved := range map[string][]string{"while writing": nil, "while moving": {"docs", "go.mod"}} {
		out := course.Course{Root: t.TempDir()}
		staging := out.Path(".unfinished-release")
		require.NoError(t, os.CopyFS(staging, os.DirFS(whole.Root)))
		for _, top := range moved {
			require.NoError(t, os.Rename(filepath.Join(staging, top), out.Path(top)))
		}
		if moved == nil {
			require.NoError(t, os.Remove(filepath.Join(staging, "release.json")))
		}
		_, err := release.Write(c, newAssignment("overlap"), out.Root, nil)
		require.NoError(t, err, name)
		assert.Len(t, readAllFiles(t, out), len(readAllFiles(t, whole)), name)
	}

	writeFile(t, whole, ".cache/update/files/0123", "half a file")
	applyUpdate(t, whole, createRelease(t, c, newAssignment("bound")))
	assert.NoDirExists(t, whole.CachePath("update", "files"))
}
