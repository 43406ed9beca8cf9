package release_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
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

const boxesNotebook = "notebooks/01-boxes.ipynb"

// newInstructorCourse returns a course with two small notebooks, so that no test here needs Jupyter.
func newInstructorCourse(t *testing.T) course.Course {
	c := coursetest.CopyCourse(t)
	require.NoError(t, os.RemoveAll(c.Path("notebooks")))
	writeFile(t, c, course.GetNotebookTextPath("00-welcome"), "")
	writeNotebook(t, c, "notebooks/00-welcome.ipynb", ipynb.New())
	writeFile(t, c, course.GetNotebookTextPath("01-boxes"), "%%exercise overlap\n%%exercise bound\n")
	cells := []ipynb.Cell{{Type: ipynb.Code, Source: "1 + 1"}}
	for _, id := range []string{"overlap", "bound"} {
		e, tag := coursetest.LoadExercise(t, c, id), ipynb.CellMetadata{ExerciseID: id}
		stub := "%%exercise " + id + "\n" + strings.TrimSpace(coursetest.ReadFile(t, c, e.StubFile()))
		cells = append(cells, ipynb.Cell{Type: ipynb.Markdown, Metadata: tag, Source: ipynb.Text(e.FormatStatement())},
			ipynb.Cell{Type: ipynb.Code, Metadata: tag, Source: ipynb.Text(stub)})
	}
	writeNotebook(t, c, boxesNotebook, ipynb.New(cells...))
	return c
}

func writeFile(t *testing.T, c course.Course, name, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(c.Path(name)), 0o755))
	require.NoError(t, os.WriteFile(c.Path(name), []byte(text), 0o644))
}

func writeNotebook(t *testing.T, c course.Course, name string, f ipynb.File) {
	if text, err := os.ReadFile(c.Path(course.GetNotebookTextPath(strings.TrimSuffix(filepath.Base(name), ".ipynb")))); err == nil {
		f.RecordText(text)
	}
	data, err := f.Bytes()
	require.NoError(t, err)
	writeFile(t, c, name, string(data))
}

func editCell(t *testing.T, c course.Course, index int, edit func(*ipynb.Cell)) {
	f, err := ipynb.Read(c.Path(boxesNotebook))
	require.NoError(t, err)
	edit(&f.Cells[index])
	writeNotebook(t, c, boxesNotebook, f)
}

func createRelease(t *testing.T, c course.Course, a assignment.Assignment) course.Course {
	out := course.Course{Root: t.TempDir()}
	_, err := release.Write(c, a, out.Root, nil)
	require.NoError(t, err)
	return out
}

func newAssignment(ids ...string) assignment.Assignment {
	return assignment.Assignment{ExerciseNames: ids}
}

func readAllFiles(t *testing.T, c course.Course) map[string]string {
	all := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(c.Root), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && !strings.HasPrefix(name, ".cache/") {
			all[name] = coursetest.ReadFile(t, c, name)
		}
		return err
	}))
	return all
}

func TestWriteExcludesSolutionsAndSeed(t *testing.T) {
	c := newInstructorCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	secret, seed := strings.ToUpper("the instructor's answer"), uint64(987654321)*1000+123
	for _, name := range []string{
		e.File(), e.File() + ".1.bak", e.Dir() + "/mine.go", e.Dir() + "/testdata/try.go", e.SolutionDir() + "/private/private.go",
		"notebooks/Untitled.ipynb", "notebooks/.ipynb_checkpoints/01-boxes-checkpoint.ipynb", "docs/answers.md", "week1.yaml", ".git/HEAD", ".cache/x.go",
	} {
		writeFile(t, c, name, secret)
	}
	editCell(t, c, 2, func(cell *ipynb.Cell) {
		cell.Source, cell.Outputs = ipynb.Text("%%exercise overlap\n"+secret), []ipynb.Output{{Type: "stream", Text: ipynb.Text(secret)}}
	})
	welcome := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: ipynb.Text(`import "` + e.GetImportPath("") + `"`)})
	welcome.Cells[0].Outputs = []ipynb.Output{{Type: "stream", Text: ipynb.Text(secret)}}
	writeNotebook(t, c, course.GetNotebookPath("00-welcome"), welcome)

	out := createRelease(t, c, assignment.Assignment{ExerciseNames: []string{"overlap"}, PointOverrides: map[string]float64{"overlap": 7.5}, Seed: &seed})
	for name, text := range readAllFiles(t, out) {
		assert.False(t, strings.Contains(text, secret) || strings.Contains(text, "987654321123"), name)
		assert.NotRegexp(t, `^(solutions/|internal/.*_test\.go|exercises/01-boxes/bound)`, name)
	}
	assert.InDelta(t, 7.5, coursetest.LoadExercise(t, out, "overlap").Points, 0)
	assert.NotContains(t, coursetest.ReadFile(t, out, "go.mod"), "ignore")
	assert.FileExists(t, out.Path(".devcontainer", "jupyter_server_config.py"))
	nb := coursetest.ReadFile(t, out, boxesNotebook)
	assert.Contains(t, nb, "7.5 points")
	assert.Contains(t, nb, "`bound` belongs here")
	assert.NotContains(t, nb, "%%exercise bound")

	_, err := release.Write(c, newAssignment("overlap"), out.Root, nil)
	assert.ErrorContains(t, err, "is not empty")
}

