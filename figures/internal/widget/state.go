package widget

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/reference/trace"
)

// State is the input state of a live figure, which persists between frames. Call Reset before the first use.
type State struct {
	Handles        map[string]Handle // the current values, by name
	Views          []render.Rect     // the views of the sketches with handles, fixed in the first frame
	IsFresh        bool              // the next frame is the first, or the first after a reset or an invalidation
	ElapsedSeconds float64

	declaredHandles []Handle          // the handles of the last successful frame, in declaration order
	viewports       []render.Viewport // the viewports of the last successful frame
	drag            *dragState        // nil unless a GrabEvent has started a drag
}

// A dragState is the hit area being dragged, and a snapshot of its handle at the GrabEvent.
type dragState struct {
	dragTarget
	initialHandle Handle
}

// Reset discards the user's input and the clock time. The layout of the last successful frame is retained.
func (s *State) Reset() {
	*s = State{Handles: map[string]Handle{}, IsFresh: true, declaredHandles: s.declaredHandles, viewports: s.viewports}
}

// CommitFrame records a successful frame, which declared the entries of handles listed in names and drew viewports.
func (s *State) CommitFrame(handles map[string]Handle, names []string, viewports []render.Viewport) {
	s.Handles = maps.Clone(handles)
	s.declaredHandles = slicex.Map(names, func(name string) Handle { return handles[name] })
	s.viewports = viewports
	s.IsFresh = false
}

// ListHandles returns the handles of the last successful frame, with their current values.
func (s *State) ListHandles() []Handle {
	return slicex.Map(s.declaredHandles, func(declared Handle) Handle {
		if current, ok := s.Handles[declared.Name]; ok {
			return current
		}
		return declared // every frame since the last reset has failed
	})
}

// DrawMarkers adds the markers of every spatial handle to drawing, in each viewport.
func (s *State) DrawMarkers(drawing *render.Drawing) {
	for _, viewport := range s.viewports {
		for _, h := range s.ListHandles() {
			dragSurface{viewport}.drawMarkers(drawing, h)
		}
	}
}

// ListHitAreas returns the hit areas of every spatial handle, in each viewport.
func (s *State) ListHitAreas() (hitAreas []HitArea) {
	for _, target := range s.listDragTargets() {
		hitAreas = append(hitAreas, target.HitArea)
	}
	return hitAreas
}

func (s *State) listDragTargets() (targets []dragTarget) {
	for i, viewport := range s.viewports {
		for _, h := range s.ListHandles() {
			for id := range h.Boxes {
				for _, isResize := range []bool{false, true} {
					if target, ok := (dragSurface{viewport}).buildDragTarget(h, id, isResize); ok {
						if i > 0 {
							target.ID += fmt.Sprintf(" in view %d", i+1)
						}
						targets = append(targets, target)
					}
				}
			}
		}
	}
	return targets
}

// ApplyEvent updates the handles with e. It ignores a stale e, which can occur because the page lags
// behind the state.
func (s *State) ApplyEvent(e Event) {
	if math.IsNaN(e.X + e.Y + e.Value) {
		return
	}
	switch h := s.Handles[e.ID]; {
	case e.Kind == ResetEvent:
		s.Reset()
	case e.Kind == GrabEvent:
		s.beginDrag(e.ID)
	case e.Kind == DragEvent && s.drag != nil:
		s.updateDrag(render.NewPoint(e.X, e.Y))
	case e.Kind == SetEvent && h.Step > 0:
		h.Value = min(max(h.Min+math.Round((e.Value-h.Min)/h.Step)*h.Step, h.Min), h.Max)
		s.Handles[e.ID] = h
	case e.Kind == AddEvent && h.CanAddAndRemove && len(h.Boxes) < MaxBoxes && len(s.viewports) > 0:
		h.SelectedID = len(h.Boxes)
		h.Boxes = append(slices.Clip(h.Boxes), dragSurface{s.viewports[0]}.positionNewBox(h.TemplateBox, h.SelectedID))
		s.Handles[e.ID] = h
	case e.Kind == RemoveEvent && h.CanAddAndRemove && len(h.Boxes) > 0:
		if h.SelectedID == trace.None {
			h.SelectedID = len(h.Boxes) - 1
		}
		h.Boxes = slices.Delete(slices.Clone(h.Boxes), h.SelectedID, h.SelectedID+1)
		h.SelectedID = trace.None
		s.Handles[e.ID] = h
		s.drag = nil
	}
}

// beginDrag selects the box of hitAreaID and takes a snapshot of its handle. An unknown hitAreaID only
// ends the previous drag.
func (s *State) beginDrag(hitAreaID string) {
	s.drag = nil
	targets := s.listDragTargets()
	if i := slices.IndexFunc(targets, func(t dragTarget) bool { return t.ID == hitAreaID }); i >= 0 {
		if h, ok := s.Handles[targets[i].handleName]; ok {
			h.SelectedID = targets[i].boxID
			s.Handles[h.Name] = h
			s.drag = &dragState{targets[i], h}
		}
	}
}

// updateDrag moves or resizes the selected box by pixelOffset from its snapshot, clamped to the view.
func (s *State) updateDrag(pixelOffset render.Point) {
	drag, surface, h := s.drag, s.drag.surface, s.drag.initialHandle
	box := h.Boxes[drag.boxID]
	marker, _ := surface.locateMarker(h, drag.boxID, drag.isResize)
	bounds := render.EmptyRect.IncludePoints(marker)
	if h.Kind == BoxesHandle && !drag.isResize {
		bounds = bounds.IncludePoints(surface.ProjectBox(box, drag.boxID)...)
	}
	allowedOffsets := render.EmptyRect.IncludePoints(render.Point{}, surface.View.Min.Sub(bounds.Min), surface.View.Max.Sub(bounds.Max))
	scale := surface.ComputeScale()
	displacement := surface.unprojectOffset(allowedOffsets.Clamp(render.NewPoint(pixelOffset.X/scale.X, -pixelOffset.Y/scale.Y)))
	if drag.isResize {
		box.Max = box.Max.Add(displacement).Max(box.Min)
	} else {
		box = box.Translate(displacement)
	}
	h.Boxes = slices.Clone(h.Boxes)
	h.Boxes[drag.boxID] = box
	if box.Check() == nil && (h.Kind != RayHandle || h.Boxes[0] != h.Boxes[1]) {
		s.Handles[h.Name] = h
	}
}
