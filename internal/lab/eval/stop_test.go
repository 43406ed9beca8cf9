package eval_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/lab/eval/vm"
)

var errStopRequested = errors.New("stop requested")

func setStopTimeout(t *testing.T, timeout time.Duration) {
	previous := vm.StopTimeout
	vm.StopTimeout = timeout
	t.Cleanup(func() { vm.StopTimeout = previous })
}

// countStackOccurrences returns how often text occurs in the stack traces of all goroutines.
func countStackOccurrences(text string) int {
	buffer := make([]byte, 1<<22)
	return strings.Count(string(buffer[:runtime.Stack(buffer, true)]), text)
}

// cancelWhenReady calls run, and cancels its context once isReady returns true.
func cancelWhenReady(t *testing.T, isReady func() bool, run func(context.Context) error) error {
	t.Helper()
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	result := make(chan error, 1)
	go func() { result <- run(ctx) }()
	for !isReady() {
		select {
		case err := <-result:
			require.FailNow(t, "the code returned before it was stopped", "error: %v", err)
		case <-time.After(time.Millisecond):
		}
	}
	cancel(errStopRequested)
	return <-result
}

// stopCell runs code, and stops it once it has called started and, unless stackText is empty,
// one more stack trace than before contains stackText.
func (n *testSession) stopCell(t *testing.T, code, stackText string) error {
	t.Helper()
	started := make(chan struct{}, 1)
	n.Declare("started", func() { started <- struct{}{} })
	countBefore := countStackOccurrences(stackText)
	isReady := func() bool {
		return len(started) > 0 && (stackText == "" || countStackOccurrences(stackText) > countBefore)
	}
	return cancelWhenReady(t, isReady, func(ctx context.Context) error {
		_, err := n.Run(ctx, code)
		return err
	})
}

func TestRunStopsLoopsAndBlockingCallsOnCancel(t *testing.T) {
	setStopTimeout(t, time.Minute)
	n := newTestSession(t)
	n.mustRunCells(preamble, "var mu, free sync.Mutex\nvar wg sync.WaitGroup\nc, turns := make(chan int), 0\nmu.Lock(); wg.Add(1)")
	const spin = "spin := func() { turns++; started(); for { turns++ } }\n"
	const inChannel, inAwait = "vm.selectInterruptibly(", "vm.waitInterruptibly("
	for _, test := range []struct{ code, stackText string }{
		{"for i := 0; ; i++ { if i == 9 { started() } }", ""},
		{spin + "spin()", ""},
		{"func f() { for i := 0; ; i++ { if i == 9 { started() } } }\nf()", ""},
		{"i := 0\nagain: if i++; i == 9 { started() }; goto again", ""},
		{"started(); <-c", inChannel}, {"started(); c <- 1", inChannel}, {"started(); for range c {}", inChannel},
		{"started(); select {}", inChannel}, {"started(); select { case <-c: case c <- 1: }", inChannel},
		{"started(); wg.Wait()", inAwait}, {"started(); mu.Lock()", inAwait}, {"started(); sync.Locker(&mu).Lock()", inAwait},
		{"started(); time.Sleep(time.Hour)", "vm.sleepInterruptibly("},
		{spin + "for { func() { defer func() { recover() }(); spin() }() }", ""},
		{spin + "go spin(); select {}", inChannel},
		{spin + "free.Lock(); defer free.Unlock(); spin()", ""},
		{spin + "sort.Slice([]int{1, 2}, func(i, j int) bool { spin(); return true })", ""},
		{"func fib(n int) int { if n == 98 { started() }; if n < 2 { return n }; return fib(n-1) + fib(n-2) }\nfib(99)", ""},
	} {
		require.Equal(t, errStopRequested, n.stopCell(t, test.code, test.stackText), test.code)
	}
	n.checkCells(cellCase{"free.TryLock() && turns > 0", "true"}, cellCase{"mu.Unlock(); mu.Lock()", ""})

	n.mustRunCells("echo := make(chan int); go func() { echo <- 7 }()")
	require.Equal(t, errStopRequested, n.stopCell(t, spin+"spin()", ""))
	n.checkCells(cellCase{"<-echo", "7"}) // Stop leaves the goroutines of earlier cells running
}

