// Package widget implements the protocol of live figures: the events from the page, the handle state that
// they update, the hit areas sent back, and the JavaScript client.
package widget

// An Event is one user action, sent from the page.
type Event struct {
	Kind  EventKind `json:"kind"`
	ID    string    `json:"id"`    // the ID of a hit area or a control
	X     float64   `json:"x"`     // the drag offset since the GrabEvent, in pixels to the right
	Y     float64   `json:"y"`     // the same offset, in pixels down
	Value float64   `json:"value"` // the new value of a SetEvent
}

// An EventKind is the type of an [Event].
type EventKind string

// The event kinds. Package figures documents each one.
const (
	GrabEvent   EventKind = "grab"
	DragEvent   EventKind = "drag"
	SetEvent    EventKind = "set"
	PressEvent  EventKind = "press"
	AddEvent    EventKind = "add"
	RemoveEvent EventKind = "remove"
	ResetEvent  EventKind = "reset"
)

// A HitArea is a rectangle in which a drag can start, sent to the page.
type HitArea struct {
	ID        string     `json:"id"`     // such as "ray tip", "boxes B" or "boxes B corner"
	Area      [4]float64 `json:"area"`   // left, top, width and height, in SVG pixels
	Step      float64    `json:"step"`   // the snap distance, in pixels
	Cursor    string     `json:"cursor"` // a CSS cursor name
	RemovalID string     `json:"among"`  // the ID for a RemoveEvent, or "" if the box cannot be removed
}
