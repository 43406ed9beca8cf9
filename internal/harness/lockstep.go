package harness

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
)

// Lockstep is a deterministic scheduler that tests a parallel answer independently of timing.
//
// It calls answer, whose callback must call hold with a job id. hold blocks. Whenever all goroutines
// are blocked, inspect receives the sorted ids of the blocked jobs, and one job is released. A round
// ends when all jobs that were blocked at its start have been released. Lockstep returns the number of
// rounds. It fails the case if answer returns while a job is blocked, or deadlocks with no job blocked
// in hold.
//
// A goroutine that waits for a timer or for input counts as blocked, so answer must do neither.
func Lockstep(t *T, answer func(hold func(job int)), inspect func(blockedIDs []int)) (roundCount int) {
	defer isolateScheduler()()
	_, backgroundSyscallCount := countActiveGoroutines()
	var b barrier
	done := make(chan *Failure, 1)
	go func() { done <- t.captureFailure(func() { answer(b.wait) }) }()
	for round := []*blockedJob(nil); ; round = round[1:] {
		waitUntilBlocked(backgroundSyscallCount)
		blockedJobs := b.listBlocked()
		select {
		case failure := <-done:
			t.checkCompletion(failure, len(blockedJobs))
			return roundCount
		default:
		}
		if len(blockedJobs) == 0 {
			t.Failf("is deadlocked: every goroutine is waiting for another")
		}
		jobs := make([]int, len(blockedJobs))
		for i, h := range blockedJobs {
			jobs[i] = h.id
		}
		inspect(jobs)
		if len(round) == 0 {
			round = blockedJobs
			roundCount++
		}
		b.release(round[0])
	}
}

// checkCompletion fails the case if failure is not nil or pendingCount is positive.
func (t *T) checkCompletion(failure *Failure, pendingCount int) {
	if failure != nil {
		t.mu.Lock()
		t.failure = failure
		t.mu.Unlock()
		runtime.Goexit()
	}
	if pendingCount > 0 {
		t.Failf("returned with %d of its calls still running: wait for every goroutine", pendingCount)
	}
}

type blockedJob struct {
	id       int
	released chan struct{}
}

// A barrier blocks each goroutine that calls wait until its job is released.
type barrier struct {
	mu          sync.Mutex
	blockedJobs []*blockedJob
}

func (b *barrier) wait(job int) {
	h := &blockedJob{job, make(chan struct{})}
	b.mu.Lock()
	b.blockedJobs = append(b.blockedJobs, h)
	b.mu.Unlock()
	<-h.released
}

func (b *barrier) listBlocked() []*blockedJob {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(slices.Values(b.blockedJobs), func(x, y *blockedJob) int { return cmp.Compare(x.id, y.id) })
}

func (b *barrier) release(h *blockedJob) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.blockedJobs = slices.DeleteFunc(b.blockedJobs, func(other *blockedJob) bool { return other == h })
	close(h.released)
}
