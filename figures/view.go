package figures

import (
	"fmt"
	"reflect"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/stepping"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/figures/steptrace"
)

// headStepCount is the number of steps that [StepThrough] keeps at the start of a long run.
const headStepCount = 2000

// A View draws a structure at each step of [StepThrough].
type View struct {
	draw    func(*Scope) Figure
	watched []any
}

// NewView returns a view that calls draw while the traced call is paused. watched holds a pointer, slice or map
// for all the data that draw reads, except through its [Scope]. draw is called again only after that data, or
// a variable that draw has read, has changed.
//
// The structure may be half updated. If draw panics, the stepper shows the previous picture with a note; draw
// itself must guard against an endless loop on a temporary cycle. The figure should be about 400 pixels wide.
func NewView(draw func(scope *Scope) Figure, watched ...any) View {
	if draw == nil {
		validate.Panicf("NewView: draw must not be nil")
	}
	return View{draw, watched}
}

func (v View) configure(config *stepConfig) { config.views = append(config.views, v) }

// A viewRenderer draws the views of one trace, and memoizes each on the fingerprint of its inputs.
type viewRenderer struct {
	views     []*cachedView
	pictures  stepping.PictureSet
	pictureID int // of the previous step
	stepCount int
}

type cachedView struct {
	View
	queries     []scopeQuery // those of the latest call of draw
	fingerprint *stepping.Fingerprint
	drawing     render.Drawing // the latest successful one
	failure     string         // the panic value of the latest call of draw
}

func newViewRenderer(views []View) *viewRenderer {
	renderer := &viewRenderer{}
	for _, view := range views {
		renderer.views = append(renderer.views, &cachedView{View: view})
	}
	return renderer
}

// drawStep returns the id of the picture of step, or 0 if it has none.
func (r *viewRenderer) drawStep(step steptrace.LiveStep) int {
	r.stepCount++
	isNearEnd := r.stepCount > headStepCount || step.Kind == steptrace.PanicStep || step.Kind == steptrace.ReturnStep && len(step.Stack) == 1
	if step.IsConcurrent || !r.pictures.HasSpace(isNearEnd) {
		return 0
	}
	hasChanged := false
	for _, view := range r.views {
		hasChanged = view.update(step.Stack) || hasChanged
	}
	if hasChanged {
		r.pictureID = r.pictures.Add(r.stackDrawings())
	}
	return r.pictureID
}

func (r *viewRenderer) stackDrawings() (combined render.Drawing) {
	for _, view := range r.views {
		combined.AppendBelow(view.drawing, 14)
		combined.Alt += view.drawing.Alt + " "
		if view.failure != "" {
			note := "The view cannot draw this step, so the picture is not updated: " + view.failure
			combined.AppendBelow(render.DrawParagraph(render.NewTextStyle(Missed.getTextColour(), 12), note, max(view.drawing.Width, 300)), 8)
			combined.Alt += note + " "
		}
	}
	return combined
}

// update redraws the view if its inputs have changed, and reports whether they have.
func (v *cachedView) update(stack []steptrace.LiveFrame) bool {
	if v.computeFingerprint(stack).Equals(v.fingerprint) {
		return false
	}
	scope := &Scope{stack: stack}
	v.redraw(scope)
	v.queries = scope.queries
	v.fingerprint = v.computeFingerprint(stack)
	return true
}

func (v *cachedView) redraw(scope *Scope) {
	defer func() {
		if value := recover(); value != nil {
			v.failure = fmt.Sprintf("%.200v", fmt.Sprint(value))
		}
	}()
	v.drawing, v.failure = v.draw(scope).Draw(stepping.PictureWidth).drawing, ""
}

func (v *cachedView) computeFingerprint(stack []steptrace.LiveFrame) *stepping.Fingerprint {
	fingerprint, scope := &stepping.Fingerprint{}, &Scope{stack: stack}
	fingerprint.AddValue(reflect.ValueOf(v.watched))
	for _, query := range v.queries {
		fingerprint.AddValue(reflect.ValueOf(query(scope)))
	}
	return fingerprint
}
