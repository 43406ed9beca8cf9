package figures

import (
	"math"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/figures/internal/widget"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// MaxLiveBoxes is the maximum number of boxes in one handle.
const MaxLiveBoxes = widget.MaxBoxes

// Handles provides the inputs of a [Live] figure's draw function, as an immediate-mode GUI. Calling a method
// declares a handle, which appears on the page, and returns its current value. A handle is identified by its
// name. Its start value is used only the first time, and after a reset.
type Handles struct {
	handleByName             map[string]widget.Handle
	declaredNames            []string // the names of the handles declared in this frame, in declaration order
	input                    Input
	isFirstFrame             bool
	elapsedSeconds, timeStep float64

	hasPreviousError, repeatsError bool // see RepeatError

	sketches []*Sketch     // the sketches on which spatial handles are dragged
	views    []render.Rect // the fixed view of each of sketches
	drawing  render.Drawing
	caption  string
	counters []Counter
}

// Ability is a flag that enables an operation on boxes, in addition to dragging.
type Ability int

// The abilities: Resize adds a drag handle at a corner, and AddAndRemove adds two buttons.
const (
	Resize Ability = 1 << iota
	AddAndRemove
)

// declareHandle registers the handle declared for this frame, and returns a copy with the user's current position or value.
func (h *Handles) declareHandle(declared widget.Handle) widget.Handle {
	for _, b := range declared.Boxes {
		if err := b.Check(); err != nil {
			validate.Panicf("the handle %q: %w", declared.Name, err)
		}
	}
	declared.SelectedID = trace.None
	if previous, ok := h.handleByName[declared.Name]; ok && previous.Kind == declared.Kind {
		declared.Boxes, declared.SelectedID, declared.Value = previous.Boxes, previous.SelectedID, min(max(previous.Value, declared.Min), declared.Max)
	} else if ok && slices.Contains(h.declaredNames, declared.Name) {
		validate.Panicf("a %s and a %s are both called %q: give each handle its own name", previous.Kind, declared.Kind, declared.Name)
	}
	if !slices.Contains(h.declaredNames, declared.Name) {
		h.declaredNames = append(h.declaredNames, declared.Name)
	}
	h.handleByName[declared.Name] = declared
	return declared
}

// Boxes returns the draggable boxes of the handle called name, initially start. Removing a box decrements
// the ids of the later ones.
func (h *Handles) Boxes(name string, start []geom.AABB, abilities ...Ability) []geom.AABB {
	validate.CheckLimit("boxes to drag", len(start), MaxLiveBoxes)
	handle := widget.Handle{Kind: widget.BoxesHandle, Name: name, Boxes: slices.Clone(start), TemplateBox: geom.Box(0, 0, 0, 1, 1, 1)}
	if len(start) > 0 {
		handle.TemplateBox = start[0]
	}
	for _, ability := range abilities {
		handle.CanResize = handle.CanResize || ability&Resize != 0
		handle.CanAddAndRemove = handle.CanAddAndRemove || ability&AddAndRemove != 0
	}
	return slices.Clone(h.declareHandle(handle).Boxes)
}

// Box returns one draggable box. abilities may include [Resize].
func (h *Handles) Box(name string, start geom.AABB, abilities ...Ability) geom.AABB {
	if slices.ContainsFunc(abilities, func(a Ability) bool { return a&AddAndRemove != 0 }) {
		validate.Panicf("Box(%q): abilities must not include AddAndRemove: use Boxes", name)
	}
	return h.Boxes(name, []geom.AABB{start}, abilities...)[0]
}

// Held returns the id of the box selected last in the handle called name, or [trace.None], which
// [Sketch.Mark] ignores.
func (h *Handles) Held(name string) int {
	if !slices.Contains(h.declaredNames, name) {
		validate.Panicf("Held(%q): call Boxes with that name first", name)
	}
	return h.handleByName[name].SelectedID
}

func newPointBoxes(points ...geom.Vec3) []geom.AABB {
	return slicex.Map(points, func(v geom.Vec3) geom.AABB { return geom.AABB{Min: v, Max: v} })
}

// Point returns the position of the draggable point called name, initially start.
func (h *Handles) Point(name string, start geom.Vec3) geom.Vec3 {
	return h.declareHandle(widget.Handle{Kind: widget.PointHandle, Name: name, Boxes: newPointBoxes(start)}).Boxes[0].Min
}

// Ray returns the ray called name, which has a draggable origin and tip, which is origin + direction.
// direction is never zero.
func (h *Handles) Ray(name string, startOrigin, startDirection geom.Vec3) (origin, direction geom.Vec3) {
	tip := startOrigin.Add(startDirection)
	if tip == startOrigin {
		validate.Panicf("Ray(%q) needs a direction: startDirection must not be zero, got %v", name, startDirection)
	}
	ends := h.declareHandle(widget.Handle{Kind: widget.RayHandle, Name: name, Boxes: newPointBoxes(startOrigin, tip)}).Boxes
	return ends[0].Min, ends[1].Min.Sub(ends[0].Min)
}

// Plane returns the coordinate of a draggable plane perpendicular to axis.
func (h *Handles) Plane(name string, axis int, start float32) float32 {
	validate.CheckIndex("axis", axis, 3)
	position := geom.V(start, start, start)
	return h.declareHandle(widget.Handle{Kind: widget.PlaneHandle, Name: name, Axis: axis, Boxes: newPointBoxes(position)}).Boxes[0].Min[axis]
}

// Slider returns the value of a slider from lo to hi, in increments of step.
func (h *Handles) Slider(name string, lo, hi, step, start float64) float64 {
	validate.CheckFinite(lo, hi, step, start)
	if step <= 0 || start < lo || start > hi {
		validate.Panicf("Slider(%q, %g, %g, %g, %g): expected lo, hi, a step above 0, and a start between lo and hi", name, lo, hi, step, start)
	}
	return h.declareHandle(widget.Handle{Kind: widget.SliderHandle, Name: name, Min: lo, Max: hi, Step: step, Value: start}).Value
}

// Int is [Handles.Slider] for integers.
func (h *Handles) Int(name string, lo, hi, start int) int {
	return int(math.Round(h.Slider(name, float64(lo), float64(hi), 1, float64(start))))
}

// Choice returns the selected one of options, initially the first.
func (h *Handles) Choice(name string, options ...string) string {
	if len(options) == 0 {
		validate.Panicf("Choice(%q): options must not be empty", name)
	}
	choice := widget.Handle{Kind: widget.ChoiceHandle, Name: name, Options: slices.Clone(options), Max: float64(len(options) - 1), Step: 1}
	return options[int(h.declareHandle(choice).Value)]
}

// Button reports whether the button called name has been pressed since the last frame.
func (h *Handles) Button(name string) bool {
	h.declareHandle(widget.Handle{Kind: widget.ButtonHandle, Name: name})
	return slices.Contains(h.input.Events, Event{Kind: PressEvent, ID: name})
}

// Key reports whether one of keys, or the on-screen button labelled name, has been down since the previous
// frame. keys are KeyboardEvent.key values: "ArrowLeft", "a", " ". A press starts the clock.
func (h *Handles) Key(name string, keys ...string) bool {
	keys = slicex.Map(keys, strings.ToLower)
	if slices.ContainsFunc(keys, func(key string) bool { return key == "escape" || key == "enter" || key == "tab" }) {
		validate.Panicf("Key(%q): keys must not include Escape, Enter or Tab, which move the focus and press buttons, got %q", name, keys)
	}
	h.declareHandle(widget.Handle{Kind: widget.KeyHandle, Name: name, Options: keys})
	return slices.Contains(h.input.Keys, name)
}

// Clock returns the elapsed simulation time and the time step since the previous frame, in seconds. step
// is at most 0.1, and 0 while the clock is paused, as it is initially.
func (h *Handles) Clock() (now, step float64) {
	h.declareHandle(widget.Handle{Kind: widget.ClockHandle, Name: "\x00clock"})
	return h.elapsedSeconds, h.timeStep
}

// Fresh reports whether this is the first frame, or the first after a reset or after an
// imported answer was saved. The function then initialises the state that it keeps between frames.
func (h *Handles) Fresh() bool { return h.isFirstFrame }

// RepeatError reports whether the previous frame failed and, if so, shows its error in this
// frame too. It is for a function whose state is invalid after a panic or a timeout.
func (h *Handles) RepeatError() bool {
	h.repeatsError = h.hasPreviousError
	return h.repeatsError
}

// Say sets the caption and counters below the picture.
func (h *Handles) Say(caption string, counters ...Counter) {
	h.caption, h.counters = caption, slices.Clone(counters)
}

// On makes the boxes, points, rays and planes draggable on s, and returns s. It may be called for several
// sketches. The default is the first sketch of the figure.
func (h *Handles) On(s *Sketch) *Sketch {
	h.sketches = append(h.sketches, s)
	return s
}

// renderFigure attaches the spatial handles to their sketches, and lays out f, the result of the draw
// function.
func (h *Handles) renderFigure(f Figure) {
	if f == nil {
		validate.Panicf("the live figure's function returned no figure")
	}
	if slices.ContainsFunc(h.declaredNames, func(name string) bool { return h.handleByName[name].IsSpatial() }) {
		if len(h.sketches) == 0 {
			h.On(findFirstSketch(f))
		}
		if slices.Contains(h.sketches, nil) {
			validate.Panicf("boxes, points, rays and planes need a sketch to be dragged on, such as figures.Above(boxes)")
		}
		for i, s := range h.sketches {
			if i == len(h.views) {
				h.views = append(h.views, h.computeInitialView(s))
			}
			if s.hasHandles = true; s.view == render.EmptyRect {
				s.view = h.views[i]
			}
		}
	}
	h.drawing = f.Draw(pageWidth).drawing
}

func findFirstSketch(f Figure) *Sketch {
	if panels, ok := f.(*Panels); ok {
		for _, part := range panels.children {
			if s := findFirstSketch(part); s != nil {
				return s
			}
		}
	}
	s, _ := f.(*Sketch)
	return s
}

// computeInitialView returns a view of s with extra padding for dragging. Later frames reuse it, because a
// view fitted to each frame would move during a drag.
func (h *Handles) computeInitialView(s *Sketch) render.Rect {
	bounds := s.computeBounds()
	for _, name := range h.declaredNames {
		if handle := h.handleByName[name]; handle.Kind != widget.PlaneHandle {
			for id, b := range handle.Boxes {
				bounds = bounds.IncludePoints(render.Viewport{Camera: s.camera, IntervalAxis: s.intervalAxis}.ProjectBox(b, id)...)
			}
		}
	}
	return s.addPadding(s.addPadding(bounds))
}
