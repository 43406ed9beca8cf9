package release_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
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

// loadWeeklyAssignments returns the assignments that the guide's schedule links to.
func loadWeeklyAssignments(t *testing.T, c course.Course) (all []assignment.Assignment) {
	row := regexp.MustCompile(`(?m)^\| \[\d+\]\(\.\./(assignments/.*?)\) \|`)
	for _, found := range row.FindAllStringSubmatch(coursetest.ReadFile(t, c, "docs/instructors.md"), -1) {
		a, err := assignment.Load(c.Path(found[1]))
		require.NoError(t, err)
		all = append(all, a)
	}
	require.NotEmpty(t, all)
	return all
}

// The check covers the notebooks and exercises that the README, the welcome notebook or docs/map.md
// names. An instructor's additions need not be assigned.
func TestWeeklyAssignmentsCoverCourseExactlyOnce(t *testing.T) {
	c := coursetest.FindCourse(t)
	all, err := exercise.Load(c)
	require.NoError(t, err)
	assignedCounts := map[string]int{}
	for _, a := range loadWeeklyAssignments(t, c) {
		set, err := a.Apply(all)
		require.NoError(t, err)
		for _, e := range set {
			assignedCounts[e.ID]++
		}
		notebooks, err := a.SelectNotebooks(c, all, set)
		require.NoError(t, err)
		for _, name := range notebooks[1:] {
			assignedCounts[name]++
		}
	}
	const message = "%s must be in one file of assignments/, which the schedule in docs/instructors.md links to"
	named := coursetest.ReadFile(t, c, "README.md") + coursetest.ReadFile(t, c, "docs/map.md") + coursetest.ReadFile(t, c, course.GetNotebookTextPath("00-welcome"))
	notebooks, err := c.SelectNotebooks(nil)
	require.NoError(t, err)
	for _, name := range notebooks[1:] {
		if strings.Contains(named, name+".ipynb") {
			assert.Equal(t, 1, assignedCounts[name], message, name)
		}
	}
	for _, e := range all {
		if strings.Contains(named, "`"+e.ID+"`") {
			assert.Equal(t, 1, assignedCounts[e.ID], message, e.ID)
		}
	}
}

var (
	codePattern = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	linkPattern = regexp.MustCompile(`(?m)(?:\]\(|\b(?:href|src)="|^\[[^\]]+\]: +)([^)"#\s]+)`)
)

// listLinkTargets returns the targets of the relative links in the pages and notebooks of c.
func listLinkTargets(t *testing.T, c course.Course) (targets []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(c.Root), ".", func(name string, _ fs.DirEntry, err error) error {
		var text string
		switch {
		case path.Ext(name) == ".md" && !strings.HasPrefix(name, "internal/"):
			text = codePattern.ReplaceAllString(coursetest.ReadFile(t, c, name), "")
		case path.Ext(name) == ".ipynb":
			f, err := ipynb.Read(c.Path(name))
			require.NoError(t, err)
			for _, cell := range f.Cells {
				if cell.Type == ipynb.Markdown {
					text += codePattern.ReplaceAllString(string(cell.Source), "") + "\n"
				}
				for _, output := range cell.Outputs {
					text += strings.Join(regexp.MustCompile(`<a [^>]*>`).FindAllString(fmt.Sprint(output.Data["text/html"]), -1), "")
				}
			}
		}
		for _, found := range linkPattern.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(found[1], ":") {
				targets = append(targets, path.Join(path.Dir(name), found[1]))
			}
		}
		return err
	}))
	return targets
}

