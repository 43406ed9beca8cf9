package harness

import (
	"io"
	"iter"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// runLockstep returns the blocked jobs at each step of answer, the round count and any failure.
func runLockstep(answer func(hold func(int))) (snapshots [][]int, roundCount int, failure *Failure) {
	failure = RunInProcess(Case{Run: func(t *T) {
		roundCount = Lockstep(t, answer, func(held []int) { snapshots = append(snapshots, held) })
	}}, NewT(1))
	return snapshots, roundCount, failure
}

// runTwoWorkers runs work(0) and work(1) concurrently.
func runTwoWorkers(work func(worker int)) {
	var group sync.WaitGroup
	group.Go(func() { work(0) })
	group.Go(func() { work(1) })
	group.Wait()
}

func TestLockstepIsIndependentOfConcurrencyStyle(t *testing.T) {
	for style, answer := range map[string]func(hold func(int)){
		"a WaitGroup": func(hold func(int)) {
			runTwoWorkers(func(w int) { hold(w); hold(w + 2) })
		},
		"a channel, with the caller as a worker": func(hold func(int)) {
			done := make(chan bool)
			go func() { hold(0); hold(2); close(done) }()
			hold(1)
			hold(3)
			<-done
		},
		"a pool": func(hold func(int)) {
			jobs := make(chan int)
			go func() {
				for job := range 4 {
					jobs <- job
				}
				close(jobs)
			}()
			runTwoWorkers(func(int) {
				for job := range jobs {
					hold(job)
				}
			})
		},
		"a mutex that is locked during a job": func(hold func(int)) {
			var mutexes [2]sync.Mutex
			var group sync.WaitGroup
			for w := range mutexes {
				mutexes[w].Lock()
				group.Go(func() { mutexes[w].Lock(); hold(w + 2); mutexes[w].Unlock() })
				group.Go(func() { hold(w); mutexes[w].Unlock() })
			}
			group.Wait()
		},
		"an atomic counter": func(hold func(int)) {
			var nextJob atomic.Int32
			runTwoWorkers(func(int) {
				for job := nextJob.Add(1) - 1; job < 4; job = nextJob.Add(1) - 1 {
					hold(int(job))
				}
			})
		},
		"allocation above the collector's threshold": func(hold func(int)) {
			runTwoWorkers(func(w int) {
				for _, job := range []int{w, w + 2} {
					runtime.KeepAlive(make([]*int, 1<<19))
					hold(job)
				}
			})
		},
		"iterators": func(hold func(int)) {
			runTwoWorkers(func(w int) {
				next, stop := iter.Pull(slices.Values([]int{w, w + 2}))
				defer stop()
				for job, ok := next(); ok; job, ok = next() {
					hold(job)
				}
			})
		},
	} {
		t.Run(style, func(t *testing.T) {
			snapshots, rounds, failure := runLockstep(answer)
			require.Nil(t, failure)
			assert.Equal(t, [][]int{{0, 1}, {1, 2}, {2, 3}, {3}}, snapshots)
			assert.Equal(t, 2, rounds)
		})
	}
}

func TestLockstepWaitsForGoroutineThatWrites(t *testing.T) {
	for mode, isBlocking := range map[string]bool{"blocking pipe": true, "non-blocking pipe": false} {
		t.Run(mode, func(t *testing.T) {
			r, w, err := os.Pipe()
			require.NoError(t, err)
			if isBlocking {
				w.Fd() // sets blocking mode
			}
			var reader sync.WaitGroup
			reader.Go(func() { _, _ = io.Copy(io.Discard, r) })
			snapshots, _, failure := runLockstep(func(hold func(int)) {
				runTwoWorkers(func(worker int) {
					_, _ = w.Write(make([]byte, 1<<17)) // exceeds the pipe's buffer
					hold(worker)
				})
			})
			require.NoError(t, w.Close())
			reader.Wait()
			require.NoError(t, r.Close())
			require.Nil(t, failure)
			assert.Equal(t, [][]int{{0, 1}, {1}}, snapshots)
		})
	}
}

func TestLockstepEndsRoundAtBarrier(t *testing.T) {
	snapshots, rounds, failure := runLockstep(func(hold func(int)) {
		runTwoWorkers(hold)
		hold(2)
		runTwoWorkers(hold)
	})
	require.Nil(t, failure)
	assert.Equal(t, [][]int{{0, 1}, {1}, {2}, {0, 1}, {1}}, snapshots)
	assert.Equal(t, 3, rounds)
}

func TestLockstepReportsLeakDeadlockAndPanic(t *testing.T) {
	never := make(chan bool)
	defer close(never)
	for expected, answer := range map[string]func(hold func(int)){
		"returned with 1 of its calls still running: wait for every goroutine": func(hold func(int)) { go hold(0) },
		"is deadlocked: every goroutine is waiting for another":                func(hold func(int)) { hold(0); <-never },
		"panicked: no": func(hold func(int)) { hold(0); panic("no") },
	} {
		_, _, failure := runLockstep(answer)
		require.NotNil(t, failure, expected)
		assert.Equal(t, expected, failure.Message)
	}
}

func TestIsDeadlockTracebackRejectsUnknownFormat(t *testing.T) {
	const caller = "goroutine 2 [running]:\nmain.f()\n\n"
	for traceback, expected := range map[string]bool{
		caller + "goroutine 1 [chan receive]:\nmain.g()\n":                           true,
		caller + "goroutine 1 [select]:\nmain.g()\n\ngoroutine 3 [sleep]:\nmain.h()": false,
		caller + "goroutine 1 (sleep):\nmain.g()\n":                                  false,
		caller + "task 1 [chan receive]:\nmain.g()\n":                                false,
	} {
		assert.Equal(t, expected, isDeadlockTraceback(traceback), traceback)
	}
}
