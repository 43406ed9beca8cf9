package check_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/grader/check"
	"example.com/broadphase/internal/testkit/coursetest"
)

func TestGradeEnforcesIsolationRules(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	e.Imports = []string{"math/rand/v2"}
	const changes = "another package's variable"
	tests := []struct{ imports, injectedCode, declarations, problem string }{
		{"", "geom.ErrBadBox = nil", "", changes},
		{"", "_ = &(geom.ErrBadBox)", "", changes},
		{"", "for _, geom.ErrBadBox = range []error{nil} {}", "", changes},
		{`import . "strconv"`, "ErrRange = nil", "", changes},
		{`import "math/rand/v2"`, "_ = rand.IntN(2)", "", "differs in every run"},
		{`import _ "example.com/broadphase/solutions/01-boxes/overlap/private"`, "", "", "may not import"},
		{"", "var _broadphaseCounters int; _ = _broadphaseCounters", "", "the grader's"},
		{"", "", "var big [1 << 27]byte", "more than 64 MB"},
		{"", "", "var big = &[1 << 27]byte{}", "more than 64 MB"},
		{`import "errors"`, "_ = errors.Is(a.Check(), geom.ErrBadBox) || geom.ErrBadBox.Error() == mine.Error()", `var mine = errors.New("x")`, ""},
	}
	if runtime.GOOS == "linux" {
		tests = append(tests, struct{ imports, injectedCode, declarations, problem string }{"", "", "var big = [1 << 30]byte{1<<30 - 1: 1}", "more than 512 MB"})
	}
	var answers []check.Answer
	for _, test := range tests {
		answers = append(answers, check.Answer{Exercise: e, Source: makeOverlapSource(test.imports, test.injectedCode, test.declarations)})
	}
	results, err := check.Grade(t.Context(), answers...)
	require.NoError(t, err)
	for i, test := range tests {
		assert.Contains(t, results[i].Problem, test.problem, test)
		assert.Equal(t, test.problem == "", results[i].IsSolved(), test)
	}
}

func TestGradeMakesMapOrderDeterministic(t *testing.T) {
	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	source := makeOverlapSource(`import ("fmt"; m "maps"; "slices")`, `fmt.Println(keys(set), slices.Collect(m.Values(set))); panic(0)`, `
var set = map[geom.Pair]int{}
func init() { for i := range 40 { set[geom.Pair{A: i}] = i } }
func keys[M ~map[K]int, K comparable](set M) (all []K) {
	for k := range set { all = append(all, k) }
	return all
}`)
	counted := e
	counted.CountsStatements = true
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: source}, check.Answer{Exercise: counted, Source: source})
	require.NoError(t, err)
	require.Empty(t, results[0].Problem+results[1].Problem)
	first, second := results[0].Cases[5], results[1].Cases[5]
	assert.Equal(t, 40, strings.Count(first.Output, "("))
	assert.Equal(t, first.Output, second.Output)
	assert.Equal(t, 7, first.Line)
}

// The test allows os and syscall, to exercise the kernel's sandbox without the static rules.
func TestGradeAppliesSandboxBeforeInit(t *testing.T) {
	if !check.HasLandlock() {
		t.Skip("this system has no Landlock")
	}
	dir, err := os.MkdirTemp("", "sandbox-") // world-writable, so that file permissions deny nothing
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	require.NoError(t, os.Chmod(dir, 0o777))
	coursetest.Files{"solution": "x"}.Write(t, dir)
	server, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer server.Close()

	e := coursetest.LoadExercise(t, coursetest.FindCourse(t), "overlap")
	e.Imports = []string{"os", "syscall"}
	results, err := check.Grade(t.Context(), check.Answer{Exercise: e, Source: makeOverlapSource(`import ("os"; "syscall")`, "", fmt.Sprintf(`
func init() {
	_, err := os.ReadFile(%[1]q)
	println("read", err == nil, "write", os.WriteFile(%[2]q, nil, 0o666) == nil, "remove", os.Remove(%[1]q) == nil, "mkdir", os.Mkdir(%[2]q, 0o777) == nil)
	fd, _ := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	println("connect", syscall.Connect(fd, &syscall.SockaddrInet4{Port: %[3]d, Addr: [4]byte{127, 0, 0, 1}}) == nil)
}`, filepath.Join(dir, "solution"), filepath.Join(dir, "new"), server.Addr().(*net.TCPAddr).Port))})
	require.NoError(t, err)
	require.True(t, results[0].IsSolved(), results[0].Problem)
	assert.Equal(t, "read false write false remove false mkdir false\nconnect false\n", results[0].Cases[0].Output)
}
