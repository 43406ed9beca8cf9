package kernel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-zeromq/zmq4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/lab/kernel"
	"example.com/broadphase/internal/testkit/jupytertest"
)

const setupCell = `import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"sort"
	"strings"
	"sync"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)
unit := geom.Box(0, 0, 0, 1, 1, 1)
p := brute.New()
broad.Load(p, []geom.AABB{unit, unit, unit.Translate(geom.V(5, 0, 0))})`

// TestKernelBuildsAndServesJupyterRequests shares one build among its subtests, in a copy of the
// course whose path has spaces, an apostrophe and non-ASCII characters.
func TestKernelBuildsAndServesJupyterRequests(t *testing.T) {
	c, err := exercise.CopyWithStubs(jupytertest.FindCourse(t), filepath.Join(t.TempDir(), "Zoë's Kurs 课"))
	require.NoError(t, err)
	require.False(t, kernel.IsUpToDate(t.Context(), c))
	require.NoError(t, kernel.Build(t.Context(), c))
	require.True(t, kernel.IsUpToDate(t.Context(), c))
	require.NoError(t, kernel.InstallSpec(c, kernel.GetDataDir(c)))

	k := startKernel(t, c)
	require.Equal(t, cellResult{status: "ok"}, k.runCell(t, setupCell))
	t.Run("cells", func(t *testing.T) { testCellOutputs(t, k) })
	t.Run("error messages", func(t *testing.T) { testErrorMessages(t, k) })
	t.Run("completion and inspection", func(t *testing.T) { testCompletionAndInspection(t, k) })
	t.Run("exercise", func(t *testing.T) { testExerciseCell(t, k, c) })
	t.Run("interrupt", func(t *testing.T) { testInterrupt(t, k) })
	t.Run("interrupt compiled code", func(t *testing.T) { testInterruptCompiledCode(t, k) })
	t.Run("restarts", func(t *testing.T) { testRestarts(t, c) })
	t.Run("rebuild after edit", func(t *testing.T) { testRebuildAfterEdit(t, c) })
}

func testCellOutputs(t *testing.T, k *kernelClient) {
	for _, tc := range []struct{ name, code, expected string }{
		{"an empty cell", "// nothing", ""},
		{"Println", `fmt.Println("ü")`, "ü\n"},
		{"Fprintf", `fmt.Fprintf(os.Stderr, "%d", 1)`, "1"},
		{"the standard logger", "import \"log\"\nlog.SetFlags(0)\nlog.Print(1)", "1\n"},
		{"a shell command", "$go env GOFLAGS_OF_NOBODY\n2", "\n«2»"},
		{"a nil error", `p.Validate()`, ""},
		{"a value and a nil error", `p.Query(unit, nil)`, "«[0 1]»"},
		{"an error as a value", "failure := p.Remove(9)\nfailure", "«unknown id: 9»"},
		{"several values", `strings.Cut("a=b", "=")`, "«a b true»"},
		{"Display preserves output order", `fmt.Print("a"); Display(1, unit.Max); fmt.Print("b")`, "a«1»«(1, 1, 1)»b"},
		{"long output is not corrupted", `fmt.Print(strings.Repeat("课", 100000))`, strings.Repeat("课", 100000)},
		{"promoted methods and fields", `fmt.Print(p.Len(), p.IDs)`, "3 [0 1 2]"},
		{"a method value", "var rec trace.Recorder\np.Observe(rec.Record)\np.Pairs(nil)\nlen(rec.Steps)", "«3»"},
		{"a closure as an observer", "hits := 0\np.Observe(func(s trace.Step) { if s.Kind == trace.Hit { hits++ } })\np.Pairs(nil)\nhits", "«1»"},
		{"a pointer as an interface", "var phase broad.Phase = p\nphase.Observe(nil)\nlen(phase.Pairs(nil))", "«1»"},
		{"variadic calls", `errors.Is(errors.Join([]error{nil, broad.ErrIDRange}...), errors.Unwrap(p.Insert(-1, unit)))`, "«true»"},
		{"constants", `fmt.Printf("%T %v %v %v", scene.Uniform, trace.Hit, broad.MaxID/2.0, 3*time.Millisecond)`, "scene.Kind hit 8.3886075e+06 3ms"},
		{"vectors", "v := geom.Vec3{1, 2, 3}\nv[geom.X] = 5\nfmt.Print(v.Add(v), v[1])", "(10, 4, 6) 2"},
		{"vars in dependency order", "var area = side * side\nvar side = 2\narea", "«4»"},
		{"any", "var x any = 3\nx", "«3»"},
		{"math/rand/v2", `rand.New(rand.NewPCG(1, 2)).IntN(100)`, "«76»"},
		{"a closure for the library", "s := []int{2, 1}\nsort.Slice(s, func(i, j int) bool { return s[i] < s[j] })\ns", "«[1 2]»"},
		{"a cell's type as a library's interface", "type line struct{}\nfunc (line) Len() int { return 2 }\nfunc (line) XY(i int) (float64, float64) { return 1, float64(i) }\nplotter.CopyXYs(line{})", "«[{1 0} {1 1}]»"},
		{"a cell's type with an HTML method", "type bold string\nfunc (b bold) HTML() string { return string(b) }\nbold(\"x\")", "«A main.bold.»"},
		{"a plot", `plot.New()`, "«A plot.»"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			actual := k.runCell(t, tc.code)
			assert.Empty(t, actual.err)
			assert.Equal(t, tc.expected, actual.output)
		})
	}
	largeOutput := k.runCell(t, `for i := 0; i < 50; i++ { fmt.Print(strings.Repeat("x", 100000)) }`)
	assert.Less(t, len(largeOutput.output), 1_100_000)
	assert.True(t, strings.HasSuffix(largeOutput.output, "The rest is not shown.\n"))
}

