package racefig

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// The frames at which the scene of [Moods] starts its sleeping and shuffling phases, and its last
// frame.
const (
	sleepStartFrame   = 7
	shuffleStartFrame = 23
	lastMotionFrame   = 28
)

// newMixedMotionTrack returns a small level scene with three phases: all boxes move, then 95% are
// stationary, then their positions are shuffled in every frame.
func newMixedMotionTrack() *Track {
	s, rng := scene.Generate(scene.Level, 120, lastMotionFrame, 1), rand.New(rand.NewPCG(1, 0))
	for f := sleepStartFrame; f <= lastMotionFrame; f++ {
		boxes, movingCount := s.Frames[f], s.Len()/20
		copy(boxes[movingCount:], s.Frames[f-1][movingCount:])
		if f >= shuffleStartFrame {
			rng.Shuffle(len(boxes), func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
		}
	}
	return NewTrack(s)
}

// Moods animates a scene whose temporal coherence changes, beside a chart of the operation count per frame
// for each of names.
func Moods(names ...string) *figures.Player {
	t := newMixedMotionTrack()
	works, maxWork := make([][]float64, len(names)), 0.0
	for i, name := range names {
		works[i] = t.measureFrameWork(name)
		maxWork = max(maxWork, slices.Max(works[i]))
	}
	view := geom.Bounds(slices.Concat(t.Frames...))
	player := figures.NewPlayer("One crowd, three ways of moving").Speed(3)
	for f := 1; f <= lastMotionFrame; f++ {
		topView := figures.Above(t.Frames[f]).Mark(figures.Focus, t.Moved(f)...).
			NoAxes().ViewBox(view).Size(240, 240).Legend(figures.Focus, "moved")
		chart := figures.NewChart("frame", "counted work per box").Size(430, 270).XRange(0, lastMotionFrame+1).YRange(0, 1.1*maxWork)
		var counters []figures.Counter
		for i, name := range names {
			chart.Line(name, t.listMeasuredFrames()[:f], works[i][:f]).Colour(getColourRole(name))
			counters = append(counters, figures.Show(name, fmt.Sprintf("%.0f", works[i][f-1])))
		}
		player.Add(figures.Beside(topView, chart), fmt.Sprintf("Frame %d: %s.", f, describeMotion(f)), counters...)
	}
	return player.Stills(lastMotionFrame - 1)
}

func describeMotion(frame int) string {
	switch {
	case frame < sleepStartFrame:
		return "every box drifts"
	case frame < shuffleStartFrame:
		return "19 boxes in 20 lie still"
	default:
		return "the boxes change places"
	}
}
