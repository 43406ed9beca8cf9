package cli

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/release"
	"example.com/broadphase/internal/testkit/coursetest"
)

const questionNotebook = "01-boxes"

func saveNotebook(t *testing.T, c course.Course, f ipynb.File) {
	data, err := f.Bytes()
	require.NoError(t, err)
	require.NoError(t, course.WriteFile(c.Path(course.GetNotebookPath(questionNotebook)), data))
}

func readNotebook(t *testing.T, c course.Course) ipynb.File {
	f, err := ipynb.Read(c.Path(course.GetNotebookPath(questionNotebook)))
	require.NoError(t, err)
	return f
}

// releaseQuestion releases a course whose only notebook shows the question e and then lessonText.
// The instructor has typed the model answer into the stored notebook and into e's file.
func releaseQuestion(t *testing.T, e exercise.Exercise, a assignment.Assignment, lessonText ipynb.Text) course.Course {
	statement, answer, err := e.BuildCells()
	require.NoError(t, err)
	fresh := ipynb.New(statement, answer, ipynb.Cell{Type: ipynb.Markdown, Source: lessonText})
	solution := coursetest.ReadFile(t, e.Course, e.SolutionFile())
	stored := fresh
	stored.Cells = slices.Clone(fresh.Cells)
	stored.Cells[1].Source = ipynb.Text(solution)
	require.NoError(t, os.RemoveAll(e.Course.Path("notebooks")))
	saveNotebook(t, e.Course, stored)
	coursetest.Files{course.GetNotebookTextPath(questionNotebook): "%%exercise " + e.ID, e.File(): solution}.Write(t, e.Course.Root)

	out := course.Course{Root: t.TempDir()}
	contents, err := release.Write(e.Course, a, out.Root, func(string) (ipynb.File, error) { return fresh, nil })
	require.NoError(t, err)
	for name, content := range contents.Files {
		if filepath.Ext(name) != ".tmpl" { // the template of `new` is part of the program
			require.NotContains(t, string(content), "A box contains its object", name)
		}
	}
	return out
}

func TestCommandsHandleWrittenQuestionEndToEnd(t *testing.T) {
	instructor := coursetest.CopyCourse(t)
	t.Chdir(instructor.Root)
	runCLI(t, 0, "new", "01-boxes", "why-boxes", "--written")
	assert.Contains(t, runCLI(t, 0, "verify", "why-boxes"), "a written question")
	e := coursetest.LoadExercise(t, instructor, "why-boxes")
	unset := assignment.Assignment{ChapterNames: []string{"01-boxes"}}
	asBonus := assignment.Assignment{ExerciseNames: []string{"bound"}, BonusNames: []string{"overlap", e.ID}}

	student := releaseQuestion(t, e, unset, "Lesson")
	t.Chdir(student.Root)
	cells := readNotebook(t, student).Cells
	require.Len(t, cells, 2)
	assert.True(t, release.IsPlaceholder(cells[0]))
	assert.NotContains(t, runCLI(t, 0, "list"), e.ID)

	runCLI(t, 0, "update", releaseQuestion(t, e, asBonus, "Lesson").Root)
	assert.Regexp(t, `why-boxes +\?/4 bonus +not answered`, runCLI(t, 0, "list"))
	assert.Contains(t, runCLI(t, 0, "check", e.ID), "not answered")

	notebook := readNotebook(t, student)
	require.Len(t, notebook.Cells, 3)
	notebook.Cells[1].Source += "\nFirst paragraph."
	notebook.Cells = slices.Insert(notebook.Cells, 2, ipynb.Cell{Type: ipynb.Markdown, ID: "inserted", Source: "Second paragraph."})
	saveNotebook(t, student, notebook)
	for _, a := range []assignment.Assignment{unset, asBonus} {
		runCLI(t, 0, "update", releaseQuestion(t, e, a, "Revised lesson").Root)
		assert.Len(t, readNotebook(t, student).Cells, 4)
	}

	overlap := coursetest.LoadExercise(t, student, "overlap")
	require.NoError(t, overlap.WriteAnswer([]byte(coursetest.ReadFile(t, instructor, overlap.SolutionFile()))))
	output := runCLI(t, 1, "check", "overlap", "bound", e.ID)
	assert.Contains(t, output, "1 of 2 exercises solved, 4 of 4 points, including 4 of 4 bonus points.")
	assert.Contains(t, output, "Written questions: 1 of 1 answered. They are worth a further 4 bonus points")

	assert.Contains(t, runCLI(t, 0, "submit"), "why-boxes: answered")
	archive, err := zip.OpenReader(student.Path("submission.zip"))
	require.NoError(t, err)
	defer archive.Close()
	packed, err := fs.ReadFile(archive, "exercises/01-boxes/why-boxes/why-boxes.md")
	require.NoError(t, err)
	assert.Equal(t, "First paragraph.\n\nSecond paragraph.\n", string(packed))

	runCLI(t, 0, "reset", e.ID)
	assert.Equal(t, string(packed), coursetest.ReadFile(t, student, e.File()+".1.bak"))
	assert.Contains(t, runCLI(t, 0, "check", e.ID), "not answered")
}
