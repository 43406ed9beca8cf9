package release_test

import (
	"os"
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

const (
	overlapReadme = "exercises/01-boxes/overlap/README.md"
	imageContent  = "\x89PNG\r\n"
)

// setReadme replaces overlap's README.md with text, and rewrites the notebook as `notebooks refresh` does.
func setReadme(t *testing.T, c course.Course, text string) {
	writeFile(t, c, overlapReadme, text)
	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell {
		cells[1].Source = coursetest.LoadExercise(t, c, "overlap").FormatStatementCell()
		return cells
	})
}

func readStatementCell(t *testing.T, c course.Course) string {
	notebook, err := ipynb.Read(c.Path(boxesNotebook))
	require.NoError(t, err)
	return string(notebook.Cells[1].Source)
}

func TestReleaseIncludesDisplayedImages(t *testing.T) {
	const directory = "exercises/01-boxes/overlap/"
	c := newInstructorCourse(t)
	tests := []struct{ markdown, file, expectedInCell string }{
		{`![a](a.png)`, directory + "a.png", `![a](../` + directory + `a.png)`},
		{`![b](./img/b%20c.JPG "title")`, directory + "img/b c.JPG", `(../` + directory + `img/b%20c.JPG "title")`},
		{`![c](<c (1).gif>)`, directory + "c (1).gif", `(../` + directory + `c%20%281%29.gif)`},
		{`<img width="9" src='d.svg'>`, directory + "d.svg", `src='../` + directory + `d.svg'`},
		{"![e][ref]\n\n[ref]: e.webp", directory + "e.webp", "[ref]: ../" + directory + "e.webp"},
		{`![f](../../../docs/f.png?raw=1)`, "docs/f.png", `(../docs/f.png?raw=1)`},
		{`![g](../witness/g.png)`, "exercises/01-boxes/witness/g.png", `(../exercises/01-boxes/witness/g.png)`},
		{`![h](h(1).png)`, directory + "h(1).png", `(../` + directory + `h%281%29.png)`},
		{`[cases](cases/cases.go)`, "", `[cases](../` + directory + `cases/cases.go)`},
		{"`![i](i.png)` and f[i](x)", "", "`![i](i.png)` and f[i](x)"},
		{"```go\nf[i](a.b)\n```", "", "f[i](a.b)"},
		{`![j](https://example.com/j.png)`, "", `(https://example.com/j.png)`},
	}
	readme := coursetest.ReadFile(t, c, overlapReadme)
	for _, test := range tests {
		readme += "\n\n" + test.markdown
		if test.file != "" {
			writeFile(t, c, test.file, imageContent)
		}
	}
	readme += "\n\n[bound](../bound/README.md)\n\n<details><summary>Hint 4</summary>\n\n![answer](hint.png)\n\n</details>\n"
	for _, name := range []string{directory + "hint.png", directory + "unused.png", "notebooks/img/lesson.png"} {
		writeFile(t, c, name, imageContent)
	}
	student := createRelease(t, c, newAssignment("witness"))
	setReadme(t, c, readme)
	editNotebook(t, c, func(cells []ipynb.Cell) []ipynb.Cell {
		return append(cells, ipynb.Cell{Type: ipynb.Markdown, Source: "![lesson](img/lesson.png)"})
	})
	week := createRelease(t, c, assignment.Assignment{ExerciseNames: []string{"overlap"}, MaxHintCount: new(3)})
	applyUpdate(t, student, week)
	applyUpdate(t, student, createRelease(t, c, newAssignment("bound")))

	for _, copied := range []course.Course{week, student} {
		for _, test := range tests {
			assert.Contains(t, readStatementCell(t, copied), test.expectedInCell)
			if test.file != "" {
				assert.Equal(t, imageContent, coursetest.ReadFile(t, copied, test.file))
			}
		}
		assert.FileExists(t, copied.Path("notebooks/img/lesson.png"))
		assert.NoFileExists(t, copied.Path(directory, "hint.png"))
		assert.NoFileExists(t, copied.Path(directory, "unused.png"))
	}
	assert.Contains(t, readStatementCell(t, student), "[bound](../exercises/01-boxes/bound/README.md)")
	assert.FileExists(t, student.Path("exercises/01-boxes/witness/witness.go"), "an image in its directory does not replace an exercise")
}

func TestReleaseAcceptsTrailingSpacesInReadme(t *testing.T) {
	c := newInstructorCourse(t)
	expected := coursetest.LoadExercise(t, c, "overlap").Title
	setReadme(t, c, strings.ReplaceAll(coursetest.ReadFile(t, c, overlapReadme), "\n", "  \n"))
	assert.Equal(t, expected, coursetest.LoadExercise(t, createRelease(t, c, newAssignment("overlap")), "overlap").Title)
}

func TestReleaseRejectsUnpublishableImages(t *testing.T) {
	c := newInstructorCourse(t)
	readme := coursetest.ReadFile(t, c, overlapReadme)
	writeFile(t, c, "solutions/01-boxes/overlap/proof.png", imageContent)
	for target, expected := range map[string]string{
		"missing.png": "cannot be read",
		"../../../solutions/01-boxes/overlap/proof.png": "never released",
		"../../../Solutions/01-boxes/overlap/proof.png": "never released",
		"../../../.cache/a.png":                         "never released",
		"../../../assignments/week1.yaml":               "not an image",
		"../../../../outside.png":                       "relative path",
		"/home/a.png":                                   "relative path",
		`C:\Users\a.png`:                                "relative path",
	} {
		setReadme(t, c, readme+"\n\n![a]("+target+")\n")
		outputDirectory := t.TempDir()
		_, err := release.Write(c, newAssignment("overlap"), outputDirectory, nil)
		require.ErrorContains(t, err, expected, target)
		assert.ErrorContains(t, err, overlapReadme)
		entries, _ := os.ReadDir(outputDirectory)
		assert.Empty(t, entries)
	}
}

func TestReleaseRebuildsNotebookWhenTextChanged(t *testing.T) {
	c := newInstructorCourse(t)
	text := coursetest.ReadFile(t, c, course.GetNotebookTextPath("01-boxes"))
	for editedText, expected := range map[string][]string{
		text: nil,
		"\ufeff%%exercise overlap\r\n%%exercise bound\r\n": nil,
		text + "A new paragraph.":                          {"01-boxes"},
	} {
		writeFile(t, c, course.GetNotebookTextPath("01-boxes"), editedText)
		var rebuilt []string
		_, err := release.CollectContents(c, newAssignment("overlap"), func(name string) (ipynb.File, error) {
			rebuilt = append(rebuilt, name)
			return ipynb.New(), nil
		})
		require.NoError(t, err)
		assert.Equal(t, expected, rebuilt, editedText)
	}
}
