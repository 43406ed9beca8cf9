// Package measure runs broad phases by name. It contains the registry of user-supplied runners, the work
// budget and the oracle.
package measure

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/project"
)

// factoryByName maps each registered name to its func() broad.Phase.
var factoryByName sync.Map

// RegisterRunner stores code under name, replacing any earlier entry. figures.Runner lists the supported types of code.
func RegisterRunner(name string, code any) error {
	if slices.Contains(algorithms.Names(), strings.ToLower(name)) {
		return fmt.Errorf("name %q is reserved for an algorithm of the course: choose another name", name)
	}
	var newPhase func() broad.Phase
	switch code := code.(type) {
	case func() broad.Phase:
		newPhase = code
	case project.Maker:
		newPhase = func() broad.Phase { return project.Phase(code) }
	case func(int, func(i, j int) bool) []geom.Pair:
		newPhase = func() broad.Phase { return project.Asking(code) }
	case func([]geom.AABB) []geom.Pair:
		newPhase = func() broad.Phase { return project.Func(code) }
	case broad.Phase:
		return fmt.Errorf("code is a %T, but each run needs a new structure: pass a func() broad.Phase that returns one", code)
	default:
		return fmt.Errorf("code has the unsupported type %T: pass a func() broad.Phase, a project's New, or a function that returns []geom.Pair as AllPairs or brute.Pairs does", code)
	}
	factoryByName.Store(name, newPhase)
	return nil
}

// IsRunner reports whether name was passed to [RegisterRunner].
func IsRunner(name string) bool {
	_, ok := factoryByName.Load(name)
	return ok
}

// NewPhase returns an empty, single-threaded broad phase for the runner or algorithm called name.
func NewPhase(name string) (broad.Phase, error) {
	if factory, ok := factoryByName.Load(name); ok {
		return factory.(func() broad.Phase)(), nil
	}
	return algorithms.New(name, 1)
}
