package harness

import "time"

// An Observer follows the case of a worker that records a trace. A worker that grades has none.
type Observer interface {
	ObserveCall()                // at each [T.Call]
	ObserveFailure(Failure)      // at each failure, including those of the inputs that [Shrink] tries
	ReplaceResult(Result) Result // once, before the worker writes its result and exits
}

var observer Observer = nopObserver{}

type nopObserver struct{}

func (nopObserver) ObserveCall()                       {}
func (nopObserver) ObserveFailure(Failure)             {}
func (nopObserver) ReplaceResult(result Result) Result { return result }

// ServeObserved is [Serve] for one table, with an observer. It multiplies each case's CPU limit by
// slowdown, the cost of the observation.
func ServeObserved(o Observer, slowdown time.Duration, table func() []Case) {
	observer = o
	Serve(func() []Case {
		cases := table()
		for i := range cases {
			cases[i].CPU = slowdown * max(cases[i].CPU, DefaultCPU)
		}
		return cases
	})
}

// Abort fails the worker's case with message, as an exceeded limit does, and exits.
func Abort(message string) { abortCase(message) }

// Exit ends the worker with the result that its observer supplies.
func Exit() { writeResultAndExit(Result{}) }
