package figures

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/widget"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func recoverPanic(draw func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	draw()
	return nil
}

func sendEvents(l *Live, events ...Event) Frame { return l.Next(Input{Events: events}, recoverPanic) }

func dragHitArea(l *Live, hitAreaID string, right, down float64) Frame {
	return sendEvents(l, Event{Kind: GrabEvent, ID: hitAreaID}, Event{Kind: DragEvent, X: right, Y: down})
}

func findHitArea(t *testing.T, f Frame, id string) HitArea {
	i := slices.IndexFunc(f.HitAreas, func(g HitArea) bool { return g.ID == id })
	require.GreaterOrEqual(t, i, 0, "no grip %q: %s", id, f.Error)
	return f.HitAreas[i]
}

var liveViews = map[string]func([]geom.AABB) Figure{
	"above":     func(b []geom.AABB) Figure { return Above(b) },
	"side":      func(b []geom.AABB) Figure { return Side(b) },
	"solid":     func(b []geom.AABB) Figure { return Solid(b) },
	"intervals": func(b []geom.AABB) Figure { return Intervals(b, geom.X) },
	"panels":    func(b []geom.AABB) Figure { return Beside(PairMatrix(len(b)), Stack(Above(b).Title("Title"))) },
}

func newLiveWithAllHandles(view func([]geom.AABB) Figure) *Live {
	return NewLive("All of them", func(h *Handles) Figure {
		boxes := h.Boxes("boxes", scene.Letters(), Resize, AddAndRemove)
		h.Point("point", geom.V(3, 1, 3))
		h.Plane("plane", geom.X, 5)
		_, direction := h.Ray("ray", geom.V(1, 1, 1), geom.V(2, 0, 0))
		h.Say(fmt.Sprint(direction, h.Slider("size", 0.5, 2, 0.1, 1), h.Choice("way", "up", "down"), h.Held("boxes")))
		return view(boxes)
	})
}

func TestDragEventMovesHitAreaByPointerOffset(t *testing.T) {
	for name, view := range liveViews {
		for _, id := range []string{"boxes C", "boxes C corner", "point", "ray tip", "plane"} {
			l := newLiveWithAllHandles(view)
			before := findHitArea(t, sendEvents(l), id)
			right, down := 20.0, -10.0
			if name == "intervals" || id == "plane" {
				down = 0
			}
			after := findHitArea(t, dragHitArea(l, id, right, down), id)
			assert.InDelta(t, right, after.Area[0]-before.Area[0], before.Step, "%s, %s", name, id)
			assert.InDelta(t, down, after.Area[1]-before.Area[1], before.Step, "%s, %s", name, id)
		}
	}
}

// TestNextPreservesHandleInvariantsUnderRandomEvents checks that the draw function receives valid values,
// and that hit areas stay inside the picture.
func TestNextPreservesHandleInvariantsUnderRandomEvents(t *testing.T) {
	for name, view := range liveViews {
		l, rng := newLiveWithAllHandles(view), rand.New(rand.NewPCG(1, 2))
		first := sendEvents(l)
		for f, round := first, 0; round < 150; round++ {
			magnitude := []float64{10, 300, 1e300}[rng.IntN(3)]
			switch c := f.Controls[rng.IntN(len(f.Controls)-1)]; {
			case round%3 > 0:
				f = dragHitArea(l, f.HitAreas[rng.IntN(len(f.HitAreas))].ID, rng.NormFloat64()*magnitude, rng.NormFloat64()*magnitude)
			case c.Step > 0:
				f = sendEvents(l, Event{Kind: SetEvent, ID: c.ID, Value: rng.NormFloat64() * magnitude})
			default:
				f = sendEvents(l, Event{Kind: widget.EventKind(c.Kind), ID: c.ID}, Event{Kind: DragEvent, X: 5})
			}
			require.Empty(t, f.Error, name)
			require.NotContains(t, f.Caption, "(0, 0, 0)", "a ray keeps a direction")
			for _, g := range f.HitAreas {
				require.True(t, g.Area[0] >= 0 && g.Area[0]+g.Area[2] <= l.drawWithMarkers().Width+2*render.CardMargin, "%s: %s is at %v", name, g.ID, g.Area)
			}
		}
		assert.Equal(t, first, sendEvents(l, Event{Kind: ResetEvent}), name)
	}
}

