package figures

import (
	"example.com/broadphase/figures/internal/measure"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// Runner registers code under name, and returns name. Charts and races then accept
// name as they accept "grid". A later call with the same name replaces the code.
//
//	figures.WorkAgainstN(scene.Uniform, sizes, "brute", figures.Runner("mine", ownsectors.New))
//
// code is a function of one of these types:
//
//	func() broad.Phase                                    // returns an empty structure
//	func(world geom.AABB) project.Structure               // a project's New
//	func(n int, overlap func(i, j int) bool) []geom.Pair  // like AllPairs
//	func(boxes []geom.AABB) []geom.Pair                   // its work cannot be counted
func Runner(name string, code any) string {
	if err := measure.RegisterRunner(name, code); err != nil {
		validate.Panicf("Runner: %w", err)
	}
	return name
}

// RunByName calls [timing.Play] on NewPhase(name). After the timing it checks every frame of a [Runner], and
// returns a *[WrongPairsError] for the first wrong frame.
func RunByName(name string, s scene.Scene, afterWarmUp func()) (timing.Run, error) {
	run, pairsByFrame, err := measure.RunScene(name, s, afterWarmUp)
	if err != nil {
		return timing.Run{}, err
	}
	for frame, pairs := range pairsByFrame {
		if diff := CheckPairs(pairs, s.Frames[frame]); !diff.IsEmpty() {
			return timing.Run{}, &WrongPairsError{s, frame, diff}
		}
	}
	return run, nil
}

// NewPhase returns an empty, single-threaded broad phase for the algorithm or [Runner] called name.
func NewPhase(name string) (broad.Phase, error) { return measure.NewPhase(name) }

// IsRunner reports whether name was passed to [Runner].
func IsRunner(name string) bool { return measure.IsRunner(name) }
