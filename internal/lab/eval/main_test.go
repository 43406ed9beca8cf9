package eval_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/eval"
	"example.com/broadphase/internal/lab/eval/bindgen"
	"example.com/broadphase/internal/lab/eval/registry"
)

var testCourse course.Course

// TestMain generates the bindings, rebuilds the test binary with them, and runs that
// binary.
func TestMain(m *testing.M) {
	var err error
	if testCourse, err = course.Find("."); err != nil {
		log.Fatal(err)
	}
	if registry.HasPackage("fmt") {
		os.Exit(m.Run())
	}
	err = runWithBindings(context.Background())
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	} else if err != nil {
		log.Fatal(err)
	}
}

func runWithBindings(ctx context.Context) error {
	const dir, pkg = ".cache/eval/bindings", "internal/lab/eval"
	directories := []string{"reference", "figures", "scenefile", "internal/harness", pkg + "/testdata/compiled"}
	if err := bindgen.Write(ctx, testCourse, dir, bindgen.Options{Directories: directories}); err != nil {
		return err
	}
	link, overlay, binary := testCourse.CachePath("eval", "link.txt"), testCourse.CachePath("eval", "overlay.json"), testCourse.CachePath("eval", "tests.exe")
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(testCourse.Path(pkg), "link_test.go"): link}})
	if err := errors.Join(err,
		os.WriteFile(link, fmt.Appendf(nil, "package eval_test\nimport _ %q\n", course.ModulePath+"/"+dir), 0o644),
		os.WriteFile(overlay, replace, 0o644),
	); err != nil {
		return err
	}
	args := []string{"test", "-c", "-vet=off", testCourse.SelectTrimpathFlag(), "-ldflags=-s -w", "-overlay", overlay, "-o", binary}
	if mode := testing.CoverMode(); mode != "" {
		args = append(args, "-covermode="+mode, "-coverpkg=./"+pkg+"/...")
	}
	if _, err := testCourse.RunGo(ctx, append(args, "./"+pkg)...); err != nil {
		return err
	}
	cmd := exec.Command(binary, os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// A testSession is a session that captures the output of its cells.
type testSession struct {
	*eval.Session
	t       testing.TB
	timeout time.Duration
}

func newTestSession(t testing.TB) *testSession { return newTestSessionAt(t, testCourse.Root) }

func newTestSessionAt(t testing.TB, root string) *testSession {
	n := &testSession{eval.New(os.DirFS(root)), t, time.Minute}
	n.Declare("Display", func(values ...any) {})
	t.Cleanup(n.Close)
	return n
}

var getOutputFile = sync.OnceValues(func() (*os.File, error) { return os.Create(testCourse.CachePath("eval", "printed.txt")) })

// runCell runs code, and returns its printed output followed by its result values.
func (n *testSession) runCell(code string) (string, error) {
	out, err := getOutputFile()
	require.NoError(n.t, err)
	require.NoError(n.t, out.Truncate(0))
	_, err = out.Seek(0, 0)
	require.NoError(n.t, err)
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = out, out
	ctx, cancel := context.WithTimeout(context.Background(), n.timeout)
	defer cancel()
	values, failure := n.Run(ctx, code)
	if values != nil {
		failure = n.Call(ctx, func() { fmt.Println(values...) })
	}
	os.Stdout, os.Stderr = stdout, stderr
	text, err := os.ReadFile(out.Name())
	require.NoError(n.t, err)
	return string(text), failure
}

// mustRunCells runs cells and returns their output. It fails the test on an error.
func (n *testSession) mustRunCells(cells ...string) string {
	n.t.Helper()
	var all strings.Builder
	for _, code := range cells {
		text, err := n.runCell(code)
		require.NoError(n.t, err, "in the cell %.200q", strings.TrimSpace(code))
		all.WriteString(text)
	}
	return all.String()
}
