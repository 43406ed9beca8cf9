package harness

import (
	"slices"
	"sort"
)

// Shrink runs check on items and minimizes a failing input by delta debugging: it removes chunks of
// decreasing size while check still fails, and reports the smallest failing input. check must be valid
// for any subsequence of items, and must pass the answer a copy.
func Shrink[E any](t *T, items []E, check func(items []E)) {
	if !t.isFailing(func() { check(items) }) {
		return
	}
	remainingAttempts := 400
	for chunkSize := (len(items) + 1) / 2; chunkSize > 0; chunkSize /= 2 {
		for start := 0; start+chunkSize <= len(items) && remainingAttempts > 0; remainingAttempts-- {
			if candidate := slices.Concat(items[:start], items[start+chunkSize:]); t.isFailing(func() { check(candidate) }) {
				items = candidate
			} else {
				start += chunkSize
			}
		}
	}
	t.Failf("") // the worker reports t.smallestFailure
}

// Shorten is [Shrink] for an input whose length may cause the failure. It finds the shortest failing
// non-empty prefix of items by binary search, in O(log n) calls of check.
func Shorten[E any](t *T, items []E, check func(items []E)) {
	if t.isFailing(func() { check(items) }) {
		sort.Search(len(items)-1, func(last int) bool { return t.isFailing(func() { check(items[: last+1 : last+1]) }) })
		t.Failf("")
	}
}

// isFailing reports whether check fails, and stores a failure in t.smallestFailure.
func (t *T) isFailing(check func()) bool {
	failure := t.captureFailure(check)
	if failure == nil {
		return false
	}
	t.mu.Lock()
	t.smallestFailure = failure
	t.mu.Unlock()
	if t.skipShrinking {
		t.Failf("")
	}
	return true
}
