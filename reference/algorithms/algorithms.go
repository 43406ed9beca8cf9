// Package algorithms is the registry of the course's broad phases, by name. Each
// is exact on any scene, and tunes its own parameters to the scene.
package algorithms

import (
	"fmt"
	"strings"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/grid"
	"example.com/broadphase/reference/sectors"
)

// registry lists the algorithms in the order of the course. The last is the
// fastest.
var registry = []struct {
	name     string
	newPhase func(threads int) broad.Phase
}{
	{"brute", func(int) broad.Phase { return brute.New() }},
	{"sectors", func(int) broad.Phase { return sectors.New() }},
	{"sweep", func(int) broad.Phase { return containertree.NewSweep() }},
	{"containertree", func(int) broad.Phase { return containertree.New() }},
	{"aabbtree", func(int) broad.Phase { return aabbtree.New() }},
	{"grid", func(threads int) broad.Phase { return grid.New(threads) }},
	{"fast", func(threads int) broad.Phase { return fast.New(threads) }},
}

// Names returns the names that [New] accepts, in the order of the course.
func Names() []string {
	names := make([]string, len(registry))
	for i, a := range registry {
		names[i] = a.name
	}
	return names
}

// GetDefaultName returns the name of the fastest algorithm.
func GetDefaultName() string { return registry[len(registry)-1].name }

// New returns an empty structure of the algorithm called name. A parallel
// algorithm uses at most threads goroutines; the others ignore threads.
func New(name string, threads int) (broad.Phase, error) {
	if threads < 1 {
		return nil, fmt.Errorf("threads must be at least 1, got %d", threads)
	}
	for _, a := range registry {
		if strings.EqualFold(a.name, name) {
			return a.newPhase(threads), nil
		}
	}
	return nil, fmt.Errorf("unknown algorithm %q: choose from %s", name, strings.Join(Names(), ", "))
}
