package harness

// The coverage counters that `go tool cover` adds to an answer: the execution count and the statement
// count of each basic block.
var (
	blockHitCounts       []uint32
	blockStatementCounts []uint16
)

// RegisterCounters stores the coverage counters hitCounts and statementCounts. The generated code of an
// instrumented answer calls it.
func RegisterCounters(hitCounts []uint32, statementCounts []uint16) {
	blockHitCounts, blockStatementCounts = hitCounts, statementCounts
}

// Statements returns the number of executed statements of the answer's file, as -covermode=count
// counts them. An empty block counts as one statement; otherwise a loop that does all its work in its
// header would cost nothing. The exercise must set `count: true`.
func (t *T) Statements() int {
	if blockHitCounts == nil {
		t.needsCounters.Store(true)
		t.Failf("cannot be graded: this build does not count statements; use `go run . check`")
	}
	total := 0
	for i, hitCount := range blockHitCounts {
		total += int(hitCount) * max(1, int(blockStatementCounts[i]))
	}
	return total
}

// Cost returns the number of statements of the answer's file that execute during call.
func (t *T) Cost(call func()) int {
	before := t.Statements()
	call()
	return t.Statements() - before
}

// WithinBudget asserts that cost is at most perItem statements for each of itemCount items, and
// reports the excess as a percentage. itemName is a singular noun, such as "box".
func WithinBudget(t *T, cost, perItem, itemCount int, itemName string) {
	if cost > perItem*itemCount {
		t.Failf("is right, but %.0f%% over budget: it ran %d statements, or %.1f a %s, expected at most %d a %[4]s",
			max(1, 100*(float64(cost)/float64(perItem*itemCount)-1)), cost, float64(cost)/float64(itemCount), itemName, perItem)
	}
}
