package harness

import (
	"os"
	"strconv"
)

// The number of steps that a mutant has executed, and its limit. A maxSteps of 0 means no limit.
var stepCount, maxSteps int

// CountStep exits the process when stepCount reaches maxSteps, which is a deterministic timeout. An
// instrumented mutant calls it at the start of every loop body and function.
func CountStep() {
	if stepCount++; stepCount == maxSteps {
		os.Exit(1)
	}
}

// LimitSteps wraps each case of table for mutation testing. os.Args[1] is the step limit of a case.
// Without that argument, a passing case reports its step count as a failure message.
func LimitSteps(table []Case) []Case {
	for i, c := range table {
		table[i].Run = func(t *T) {
			stepCount = 0
			if len(os.Args) > 1 {
				maxSteps, _ = strconv.Atoi(os.Args[1]) // the grader passes a valid integer
			}
			c.Run(t)
			if maxSteps == 0 {
				t.Call("")
				t.Failf("%d", stepCount)
			}
		}
	}
	return table
}
