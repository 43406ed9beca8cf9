package figures

import (
	"strconv"

	"example.com/broadphase/figures/internal/widget"
)

// An Input is the user input to a [Live] figure since the previous frame.
type Input struct {
	Events  []Event  `json:"events"`
	Keys    []string `json:"keys"`    // the names, as passed to Handles.Key, of the keys that were down
	Seconds float64  `json:"seconds"` // the time for which the clock ran
}

// An Event is one user action. Kind is one of the constants from [GrabEvent] to [ResetEvent], and ID
// identifies a [HitArea] or a [Control]. X and Y are a drag's offset in pixels, right and down. Value is the
// new value of a [SetEvent].
type Event widget.Event

// The values of an [Event]'s Kind.
const (
	GrabEvent   = widget.GrabEvent   // begins a drag of the hit area ID
	DragEvent   = widget.DragEvent   // moves the dragged hit area by X and Y from its position at the GrabEvent
	SetEvent    = widget.SetEvent    // sets the value of a slider, or the option index of a choice
	PressEvent  = widget.PressEvent  // presses the button ID
	AddEvent    = widget.AddEvent    // adds a box to the handle ID
	RemoveEvent = widget.RemoveEvent // removes the box selected last from the handle ID
	ResetEvent  = widget.ResetEvent  // restores the initial state
)

// A Frame is the rendered state of a [Live] figure, which the page displays.
type Frame struct {
	Title    string    `json:"title"`
	SVG      string    `json:"svg"`
	HitAreas []HitArea `json:"grips"`
	Controls []Control `json:"controls"`
	Caption  string    `json:"caption"`
	Counters []Counter `json:"counters"`
	Error    string    `json:"error"`   // if not empty, SVG is from the last successful frame
	Printed  string    `json:"printed"` // the draw function's output, if the host captures it
}

// A HitArea is a rectangle in which a drag can start. It has an ID such as "boxes B corner", an Area (left,
// top, width and height in SVG pixels) and a Step (the snap distance in pixels).
type HitArea widget.HitArea

// A Control is a UI control below the picture, such as a slider or a button.
type Control struct {
	Kind    string   `json:"kind"` // slider, choice, key or clock; for a button, the kind of event that it sends
	ID      string   `json:"id"`
	Label   string   `json:"label"`
	Value   float64  `json:"value"`
	Text    string   `json:"text"` // Value, formatted for display
	Min     float64  `json:"min"`
	Max     float64  `json:"max"`
	Step    float64  `json:"step"`
	Options []string `json:"options"` // the options of a choice, or the KeyboardEvent.key values of a key
}

// buildControls returns the controls of handles, followed by the Reset button.
func buildControls(handles []widget.Handle) (controls []Control) {
	for _, h := range handles {
		c := Control{Kind: string(h.Kind), ID: h.Name, Label: h.Name, Value: h.Value, Min: h.Min, Max: h.Max, Step: h.Step, Options: h.Options}
		switch h.Kind {
		case widget.SliderHandle:
			c.Text = strconv.FormatFloat(h.Value, 'f', -1, 32)
		case widget.ChoiceHandle:
			c.Text = h.Options[int(h.Value)]
		case widget.ButtonHandle:
			c.Kind = string(PressEvent)
		}
		if !h.IsSpatial() {
			controls = append(controls, c)
		} else if h.CanAddAndRemove {
			controls = append(controls,
				Control{Kind: string(AddEvent), ID: h.Name, Label: "Add a box"},
				Control{Kind: string(RemoveEvent), ID: h.Name, Label: "Remove a box"})
		}
	}
	return append(controls, Control{Kind: string(ResetEvent), Label: "Reset"})
}
