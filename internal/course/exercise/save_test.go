package exercise_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestSavePreservesEveryAnswerVersion(t *testing.T) {
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	stub := coursetest.ReadFile(t, c, e.StubFile())
	write := func(path, text string) func() {
		return func() { require.NoError(t, os.WriteFile(c.Path(path), []byte(text), 0o644)) }
	}
	for _, step := range []struct {
		name          string
		before        func()
		cell, replace string
		edited        bool
		file, note    string
	}{
		{name: "the stub over the stub", cell: stub, file: stub},
		{name: "a first answer", cell: "one", file: "one"},
		{name: "a second answer", cell: "two", file: "two"},
		{name: "Run All in a fresh notebook", cell: stub, file: "two", note: "untouched stub"},
		{name: "the stub with other line ends", cell: strings.ReplaceAll(stub, "\n", "\r\n"), file: "two", note: "untouched stub"},
		{name: "an older stub", before: write(e.StubFile(), "new stub"), cell: stub, file: "two", note: "untouched stub"},
		{name: "an edit elsewhere", before: write(e.File(), "edited"), cell: "three", file: "edited", note: "NOT saved"},
		{name: "a valid replace token", cell: "three", replace: exercise.ComputeFingerprint([]byte("edited")), file: "three", note: ".1.bak"},
		{name: "a stale replace token", before: write(e.File(), "again"), cell: "three", replace: exercise.ComputeFingerprint([]byte("edited")), file: "again", note: "NOT saved"},
		{name: "the file pasted into the cell", cell: "again", file: "again"},
		{name: "and changed there", cell: "four", file: "four"},
		{name: "an older answer, from another notebook", cell: "one", file: "four", note: "newer answer"},
		{name: "and once more", cell: "one", file: "four", note: "newer answer"},
		{name: "a previously rejected cell", cell: "three", file: "four", note: "newer answer"},
		{name: "a reverted edit", cell: "again", edited: true, file: "again"},
		{name: "an older answer, on request", cell: "one", replace: exercise.ComputeFingerprint([]byte("again")), file: "one", note: ".2.bak"},
		{name: "the newer one, on request", cell: "again", replace: exercise.ComputeFingerprint([]byte("one")), file: "again", note: ".3.bak"},
		{name: "a replace token is single-use", cell: "one", replace: exercise.ComputeFingerprint([]byte("again")), file: "again", note: "newer answer"},
		{name: "a new answer", cell: "four!", file: "four!"},
		{name: "the cache is deleted", before: func() { require.NoError(t, os.RemoveAll(c.CachePath())) }, cell: "five", file: "four!", note: "NOT saved"},
		{name: "the file is deleted", before: func() { require.NoError(t, os.Remove(c.Path(e.File()))) }, cell: "five", file: "five"},
	} {
		if step.before != nil {
			step.before()
		}
		result, err := e.Save(exercise.Cell{Text: []byte(step.cell), ReplaceToken: step.replace, IsEdited: step.edited})
		require.NoError(t, err, step.name)
		assert.Equal(t, step.file, coursetest.ReadFile(t, c, e.File()), step.name)
		assert.Equal(t, step.file, string(result.Source), "%s: the file is what gets graded", step.name)
		assert.Contains(t, result.Note, step.note, step.name)
		assert.Equal(t, step.note == "", result.Note == "", step.name)
	}
	assert.Equal(t, "edited", coursetest.ReadFile(t, c, e.File()+".1.bak"))
}

func TestSavePreservesEveryConcurrentAnswer(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.CopyCourse(t), "overlap")
	for round := range 10 {
		answers := []string{fmt.Sprint("first ", round), fmt.Sprint("second ", round)}
		var saves errgroup.Group
		for _, answer := range answers {
			saves.Go(func() error {
				result, err := e.Save(exercise.Cell{Text: []byte(answer)})
				assert.Empty(t, result.Note)
				return err
			})
		}
		require.NoError(t, saves.Wait())
		for _, answer := range answers {
			inHistory := e.ReadCacheEntry("history/" + exercise.ComputeFingerprint([]byte(answer)) + ".go.bak")
			assert.Contains(t, []string{coursetest.ReadFile(t, e.Course, e.File()), string(inHistory)}, answer)
		}
	}
}

// The test runs itself as a child process that saves in a loop. The assertions
// are valid wherever the kill interrupts the child; the delay only varies that point.
func TestSaveIsAtomicWhenKilled(t *testing.T) {
	const rootVariable = "BROADPHASE_TEST_SAVE_ROOT"
	if root := os.Getenv(rootVariable); root != "" {
		e := coursetest.LoadExercise(t, course.Course{Root: root}, "overlap")
		for i := 0; ; i++ {
			_, err := e.Save(exercise.Cell{Text: fmt.Appendf(nil, "answer %d %d end", os.Getpid(), i)})
			require.NoError(t, err)
			fmt.Println("saved")
		}
	}
	c := coursetest.CopyCourse(t)
	e := coursetest.LoadExercise(t, c, "overlap")
	pattern := filepath.Join(filepath.Dir(c.Path(e.File())), "*")
	expectedFiles, err := filepath.Glob(pattern)
	require.NoError(t, err)
	for round := range 20 {
		child := exec.Command(os.Args[0], "-test.run=^TestSaveIsAtomicWhenKilled$")
		child.Env = append(os.Environ(), rootVariable+"="+c.Root)
		output, err := child.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, child.Start())
		line, _ := bufio.NewReader(output).ReadString('\n')
		time.Sleep(time.Duration(round) * 200 * time.Microsecond)
		require.NoError(t, child.Process.Kill())
		require.Error(t, child.Wait())
		require.Equal(t, "saved\n", line)

		files, err := filepath.Glob(pattern)
		require.NoError(t, err)
		assert.Equal(t, expectedFiles, files)
		assert.Regexp(t, `^answer \d+ \d+ end$`, coursetest.ReadFile(t, c, e.File()))
		result, err := e.Save(exercise.Cell{Text: fmt.Appendf(nil, "after kill %d", round)})
		require.NoError(t, err)
		require.Empty(t, result.Note)
		assert.NoDirExists(t, c.CachePath("exercises", e.ID, "staging"))
	}
}
