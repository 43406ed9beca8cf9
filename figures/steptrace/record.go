package steptrace

// Record runs call, and returns its trace. A panic in call ends the trace, and does not
// propagate.
//
// Only instrumented code has steps. The notebooks' evaluator replaces Record with a function
// that instruments the code that call runs, and that sets [Options.ReadSource].
var Record = func(call func(), options Options) *Trace {
	recorder := NewRecorder(options)
	recorder.Run(call)
	return recorder.BuildTrace()
}