func TestWriteProducesNoBrokenLinksInWeeklyReleases(t *testing.T) {
	c := coursetest.FindCourse(t)
	readStored := func(name string) (ipynb.File, error) { return ipynb.Read(c.Path(course.GetNotebookPath(name))) }
	checkLinks := func(in course.Course, what string) []string {
		targets := listLinkTargets(t, in)
		for _, target := range targets {
			_, err := os.Stat(in.Path(target))
			assert.NoError(t, err, what)
		}
		return targets
	}
	var student course.Course
	for i, a := range loadWeeklyAssignments(t, c) {
		week := course.Course{Root: t.TempDir()}
		_, err := release.Write(c, a, week.Root, readStored)
		require.NoError(t, err)
		checkLinks(week, a.Title)
		if i == 0 {
			student = week
		} else {
			assert.Empty(t, applyUpdate(t, student, week).Conflicts)
		}
	}
	_, err := student.RunGo(t.Context(), "list", "-test", "-deps", "./...")
	require.NoError(t, err, "a release lacks a package, or a file that one embeds")
	assert.Contains(t, checkLinks(student, "the whole term"), "notebooks/07-aabb-trees.ipynb")
	writtenPlaceholder := regexp.MustCompile("`why-[a-z-]+` belongs here, but it has not been set") // the schedule assigns no written question
	for name, text := range readAllFiles(t, student) {
		if path.Ext(name) == ".ipynb" {
			text = writtenPlaceholder.ReplaceAllString(text, "")
			assert.False(t, strings.Contains(text, ".ipynb is not in this copy") || strings.Contains(text, "has not been set"), "%s still has a placeholder or a disabled link after the last release", name)
		}
	}
}

func TestSelectNotebooksFollowsAssignment(t *testing.T) {
	c := coursetest.FindCourse(t)
	all, err := exercise.Load(c)
	require.NoError(t, err)
	for _, test := range []struct {
		a        assignment.Assignment
		expected string
	}{
		{assignment.Assignment{NotebookSelectors: []string{"9", "10-bitonic-sort"}}, "00 09 10"},
		{assignment.Assignment{NotebookSelectors: []string{"02"}, ExerciseNames: []string{"ray-box"}}, "00 02 07"},
		{assignment.Assignment{ExerciseNames: []string{"ray-box"}}, "00 07 08 09"},
	} {
		set, err := test.a.Apply(all)
		require.NoError(t, err)
		names, err := test.a.SelectNotebooks(c, all, set)
		require.NoError(t, err)
		assert.Equal(t, test.expected, regexp.MustCompile(`-\S+`).ReplaceAllString(strings.Join(names, " "), ""))

		again, err := test.a.ExpandExerciseIDs(set).Apply(all)
		require.NoError(t, err)
		assert.Equal(t, set, again)
	}
	_, err = assignment.Assignment{NotebookSelectors: []string{"99"}}.Apply(all)
	assert.ErrorContains(t, err, `no notebook "99"`)
}

func TestWriteOmitsWithheldHints(t *testing.T) {
	c := newInstructorCourse(t)
	hints := coursetest.LoadExercise(t, c, "overlap").Hints
	last := hints[2][:20]
	student := createRelease(t, c, assignment.Assignment{ExerciseNames: []string{"overlap"}, MaxHintCount: new(2)})
	for name, text := range readAllFiles(t, student) {
		assert.False(t, strings.Contains(text, last), name)
	}
	assert.Equal(t, hints[:2], coursetest.LoadExercise(t, student, "overlap").Hints)

	applyUpdate(t, student, createRelease(t, c, newAssignment("bound")))
	assert.NotContains(t, coursetest.ReadFile(t, student, boxesNotebook), last)
	applyUpdate(t, student, createRelease(t, c, newAssignment("overlap")))
	assert.Contains(t, coursetest.ReadFile(t, student, boxesNotebook), last, "a later release can hand it out")
}

func TestWriteCreatesZipThatUpdateAccepts(t *testing.T) {
	c := newInstructorCourse(t)
	dir := course.Course{Root: t.TempDir()}
	writeFile(t, dir, ".Week 2.ZIP.unfinished", "left by a killed run")
	_, err := release.Write(c, newAssignment("bound"), dir.Path("Week 2.ZIP"), nil)
	require.NoError(t, err)
	assert.Len(t, readAllFiles(t, dir), 1)
	_, err = release.Write(c, newAssignment("bound"), dir.Path("Week 2.ZIP"), nil)
	require.ErrorContains(t, err, "already exists")

	student := createRelease(t, c, newAssignment("overlap"))
	applyUpdate(t, student, course.Course{Root: dir.Path("Week 2.ZIP")})
	assert.Equal(t, bothExercises, listFirstLines(t, student))
}
