package measure

import (
	"slices"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/timing"
)

// maxFrameWork is the budget of counted operations for one frame.
const maxFrameWork = 1e9

// IsWithinBudget reports whether one frame of boxCount boxes is predicted to cost at most maxFrameWork.
func IsWithinBudget(name string, kind scene.Kind, boxCount int) (bool, error) {
	if float64(boxCount)*float64(boxCount)/2 <= maxFrameWork {
		return true, nil
	}
	newPhase := func() (broad.Phase, error) { return NewPhase(name) }
	predictedWork, err := timing.ForecastWork(newPhase, kind, boxCount, maxFrameWork)
	return predictedWork <= maxFrameWork, err
}

// RunScene calls [timing.Play] on NewPhase(name). For a runner, whose results need checking,
// it also returns the pairs reported in each frame.
func RunScene(name string, s scene.Scene, afterWarmUp func()) (run timing.Run, pairsByFrame [][]geom.Pair, err error) {
	phase, err := NewPhase(name)
	if err != nil {
		return timing.Run{}, nil, err
	}
	recorder := &pairRecorder{Phase: phase}
	if IsRunner(name) {
		phase = recorder
	}
	run, err = timing.Play(phase, s, afterWarmUp)
	return run, recorder.pairsByFrame, err
}

// pairRecorder stores a copy of the result of each call of Pairs.
type pairRecorder struct {
	broad.Phase
	pairsByFrame [][]geom.Pair
}

func (r *pairRecorder) Pairs(dst []geom.Pair) []geom.Pair {
	dst = r.Phase.Pairs(dst)
	r.pairsByFrame = append(r.pairsByFrame, slices.Clone(dst))
	return dst
}

// Move preserves the wrapped structure's [broad.Mover] implementation, which embedding would hide.
func (r *pairRecorder) Move(frame []geom.AABB, ids []int) error {
	return broad.Move(r.Phase, frame, ids)
}
