package release_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/course/ipynb"
	"example.com/broadphase/internal/release"
	"example.com/broadphase/internal/testkit/coursetest"
)

const (
	oldDirectory = "exercises/01-boxes/overlap"
	newDirectory = "exercises/02-sectors/overlap"
)

func formatAnswer(directory, comment string) string {
	return "package overlap\n\nimport \"" + course.ModulePath + "/" + directory + "/given\"\n\n// " + comment
}

// A moveFixture stores a student copy in which overlap is solved in its cell, and the releases from before and
// after the relocation of overlap.
type moveFixture struct{ studentCourse, releaseBeforeMove, releaseAfterMove, unrelatedRelease course.Course }

func newMoveFixture(t *testing.T) (f moveFixture) {
	c := newInstructorCourse(t)
	writeFile(t, c, oldDirectory+"/testdata/stub.go", formatAnswer(oldDirectory, "stub"))
	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell {
		cells[2].Source = ipynb.Text("%%exercise overlap\n" + formatAnswer(oldDirectory, "stub"))
		return cells
	})
	f.releaseBeforeMove = createRelease(t, c, newAssignment("overlap"))
	require.NoError(t, os.Rename(c.Path(oldDirectory), c.Path(newDirectory)))
	writeFile(t, c, newDirectory+"/testdata/stub.go", formatAnswer(newDirectory, "stub"))
	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell {
		cells[2].Source = ipynb.Text("%%exercise overlap\n" + formatAnswer(newDirectory, "stub"))
		return cells
	})
	writeFile(t, c, course.GetNotebookTextPath("02-sectors"), "")
	writeNotebook(t, c, course.GetNotebookPath("02-sectors"), ipynb.New())
	f.releaseAfterMove, f.unrelatedRelease = createRelease(t, c, newAssignment("overlap")), createRelease(t, c, newAssignment("bound"))

	f.studentCourse = cloneCourse(t, f.releaseBeforeMove)
	e := coursetest.LoadExercise(t, f.studentCourse, "overlap")
	for _, comment := range []string{"first", "second"} {
		_, err := e.Save(exercise.Cell{Text: []byte(formatAnswer(oldDirectory, comment))})
		require.NoError(t, err)
	}
	_, err := e.RevealNextHint()
	require.NoError(t, err)
	editCell(t, f.studentCourse, 2, func(cell *ipynb.Cell) {
		cell.Source = ipynb.Text("%%exercise overlap\n" + formatAnswer(oldDirectory, "second"))
	})
	writeFile(t, f.studentCourse, e.File()+".1.bak", "a backup")
	writeFile(t, f.studentCourse, oldDirectory+"/notes/idea.txt", "an idea")
	writeFile(t, f.studentCourse, oldDirectory+"/my_test.go", formatAnswer(oldDirectory, "a test"))
	return f
}

func (f moveFixture) assertExerciseMoved(t *testing.T) {
	t.Helper()
	set, err := exercise.Load(f.studentCourse)
	require.NoError(t, err)
	assert.NoDirExists(t, f.studentCourse.Path(oldDirectory))
	assert.NotContains(t, coursetest.ReadFile(t, f.studentCourse, course.ManifestFile)+coursetest.ReadFile(t, f.studentCourse, boxesNotebook), oldDirectory)
	assert.Equal(t, "a backup", coursetest.ReadFile(t, f.studentCourse, newDirectory+"/overlap.go.1.bak"))
	assert.Equal(t, "an idea", coursetest.ReadFile(t, f.studentCourse, newDirectory+"/notes/idea.txt"))
	assert.Equal(t, formatAnswer(newDirectory, "a test"), coursetest.ReadFile(t, f.studentCourse, newDirectory+"/my_test.go"))
	assert.Empty(t, release.FindUnsavedAnswers(f.studentCourse, set))
	packed, err := release.WriteSubmission(set, f.studentCourse.CachePath("submission.zip"))
	require.NoError(t, err)
	require.Len(t, packed, 1)
	assert.Equal(t, newDirectory, packed[0].Exercise.Dir())
	assert.Equal(t, formatAnswer(newDirectory, "second"), string(packed[0].Source))
}

