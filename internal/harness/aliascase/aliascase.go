// Package aliascase detects an answer that returns a buffer which its next call overwrites.
package aliascase

import (
	"slices"
	"sync"

	"example.com/broadphase/internal/harness"
)

// previousResultChecks stores, for each result name of the current case, the check of the previous result.
var previousResultChecks struct {
	sync.Mutex
	currentCase  *harness.T
	checksByName map[string]func()
}

// Track fails the case if the slice that it last received under name has changed since then. Call it
// directly after the answer returns result. It returns a copy of result, which the case may modify.
func Track[E comparable](t *harness.T, name string, result []E) []E {
	TrackFunc(t, name, func() []E { return slices.Clone(result) })
	return slices.Clone(result)
}

// TrackFunc is [Track] for a linked result. takeSnapshot returns a copy of the result's current contents.
func TrackFunc[E comparable](t *harness.T, name string, takeSnapshot func() []E) {
	expected := takeSnapshot()
	checkPrevious := swapResultCheck(t, name, func() {
		if actual := takeSnapshot(); !slices.Equal(actual, expected) {
			t.Failf("overwrote the %s that the previous call returned: %v became %v. Allocate a new result in each call", name, expected, actual)
		}
	})
	if checkPrevious != nil {
		checkPrevious()
	}
}

// swapResultCheck stores check under name, and returns the check that it replaces, or nil.
func swapResultCheck(t *harness.T, name string, check func()) (previous func()) {
	previousResultChecks.Lock()
	defer previousResultChecks.Unlock()
	if previousResultChecks.currentCase != t {
		previousResultChecks.currentCase = t
		previousResultChecks.checksByName = map[string]func(){}
	}
	previous = previousResultChecks.checksByName[name]
	previousResultChecks.checksByName[name] = check
	return previous
}