func testErrorMessages(t *testing.T, k *kernelClient) {
	for _, tc := range []struct{ code, expected string }{
		{`p.Remove(9)`, "unknown id: 9"},
		{`panic("no")`, "no"},
		{`import "broadphase/geom"`, `"example.com/broadphase/reference/geom"`},
		{`unit.Center()`, "Centre"},
		{`slices.Sort([]int{})`, `Add this line to the cell: import "slices"`},
		{"func read() int { return late }\nread()\nlate := 1", "read uses late before line 3 initialises it"},
		{`os.Exit(3)`, "3"},
		{"type shy struct{}\nfunc (shy) HTML() string { panic(\"not now\") }\nshy{}", "not now"},
		{"%nonsense", "unknown special command"},
		{"package overlap\n\nfunc Overlap() {}", "%%exercise overlap"},
		{"func deep(n int) int { return deep(n+1) + 1 }\ndeep(0)", "base case"},
		{"%%exercise nothing", `no exercise is called "nothing"`},
		{"// mine\n%%exercise overlap", "first line"},
	} {
		t.Run(tc.code, func(t *testing.T) {
			assert.Contains(t, k.runCell(t, tc.code).err, tc.expected)
			assert.Equal(t, "«3»", k.runCell(t, "p.Len()").output, "the session continues after the error")
		})
	}
}

func testCompletionAndInspection(t *testing.T, k *kernelClient) {
	require.Empty(t, k.runCell(t, "// A probe flies.\ntype probe struct{ fuel int }\nprobes := []probe{{}}").err)
	const exercise = "%%exercise overlap\npackage overlap\nimport \"example.com/broadphase/reference/geom\"\n"
	for _, tc := range []struct{ code, match, help string }{
		{"// é\ngeom.Overl", "Overlap", "^$"},
		{"geom.Overlap", "Overlap", `^func Overlap\(a, b AABB\) bool\n\nOverlap is the separating axis test`},
		{"unit.Centre().Dot", "Dot", `^func \(v Vec3\) Dot`},
		{"probes[0].fuel", "fuel", "fuel int"},
		{"probes[0] = probe", "probe", "A probe flies"},
		{"Display", "Display", `func\(\.*.*\)`},
		{"import \"slices\"\nslices.Clone(probes)[0].fuel", "fuel", "fuel int"},
		{"plot.New().Save", "Save", "Save saves the plot"},
		{exercise + "func Overlap(a, b geom.AABB) bool { return a.Contains", "Contains", "Contains reports"},
	} {
		request := map[string]any{"code": tc.code, "cursor_pos": utf8.RuneCountInString(tc.code)}
		assert.Contains(t, waitForMessage(t, k.replies, k.sendRequest(t, k.shellSocket, "complete_request", request)).content.Matches, tc.match)
		help, _ := waitForMessage(t, k.replies, k.sendRequest(t, k.shellSocket, "inspect_request", request)).content.Data["text/plain"].(string)
		assert.Regexp(t, tc.help, help)
	}
}

func testInterrupt(t *testing.T, k *kernelClient) {
	const endless = "%%exercise overlap\npackage overlap\nimport \"example.com/broadphase/reference/geom\"\nfunc Overlap(a, b geom.AABB) bool { for {} }"
	require.Empty(t, k.runCell(t, "kept := 42").err)
	for _, code := range []string{"for {}", "time.Sleep(time.Hour)", "<-make(chan int)", "var wg sync.WaitGroup\nwg.Add(1)\nwg.Wait()", endless} {
		running, queued := k.enqueueCell(t, code, true), k.enqueueCell(t, "kept = 0", true)
		for waitForMessage(t, k.iopubMessages, running).messageType != "execute_input" {
		}
		k.sendRequest(t, k.controlSocket, "interrupt_request", nil)
		assert.Contains(t, k.waitForResult(t, running).err, "stopped", code)
		assert.Equal(t, "aborted", k.waitForResult(t, queued).status, "Run All ends at the stopped cell")

		k.sendRequest(t, k.controlSocket, "interrupt_request", nil) // a no-op when no cell is running
		waitForMessage(t, k.iopubMessages, fmt.Sprint(k.requestCount))
		waitForMessage(t, k.iopubMessages, fmt.Sprint(k.requestCount))
		assert.Equal(t, "«42»", k.runCell(t, "for i := 0; i < 1e5; i++ {}\nkept").output)
	}
}

