package widget

import "example.com/broadphase/reference/geom"

// MaxBoxes is the maximum number of boxes in a [Handle].
const MaxBoxes = 200

// A HandleKind is the type of a [Handle].
type HandleKind string

// The handle kinds. The first four are spatial, and the others are shown as controls.
const (
	BoxesHandle  HandleKind = "boxes"
	PointHandle  HandleKind = "point"
	RayHandle    HandleKind = "ray"
	PlaneHandle  HandleKind = "plane"
	SliderHandle HandleKind = "slider"
	ChoiceHandle HandleKind = "choice"
	ButtonHandle HandleKind = "button"
	KeyHandle    HandleKind = "key"
	ClockHandle  HandleKind = "clock"
)

// A Handle is the state of one named input. Frames store shallow copies of it, so its slices are
// copy-on-write.
type Handle struct {
	Kind HandleKind
	Name string

	Boxes           []geom.AABB // a point, a plane and each end of a ray are stored as zero-size boxes
	TemplateBox     geom.AABB   // the box that an AddEvent copies
	SelectedID      int         // the index of the box selected last, or trace.None
	CanResize       bool
	CanAddAndRemove bool
	Axis            int // the normal axis of a plane

	Value, Min, Max, Step float64
	Options               []string // the options of a choice, or the KeyboardEvent.key values of a key
}

// IsSpatial reports whether h is dragged on a sketch.
func (h Handle) IsSpatial() bool {
	return h.Kind == BoxesHandle || h.Kind == PointHandle || h.Kind == RayHandle || h.Kind == PlaneHandle
}