func TestUpdatePreservesModifiedFiles(t *testing.T) {
	c := newInstructorCourse(t)
	overlap, contacts := coursetest.LoadExercise(t, c, "overlap"), coursetest.LoadExercise(t, c, "contacts")
	cases, obsolete := overlap.Dir()+"/cases/cases.go", "reference/geom/old.go"
	writeFile(t, c, obsolete, "package geom")
	week1 := createRelease(t, c, newAssignment("overlap", "witness"))
	student := createRelease(t, c, newAssignment("overlap", "witness"))
	writeFile(t, student, overlap.File(), "my answer")
	writeFile(t, student, "reference/geom/vec.go", "my experiment")
	writeFile(t, student, "reference/geom/pair.go", "my other experiment")
	writeFile(t, student, "notes.txt", "mine")
	writeFile(t, student, cases, strings.ReplaceAll(coursetest.ReadFile(t, student, cases), "\n", "\r\n"))
	editCell(t, student, 0, func(cell *ipynb.Cell) { cell.Outputs = []ipynb.Output{{Type: "stream", Text: "2"}} })

	writeFile(t, c, cases, "corrected")
	writeFile(t, c, "reference/geom/pair.go", "corrected too")
	require.NoError(t, os.Remove(c.Path(obsolete)))
	week2 := zipRelease(t, createRelease(t, c, newAssignment("overlap", "bound", "contacts")))
	changes, err := release.Update(t.Context(), student, week2)
	require.NoError(t, err)
	assert.Equal(t, []string{cases}, changes.ReplacedPaths)
	assert.Equal(t, []string{boxesNotebook}, changes.MergedPaths)
	assert.Equal(t, []string{obsolete}, changes.RemovedPaths)
	assert.Equal(t, []release.Conflict{{LocalPath: "reference/geom/pair.go", ReleasedPath: "reference/geom/pair.go.1.new"}}, changes.Conflicts)
	assert.Contains(t, changes.AddedPaths, contacts.File())
	after := readAllFiles(t, student)
	for name, expected := range map[string]string{
		overlap.File(): "my answer", "notes.txt": "mine", cases: "corrected", "reference/geom/vec.go": "my experiment",
		"reference/geom/pair.go": "my other experiment", "reference/geom/pair.go.1.new": "corrected too",
	} {
		assert.Equal(t, expected, after[name], name)
	}
	assert.Contains(t, after, "exercises/01-boxes/witness/witness.go", "last week's exercise stays")

	for _, again := range []string{week2, week1.Root} {
		_, err = release.Update(t.Context(), student, again)
		require.NoError(t, err)
		assert.Equal(t, after, readAllFiles(t, student), "the same release, or an older one, changes nothing")
	}
}

// zipRelease writes c to a zip archive with a wrapper directory, and returns the archive's path.
func zipRelease(t *testing.T, c course.Course) string {
	file, err := os.Create(filepath.Join(t.TempDir(), "week.zip"))
	require.NoError(t, err)
	defer file.Close()
	archive := zip.NewWriter(file)
	for name, text := range readAllFiles(t, c) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: "week 2/" + name})
		require.NoError(t, err)
		_, err = w.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.Name()
}

func TestUpdateRejectsInvalidReleaseWithoutChanges(t *testing.T) {
	c := newInstructorCourse(t)
	student := createRelease(t, c, newAssignment("overlap"))
	before := readAllFiles(t, student)
	for _, test := range []struct{ file, text, expected string }{
		{"exercises/01-boxes/bound/bound.go", "a friend's answer", "changed since it was released"},
		{"release.json", "{", "damaged"},
		{"release.json", `{"format":2,"files":{}}`, "format 2"},
		{"release.json", `{"format":1,"files":{"../outside":""}}`, "not a valid course path"},
		{"release.json", `{"format":1,"files":{".git/config":""}}`, "not a valid course path"},
		{"release.json", `{"format":1,"files":{"gone.go":""}}`, "incomplete"},
	} {
		bad := createRelease(t, c, newAssignment("bound"))
		writeFile(t, bad, test.file, test.text)
		_, err := release.Update(t.Context(), student, bad.Root)
		assert.ErrorContains(t, err, test.expected)
	}
	_, err := release.Update(t.Context(), student, c.Path("go.mod"))
	assert.ErrorContains(t, err, "not a directory or a valid zip archive")
	_, err = release.Update(t.Context(), student, c.Root)
	assert.ErrorContains(t, err, "not a release")
	_, err = release.Update(t.Context(), c, student.Root)
	assert.ErrorContains(t, err, "not a students' copy")
	assert.Equal(t, before, readAllFiles(t, student))
}

func TestWriteSubmissionIncludesOnlyStartedAnswers(t *testing.T) {
	student := createRelease(t, newInstructorCourse(t), newAssignment("overlap", "bound"))
	set, err := exercise.Load(student)
	require.NoError(t, err)
	writeFile(t, student, set[0].File(), "my answer")
	assert.Empty(t, release.FindUnsavedAnswers(student, set))
	editCell(t, student, 4, func(cell *ipynb.Cell) { cell.Source = "%%exercise bound\nnever run" })
	assert.Equal(t, []string{"bound in " + boxesNotebook}, release.FindUnsavedAnswers(student, set))
	editCell(t, student, 4, func(cell *ipynb.Cell) {
		cell.Type, cell.Source = ipynb.Markdown, "package bound\n// without its first line"
	})
	assert.Equal(t, []string{"bound in " + boxesNotebook}, release.FindUnsavedAnswers(student, set))

	out := student.Path("submission.zip")
	for range 2 {
		_, err = release.WriteSubmission(set, out)
		require.NoError(t, err)
	}
	archive, err := zip.OpenReader(out)
	require.NoError(t, err)
	defer archive.Close()
	assert.Len(t, archive.File, 2)
	packed, err := fs.ReadFile(archive, set[0].File())
	require.NoError(t, err)
	assert.Equal(t, "my answer", string(packed))

	_, err = release.WriteSubmission(set, student.Path(set[0].File()))
	assert.ErrorContains(t, err, "not an earlier submission")
}