func TestDragEventSnapsBoxesToExactContact(t *testing.T) {
	var boxes []geom.AABB
	start := []geom.AABB{geom.Box(0, 0, 0, 1, 1, 1), geom.Box(7, 0, 0, 8, 1, 1)}
	l := NewLive("", func(h *Handles) Figure {
		boxes = h.Boxes("boxes", start)
		return Above(boxes)
	})
	for f := sendEvents(l); !geom.Overlap(boxes[0], boxes[1]); {
		f = dragHitArea(l, "boxes A", findHitArea(t, f, "boxes A").Step, 0)
	}
	assert.Equal(t, geom.Box(6, 0, 0, 7, 1, 1), boxes[0])
	assert.Zero(t, start[0].Min, "the start slice must not be modified")
}

func TestNextPreservesPictureAndHandlesAfterPanic(t *testing.T) {
	l := NewLive("", func(h *Handles) Figure {
		p := h.Point("p", geom.V(1, 0, 1))
		if p[geom.X] > 2 {
			panic("too far")
		}
		return NewSketch().View(0, 0, 10, 5).Text(5, 2, "good", Plain)
	})
	good := sendEvents(l)
	failed := dragHitArea(l, "p", 200, 0)
	assert.Equal(t, "too far", failed.Error)
	assert.Contains(t, failed.SVG, "good")
	assert.Greater(t, failed.HitAreas[0].Area[0], good.HitAreas[0].Area[0]+190)
	assert.Equal(t, good, dragHitArea(l, "p", -200, 0))
}

func TestStillShowsErrorOfFailedFirstFrame(t *testing.T) {
	isFixed := false
	l := NewLive("Mine", func(*Handles) Figure {
		if !isFixed {
			panic("i < n")
		}
		return NewSketch()
	})
	assert.Equal(t, "i < n", sendEvents(l).Error)
	assert.Contains(t, l.HTML(), FailedStillClass+`">i &lt; n`)
	isFixed = true
	assert.Empty(t, sendEvents(l).Error)
	assert.Contains(t, l.HTML(), "<img")
}

func TestNextReportsClockKeyAndButtonInput(t *testing.T) {
	l := NewLive("", func(h *Handles) Figure {
		now, step := h.Clock()
		h.Say(fmt.Sprint(h.Fresh(), now, step, h.Key("fire", " "), h.Button("step")))
		return NewSketch()
	})
	for _, tc := range []struct {
		in       Input
		expected string
	}{
		{Input{Seconds: 1}, "true 0 0 false false"},
		{Input{Seconds: 60, Keys: []string{"fire"}}, "false 0.1 0.1 true false"},
		{Input{Events: []Event{{Kind: PressEvent, ID: "step"}}}, "false 0.1 0 false true"},
		{Input{Events: []Event{{Kind: ResetEvent}}}, "true 0 0 false false"},
	} {
		assert.Equal(t, tc.expected, l.Next(tc.in, nil).Caption)
	}
}

func TestLiveSimpleRenderReturnsStaticImage(t *testing.T) {
	still := newLiveWithAllHandles(liveViews["above"]).SimpleRender()
	assert.Equal(t, still, newLiveWithAllHandles(liveViews["above"]).SimpleRender())
	assert.Contains(t, still["text/html"], "run this cell")
	assert.Contains(t, still["text/plain"], "size: 1; way: up")
	assert.Contains(t, still["image/svg+xml"], "All of them")
	assert.NotContains(t, NewLive("<i>", func(h *Handles) Figure { h.Say("<i>"); return NewSketch() }).HTML(), "<i>")
}

func TestNextReportsInvalidHandleArguments(t *testing.T) {
	for expected, draw := range map[string]func(h *Handles) Figure{
		"no figure":      func(*Handles) Figure { return nil },
		"need a sketch":  func(h *Handles) Figure { h.Point("p", geom.Vec3{}); return PairMatrix(3) },
		"its own name":   func(h *Handles) Figure { h.Button("x"); h.Int("x", 0, 1, 0); return NewSketch() },
		"a start betw":   func(h *Handles) Figure { h.Int("x", 0, 1, 5); return NewSketch() },
		"move the focus": func(h *Handles) Figure { h.Key("x", "Escape"); return NewSketch() },
		"a direction":    func(h *Handles) Figure { h.Ray("r", geom.Vec3{}, geom.Vec3{}); return NewSketch() },
	} {
		assert.Contains(t, sendEvents(NewLive("", draw)).Error, expected)
	}
}
