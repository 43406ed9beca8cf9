package instrument_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/grader/instrument"
	"example.com/broadphase/internal/testkit/coursetest"
)

const (
	driverDirectory = "internal/grader/instrument/testdata/driver"
	programsFile    = driverDirectory + "/programs.go"
)

type driverRun struct {
	Result string
	Trace  *steptrace.Trace
}

// writeOverlay instruments the Go files under roots, and returns the go command's flag that selects them.
func writeOverlay(t *testing.T, c course.Course, roots ...string) string {
	directory, replacements := t.TempDir(), map[string]string{}
	for _, root := range roots {
		require.NoError(t, filepath.WalkDir(c.Path(root), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			source, err = instrument.Config{}.RewriteSource(filepath.Base(path), source)
			require.NoError(t, err)
			replacements[path] = filepath.Join(directory, strconv.Itoa(len(replacements))+".go")
			return os.WriteFile(replacements[path], source, 0o644)
		}))
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": replacements})
	require.NoError(t, err)
	path := filepath.Join(directory, "overlay.json")
	require.NoError(t, os.WriteFile(path, overlay, 0o644))
	return "-overlay=" + path
}

func runDriver(t *testing.T, c course.Course, flags ...string) (runs map[string]driverRun) {
	output, err := c.RunGo(t.Context(), append(append([]string{"run"}, flags...), "./"+driverDirectory)...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(output), &runs))
	return runs
}

// formatSequence returns the tag of each step's line, after ">" for a call, "<" for a return or "!" for a panic.
func formatSequence(trace *steptrace.Trace, source string) string {
	prefixes := map[steptrace.StepKind]string{steptrace.CallStep: ">", steptrace.ReturnStep: "<", steptrace.PanicStep: "!"}
	lines := strings.Split(source, "\n")
	var tags []string
	for _, step := range trace.Steps {
		_, tag, _ := strings.Cut(lines[step.Line-1], "// ")
		tags = append(tags, prefixes[step.Kind]+tag)
	}
	return strings.Join(tags, " ")
}

// formatScope returns the variables of the current frame at stepIndex in trace.
func formatScope(trace *steptrace.Trace, stepIndex int) string {
	for index, state := range trace.States() {
		if index == stepIndex {
			return trace.FormatValue(state.Scopes[trace.Steps[index].Frame])
		}
	}
	return ""
}

func TestInstrumentedPrograms(t *testing.T) {
	c := coursetest.FindCourse(t)
	overlay := writeOverlay(t, c, programsFile, "reference", "solutions")
	plainRuns, runs := runDriver(t, c), runDriver(t, c, overlay)

	t.Run("the reference and the model solutions compile", func(t *testing.T) {
		_, err := c.RunGo(t.Context(), "build", overlay, "./reference/...", "./solutions/...")
		require.NoError(t, err)
	})
	t.Run("results equal those of the plain build", func(t *testing.T) {
		require.Len(t, runs, len(plainRuns))
		for name, plain := range plainRuns {
			assert.Empty(t, plain.Trace.Steps, name)
			assert.NotEmpty(t, runs[name].Trace.Steps, name)
			assert.Equal(t, plain.Result, runs[name].Result, name)
			assert.Equal(t, plain.Trace.Message, runs[name].Trace.Message, name)
		}
	})
	t.Run("line order", func(t *testing.T) {
		source := coursetest.ReadFile(t, c, programsFile)
		for name, expected := range map[string]string{
			"loops": ">loops init for if add for if continue for if add for range increment range increment empty " +
				"forever test forever test return <return",
			"recursion":  ">factorial if recurse >factorial if base <base <recurse",
			"closures":   ">closures var range literal range literal return >literal get <get >literal get <get <return",
			"defer":      ">deferred defer return >defer double <end <return",
			"panic":      ">fail index !index",
			"recover":    ">recovered defer call >fail index !index >defer recover assign <end !call",
			"else if":    ">classify negative even bare <bare",
			"switch":     ">switches switch one fallthrough default increment type int return <return",
			"select":     ">selects make for select default send for select receive return <return",
			"labels":     ">jumps init increment if goto increment if outer inner first continue outer inner first break return <return",
			"shadowing":  ">shadowing inner if return <return",
			"generics":   ">generics var call >push append <pushed return <return",
			"iterators":  ">iterators range >countUp yield if yield range if return >factorial if base <base <done <return",
			"named bool": ">parseFlag for clear for return <return",
			"stringers":  ">stringers return <return",
		} {
			assert.Equal(t, expected, formatSequence(runs[name].Trace, source), name)
		}
	})
	t.Run("scopes", func(t *testing.T) {
		for _, test := range []struct {
			name      string
			stepIndex int
			expected  string
		}{
			{"loops", 1, "{}"},
			{"loops", 5, "{sum: 0, i: 1}"},
			{"loops", 12, "{sum: 2}"},
			{"closures", 8, "{i: 0}"},
			{"closures", 11, "{i: 1}"},
			{"shadowing", 1, "{x: 1, result: 0}"},
			{"shadowing", 2, `{x: "inner", result: 5}`},
			{"shadowing", 3, "{result: 5}"},
			{"switch", 8, "{value: 3, n: 2, typed: 3}"},
			{"select", 9, "{channel: chan int (0 buffered), received: 4}"},
			{"generics", 6, `{item: "a", s: {items: ["a", "a"]}}`},
			{"stringers", 0, "{l: label 1}"},
		} {
			assert.Equal(t, test.expected, formatScope(runs[test.name].Trace, test.stepIndex), "%s, step %d", test.name, test.stepIndex)
		}
	})
	t.Run("results", func(t *testing.T) {
		for name, expected := range map[string]string{"defer": "{n: 42}", "else if": `{"", isEven: true}`, "shadowing": "{result: 7}"} {
			trace := runs[name].Trace
			assert.Equal(t, expected, trace.FormatValue(trace.Steps[len(trace.Steps)-1].Results), name)
		}
	})
	t.Run("the body of a loop over an iterator belongs to the loop's function", func(t *testing.T) {
		trace := runs["iterators"].Trace
		callee := trace.Frames[trace.Steps[9].Frame]
		assert.Equal(t, []string{"factorial", "iterators"}, []string{callee.Function, trace.Frames[callee.Parent].Function})
	})
	t.Run("each goroutine has its own stack", func(t *testing.T) {
		trace := runs["goroutines"].Trace
		for _, frame := range trace.Frames[1:] {
			assert.Equal(t, frame.Function == "goroutines", frame.Goroutine == 0)
			if frame.Function == "factorial" {
				assert.Equal(t, frame.Goroutine, trace.Frames[frame.Parent].Goroutine)
			}
		}
	})
}

func TestRewriteFileLeavesInputUnmodified(t *testing.T) {
	fileSet := token.NewFileSet()
	file, err := parser.ParseFile(fileSet, "testdata/driver/programs.go", nil, parser.ParseComments|parser.SkipObjectResolution)
	require.NoError(t, err)
	var before, after bytes.Buffer
	require.NoError(t, ast.Fprint(&before, fileSet, file, nil))
	instrument.Config{FileSet: fileSet}.RewriteFile(file)
	require.NoError(t, ast.Fprint(&after, fileSet, file, nil))
	assert.Equal(t, before.String(), after.String())
}