func TestUpdateRelocatesAnswerAndHistory(t *testing.T) {
	f := newMoveFixture(t)
	assert.Empty(t, applyUpdate(t, f.studentCourse, f.releaseAfterMove).Conflicts)
	f.assertExerciseMoved(t)

	expected := readAllFiles(t, f.studentCourse)
	applyUpdate(t, f.studentCourse, f.releaseAfterMove)
	assert.Equal(t, expected, readAllFiles(t, f.studentCourse), "a second update changes nothing")
	applyUpdate(t, f.studentCourse, f.releaseBeforeMove)
	f.assertExerciseMoved(t)

	e := coursetest.LoadExercise(t, f.studentCourse, "overlap")
	hints, err := e.RevealNextHint()
	require.NoError(t, err)
	assert.Len(t, hints, 2)
	for _, test := range []struct {
		comment       string
		expectedSaved bool
	}{{"stub", false}, {"first", false}, {"third", true}} {
		choice, err := e.Save(exercise.Cell{Text: []byte(formatAnswer(newDirectory, test.comment))})
		require.NoError(t, err)
		assert.Equal(t, test.expectedSaved, !choice.IsFromFile, test.comment)
	}
}

// addDuplicateDirectory creates both directories in the student's copy, as an update by an earlier program version does.
func (f moveFixture) addDuplicateDirectory(t *testing.T) {
	var manifests [2]struct {
		Made  string
		Files map[string]string
	}
	for i, c := range []course.Course{f.releaseBeforeMove, f.releaseAfterMove} {
		require.NoError(t, json.Unmarshal([]byte(coursetest.ReadFile(t, c, course.ManifestFile)), &manifests[i]))
	}
	require.NoError(t, os.CopyFS(f.studentCourse.Path(newDirectory), os.DirFS(f.releaseAfterMove.Path(newDirectory))))
	for name, digest := range manifests[1].Files {
		if strings.HasPrefix(name, newDirectory) {
			manifests[0].Files[name] = digest
		}
	}
	merged, err := json.Marshal(map[string]any{
		"format": 1, "made": manifests[1].Made, "files": manifests[0].Files, "lessons": map[string]string{oldDirectory: manifests[0].Made},
	})
	require.NoError(t, err)
	writeFile(t, f.studentCourse, course.ManifestFile, string(merged))
}

func TestUpdateRepairsDuplicatedExercise(t *testing.T) {
	fixture := newMoveFixture(t)
	fixture.addDuplicateDirectory(t)
	_, err := exercise.Load(fixture.studentCourse)
	require.ErrorContains(t, err, "go run . update")
	for _, source := range []course.Course{fixture.releaseAfterMove, fixture.releaseBeforeMove, fixture.unrelatedRelease} {
		f := fixture
		f.studentCourse = cloneCourse(t, fixture.studentCourse)
		assert.Empty(t, applyUpdate(t, f.studentCourse, source).Conflicts)
		f.assertExerciseMoved(t)
	}

	writeFile(t, fixture.studentCourse, newDirectory+"/overlap.go", "another answer")
	applyUpdate(t, fixture.studentCourse, fixture.releaseAfterMove)
	after := readAllFiles(t, fixture.studentCourse)
	assert.Equal(t, "another answer", after[newDirectory+"/overlap.go"])
	assert.True(t, slices.Contains(slices.Collect(maps.Values(after)), formatAnswer(newDirectory, "second")), "the other answer is backed up")
	assert.Equal(t, "a backup", after[newDirectory+"/overlap.go.1.bak"])
}

func TestUpdateResumesInterruptedMove(t *testing.T) {
	f := newMoveFixture(t)
	writeFile(t, f.studentCourse, newDirectory+"/overlap.go", formatAnswer(newDirectory, "second"))
	writeFile(t, f.studentCourse, newDirectory+"/testdata/stub.go", formatAnswer(newDirectory, "stub"))
	require.NoError(t, os.Rename(f.studentCourse.Path(oldDirectory, "cases"), f.studentCourse.Path(newDirectory, "cases")))
	assert.Empty(t, applyUpdate(t, f.studentCourse, f.releaseAfterMove).Conflicts)
	f.assertExerciseMoved(t)
}
