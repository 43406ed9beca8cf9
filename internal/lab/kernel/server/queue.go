package server

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A queuedRequest is a shell request with its cancellation state.
type queuedRequest struct {
	Request
	ctx       context.Context // cancelled by the first interrupt after the request arrived
	isAborted bool            // the request was queued when an earlier cell failed
}

// A requestQueue is an unbounded, blocking FIFO queue of shell requests.
type requestQueue struct {
	mu              sync.Mutex
	notEmpty        sync.Cond
	requests        []queuedRequest
	lastExecuteTime time.Time // arrival time of the latest execute_request
	ctx             context.Context
	cancelContext   context.CancelCauseFunc
}

func newRequestQueue() *requestQueue {
	q := &requestQueue{}
	q.notEmpty.L = &q.mu
	q.ctx, q.cancelContext = context.WithCancelCause(context.Background())
	return q
}

func (q *requestQueue) enqueue(r Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if r.Type == "execute_request" {
		q.lastExecuteTime = time.Now()
	}
	q.requests = append(q.requests, queuedRequest{Request: r, ctx: q.ctx})
	q.notEmpty.Signal()
}

func (q *requestQueue) dequeue() queuedRequest {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.requests) == 0 {
		q.notEmpty.Wait()
	}
	first := q.requests[0]
	q.requests = slices.Delete(q.requests, 0, 1)
	return first
}

// cancelAllRequests cancels the contexts of all previously received requests, with cause.
func (q *requestQueue) cancelAllRequests(cause error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.cancelContext(cause)
	q.ctx, q.cancelContext = context.WithCancelCause(context.Background())
}

// debounceInterval exceeds the delay between two execute requests of one Run All.
const debounceInterval = 80 * time.Millisecond

// abortPendingRequests marks the queued requests as aborted. A cell can fail before the rest of a Run All
// has arrived, so it first waits, at most 25 times, until no cell has arrived for
// debounceInterval. The error reply is sent afterwards, so a request sent in response to that
// reply is executed.
func (q *requestQueue) abortPendingRequests() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for attempt := 0; time.Since(q.lastExecuteTime) < debounceInterval && attempt < 25; attempt++ {
		remaining := debounceInterval - time.Since(q.lastExecuteTime)
		q.mu.Unlock()
		time.Sleep(remaining)
		q.mu.Lock()
	}
	for i := range q.requests {
		q.requests[i].isAborted = true
	}
}