func TestStopInterruptsBruteForce(t *testing.T) {
	setStopTimeout(t, time.Minute)
	n := newTestSession(t)
	n.mustRunCells(preamble, `import ("slices"; "example.com/broadphase/reference/broad"; "example.com/broadphase/reference/brute"
		"example.com/broadphase/reference/geom"; "example.com/broadphase/reference/timing")
		boxes := scene.Boxes(scene.Uniform, 400_000, 1)
		p, filtered := brute.New(), brute.NewFiltered()
		broad.Load(p, boxes); broad.Load(filtered, boxes)`)
	const search = "brute.(*Phase).Pairs("
	for _, code := range []string{
		"brute.Pairs(boxes)", "f := brute.Pairs; f(boxes)", "p.Pairs(nil)", "method := p.Pairs; method(nil)",
		"broad.Phase(p).Pairs(nil)", "filtered.Pairs(nil)",
		"timing.Play(brute.New(), scene.Scene{Frames: [][]geom.AABB{boxes}}, nil)",
		"scene.Scene{Frames: [][]geom.AABB{boxes}}.Play(brute.New(), 0)",
		"go brute.Pairs(boxes); select {}", "go p.Pairs(nil); select {}", "compiled.RunOnGoroutine(func() { brute.Pairs(boxes) })",
	} {
		require.Equal(t, errStopRequested, n.stopCell(t, "started(); "+code, search), code)
		require.Zero(t, countStackOccurrences(search), code)
	}
	n.checkCells(
		cellCase{"fmt.Println(p.Observed(), p.Validate(), p.Len())", "false <nil> 400000"},
		cellCase{"some := scene.Boxes(scene.Uniform, 10_000, 1); q := brute.New(); broad.Load(q, some); pairs := brute.Pairs(some)", ""},
		cellCase{"len(pairs) > 0 && slices.Equal(pairs, q.Pairs(nil))", "true"},
	)
}

func TestStopReportsUninterruptibleCall(t *testing.T) {
	setStopTimeout(t, time.Millisecond)
	for _, code := range []string{
		"cond.Wait(); resumed = true", "interface{ Wait() }(cond).Wait(); resumed = true", "wait := cond.Wait; wait(); resumed = true",
		"go cond.Wait(); select {}", "go func() { cond.Wait(); resumed = true }(); select {}",
	} {
		n := newTestSession(t)
		n.mustRunCells(preamble, "cond, resumed := sync.NewCond(new(sync.Mutex)), false; cond.L.Lock()")
		const waiting, taskGoroutine = "sync.(*Cond).Wait(", "ixgo.(*frame).run("
		countBefore := countStackOccurrences(taskGoroutine)
		err := n.stopCell(t, "started(); "+code, waiting)
		require.ErrorIs(t, err, errStopRequested, code)
		require.ErrorIs(t, err, vm.ErrStillRunning, code)
		n.mustRunCells("cond.L.Lock(); cond.Signal(); cond.L.Unlock()")
		require.Eventually(t, func() bool { return countStackOccurrences(taskGoroutine) <= countBefore }, time.Minute, time.Millisecond)
		n.checkCells(cellCase{"resumed", "false"})
	}
}

func TestCallRecoversFromCancelAndPanic(t *testing.T) {
	setStopTimeout(t, time.Minute)
	n := newTestSession(t)
	started := make(chan struct{}, 1)
	n.Declare("started", func() { started <- struct{}{} })
	values, err := n.Run(t.Context(), "func(n int) int {\n\tif n < 0 { started(); for {} }\n\treturn 12 / n\n}")
	require.NoError(t, err)
	f := values[0].(func(int) int)
	err = cancelWhenReady(t, func() bool { return len(started) > 0 }, func(ctx context.Context) error { return n.Call(ctx, func() { f(-1) }) })
	require.Equal(t, errStopRequested, err)
	require.ErrorContains(t, n.Call(t.Context(), func() { f(0) }), "divide by zero\ncell:3")
	var quotient int
	require.NoError(t, n.Call(t.Context(), func() { quotient = f(4) }))
	assert.Equal(t, 3, quotient)
}
