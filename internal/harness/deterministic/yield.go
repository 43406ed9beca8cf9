package deterministic

// Yield is a cooperative preemption point: Go checks for a preemption request
// in the prologue of every non-leaf function.
//
//go:noinline
func Yield() { doNothing() }

//go:noinline
func doNothing() {}
