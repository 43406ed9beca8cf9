package boxfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/trace"
)

// Arena generates a planar scene of n moving boxes. All have the same y interval, so boxes that
// overlap in the top view also overlap in 3D.
func Arena(n, frameCount int, seed uint64) scene.Scene {
	const stride = 3 // source frames per output frame
	source := scene.Generate(scene.Level, n, stride*frameCount, seed)
	arena := scene.Scene{Name: "arena"}
	for f := range frameCount {
		var boxes []geom.AABB
		for _, b := range source.Frames[stride*f] {
			shift := b.Centre()
			b = b.Translate(shift.Scale(0.8))
			b.Min[geom.Y], b.Max[geom.Y] = 0, 1
			boxes = append(boxes, b)
		}
		arena.Frames = append(arena.Frames, boxes)
	}
	return arena
}

// Race animates a side-by-side comparison of the algorithms in names on s, with a line for each
// overlap test that failed.
func Race(s scene.Scene, names ...string) *figures.Player {
	player := figures.NewPlayer(fmt.Sprintf("%d boxes, and every test of one against another", s.Len())).Speed(4)
	drawComparison(s, names, func(f int, panels *figures.Panels, pairs int) {
		player.Add(panels, fmt.Sprintf("In frame %d, each finds the same %d pairs.", f, pairs))
	})
	return player.Stills(0)
}

// drawComparison calls onFrame for each frame of s, with one panel for each algorithm in names.
func drawComparison(s scene.Scene, names []string, onFrame func(frame int, panels *figures.Panels, pairs int)) {
	view := geom.Bounds(slices.Concat(s.Frames...))
	phases := make([]broad.Phase, len(names))
	for i, name := range names {
		var err error
		phases[i], err = figures.NewPhase(name)
		panicOnError(err)
		panicOnError(broad.Load(phases[i], s.Frames[0]))
	}
	for f, frame := range s.Frames {
		var panels []figures.Figure
		var pairs []geom.Pair
		for i, p := range phases {
			if f > 0 {
				panicOnError(broad.Move(p, frame, s.Moved(f)))
			}
			var steps trace.Recorder
			p.Observe(steps.Record)
			pairs = p.Pairs(nil)
			if diff := figures.CheckPairs(pairs, frame); !diff.IsEmpty() {
				panic(fmt.Errorf("%s: %w", names[i], &figures.WrongPairsError{Scene: s, Frame: f, Diff: diff}))
			}
			title := fmt.Sprintf("%s: %d tests", names[i], len(steps.Pairs(trace.Hit))+len(steps.Pairs(trace.Miss)))
			panels = append(panels, figures.Above(frame).Names().Trace(steps.Steps).ViewBox(view).NoAxes().Size(350, 350).Title(title))
		}
		onFrame(f, figures.Beside(panels...), len(pairs))
	}
}

func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}