// testInterruptCompiledCode interrupts each cell after it has printed, just before its call to compiled code.
func testInterruptCompiledCode(t *testing.T, k *kernelClient) {
	runAndInterrupt := func(code string) string {
		running := k.enqueueCell(t, code, false)
		for waitForMessage(t, k.iopubMessages, running).messageType != "stream" {
		}
		k.sendRequest(t, k.controlSocket, "interrupt_request", nil)
		return k.waitForResult(t, running).err
	}
	require.Empty(t, k.runCell(t, "million := scene.Boxes(scene.Uniform, 1000000, 1)\nreader, writer, _ := os.Pipe()").err)
	assert.Contains(t, runAndInterrupt("fmt.Println()\nbrute.Pairs(million)"), "stopped")

	// Write blocks on the full pipe, and the first byte proves that it has begun.
	message := runAndInterrupt("go writer.Write(make([]byte, 1<<22))\nreader.Read(make([]byte, 1))\nfmt.Println()\nselect {}")
	assert.Contains(t, message, "still running")
	assert.Contains(t, message, "Restart Kernel")
	require.Empty(t, k.runCell(t, "reader.Close()").err)
}

// testRestarts reproduces JupyterLab's restart sequence at a higher rate. JupyterLab's server
// sends kernel_info requests to a new kernel on sockets that it closes without waiting for the
// reply.
func testRestarts(t *testing.T, c course.Course) {
	s := newKernelLauncher(t, c)
	for range 100 {
		k := s.startKernel(t)
		for _, port := range []string{"shell_port", "control_port"} {
			shortLivedSocket := s.dialSocket(t, zmq4.NewDealer, port)
			for range 20 {
				k.sendRequest(t, shortLivedSocket, "kernel_info_request", nil)
			}
			_ = shortLivedSocket.Close() // the socket's own reader may have closed the connection first
		}
		require.NoError(t, k.shellSocket.Send(zmq4.NewMsgString("not a message")))
		require.Equal(t, "«2»", k.runCell(t, "1 + 1").output)
		busy := k.enqueueCell(t, "for {}", true)
		waitForMessage(t, k.iopubMessages, busy)
		id := k.sendRequest(t, k.controlSocket, "shutdown_request", map[string]any{"restart": true})
		require.Equal(t, "ok", waitForMessage(t, receiveMessages(k.controlSocket), id).content.Status)
		require.NoError(t, k.process.Wait())
	}
}

func testExerciseCell(t *testing.T, k *kernelClient, c course.Course) {
	set, err := exercise.Load(c)
	require.NoError(t, err)
	e, err := set.Find("overlap")
	require.NoError(t, err)
	stub, err := e.ReadStub()
	require.NoError(t, err)
	actual := k.runCell(t, "%%exercise overlap\n"+string(stub))
	assert.Empty(t, actual.err, "a wrong answer is not a cell's error")
	assert.Contains(t, actual.lastBundle["text/html"], `data-passed="false"`)
}

// cyclicTypesSource declares mutually recursive types.
const cyclicTypesSource = `
type Leaf struct{ Tree *Tree }
type Tree struct{ Leaves []*Leaf }

func Grow() *Tree {
	t := &Tree{}
	t.Leaves = []*Leaf{{t}}
	return t
}
`

func testRebuildAfterEdit(t *testing.T, c course.Course) {
	const cell = "import \"example.com/broadphase/reference/mine\"\n" +
		"var leaves []*mine.Leaf\nleaves = append(leaves, mine.Grow().Leaves...)\nleaves[0].Tree.Leaves[0].Answer()"
	require.NoError(t, os.Mkdir(c.Path("reference/mine"), 0o755))
	for _, tc := range []struct{ name, body, shown, err string }{
		{"a new package", "return 1", "«1»", ""},
		{"a compile error", "return oops", "", "mine.go:3:36: undefined: oops"},
		{"the error fixed", "return 2", "«2»", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			source := "package mine\n\nfunc (*Leaf) Answer() int { " + tc.body + " }\n" + cyclicTypesSource + unbindableSource
			require.NoError(t, os.WriteFile(c.Path("reference/mine/mine.go"), []byte(source), 0o644))
			actual := startKernel(t, c).runCell(t, cell)
			assert.Equal(t, tc.shown, actual.output)
			assert.Contains(t, actual.err, tc.err)
		})
	}
}

// unbindableSource contains declarations that must not break the generated bindings.
const unbindableSource = `
type hidden struct{}
type Number interface{ ~int | ~float32 }
type List[T any] []T
type Ints = List[int]
type Alias[T any] = List[T]
type Sealed interface{ seal() }
type Leaky interface{ Get() map[string][]*hidden }
type Logger interface{ Log(p string, object ...any) (n int, _ error) }
func Max[T Number](a, b T) T { return max(a, b) }
var Some List[string]
var Nothing error
const Huge, Third, Letter, Yes = 1 << 100, 1.0 / 3, 'a', true
`
