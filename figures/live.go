package figures

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/figures/internal/widget"
)

// LiveScript returns the JavaScript module that makes live figures interactive. It exports
// connect(id, requestFrame), where requestFrame takes an [Input] and returns a promise of
// the next [Frame], and redraw(id), which requests a frame.
func LiveScript() string { return widget.BuildScript() }

// maxClockStep is the maximum time step between two frames, in seconds.
const maxClockStep = 0.1

// A Live is an interactive figure, which a Go function redraws after every input.
// Without a host that can call that function, it is a static image.
type Live struct {
	Card
	draw      func(*Handles) Figure
	state     widget.State
	lastFrame *Handles // the result of the last successful frame; nil before the first
	lastError string   // the error of the latest frame, or ""
}

// NewLive returns an interactive figure. draw is called for each frame, and reads its inputs from h.
// A good title states a task: "Drag B until it touches C".
func NewLive(title string, draw func(h *Handles) Figure) *Live {
	if draw == nil {
		validate.Panicf("NewLive(%q): draw must be a function that returns the figure, got nil", title)
	}
	l := &Live{Card: Card{title: title}, draw: draw}
	l.state.Reset()
	l.drawBody = func(float64) render.Drawing {
		d := l.drawWithMarkers()
		d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.TextColour, render.NormalFontSize), l.formatSubtitle(), max(d.Width, 360)), 8)
		d.Alt = strings.TrimSpace(d.Alt + " " + l.formatSubtitle())
		return d
	}
	return l
}

// Alt replaces the generated alt text, which screen readers use.
func (l *Live) Alt(text string) *Live { l.alt = text; return l }

// Invalidate makes [Handles.Fresh] true in the next frame, and leaves the handles unchanged.
// A host calls it after replacing code that the draw function may call.
func (l *Live) Invalidate() { l.state.IsFresh = true }

// Next applies input and renders the next frame. The draw function runs inside guard, which may
// return an error for a panic or a timeout. The frame then has that error, the last successful
// picture and the current handles. If guard is nil, a panic propagates to the caller.
// If the first frame fails, [Live.Still] shows its error.
func (l *Live) Next(input Input, guard func(draw func()) error) Frame {
	if guard == nil {
		guard = func(draw func()) error { draw(); return nil }
	}
	if l.lastFrame != nil {
		for _, e := range input.Events {
			l.state.ApplyEvent(widget.Event(e))
		}
	}
	h := l.newHandles(input)
	if err := guard(func() { h.renderFigure(l.draw(h)) }); err != nil {
		l.lastError = err.Error()
	} else {
		l.commitFrame(h)
	}
	frame := Frame{Title: l.title, Error: l.lastError}
	if l.lastFrame == nil {
		return frame
	}
	frame.SVG = l.drawWithMarkers().EncodeSVG()
	for _, hitArea := range l.state.ListHitAreas() {
		frame.HitAreas = append(frame.HitAreas, HitArea(hitArea))
	}
	frame.Controls = buildControls(l.state.ListHandles())
	frame.Caption, frame.Counters = l.lastFrame.caption, l.lastFrame.counters
	return frame
}

// newHandles returns the argument of the next draw call. It contains a copy of the state, because a call
// that has timed out may still be running.
func (l *Live) newHandles(input Input) *Handles {
	h := &Handles{
		handleByName:     maps.Clone(l.state.Handles),
		views:            slices.Clone(l.state.Views),
		input:            input,
		isFirstFrame:     l.state.IsFresh,
		hasPreviousError: l.lastError != "",
	}
	if input.Seconds > 0 && !h.isFirstFrame {
		h.timeStep = min(input.Seconds, maxClockStep)
	}
	h.elapsedSeconds = l.state.ElapsedSeconds + h.timeStep
	return h
}

// commitFrame stores the results of the successful draw call that received h.
func (l *Live) commitFrame(h *Handles) {
	l.lastFrame = h
	l.state.CommitFrame(h.handleByName, h.declaredNames, h.drawing.Viewports)
	l.state.Views = h.views
	l.state.ElapsedSeconds = h.elapsedSeconds
	if !h.repeatsError {
		l.lastError = ""
	}
}

// drawWithMarkers returns the last successful frame with its handle markers. It renders the first frame if there is none.
func (l *Live) drawWithMarkers() render.Drawing {
	if l.lastFrame == nil {
		l.Next(Input{}, nil)
	}
	d := l.lastFrame.drawing
	d.Primitives = slices.Clip(d.Primitives)
	l.state.DrawMarkers(&d)
	return d
}

// formatSubtitle returns the caption, control values and counters as text, for the static image.
func (l *Live) formatSubtitle() string {
	var values []string
	for _, c := range buildControls(l.state.ListHandles()) {
		if c.Text != "" {
			values = append(values, c.Label+": "+c.Text)
		}
	}
	for _, c := range l.lastFrame.counters {
		values = append(values, c.Name+": "+c.Value)
	}
	if len(values) == 0 {
		return l.lastFrame.caption
	}
	return strings.TrimSpace(l.lastFrame.caption + " (" + strings.Join(values, "; ") + ")")
}

const staticImageNotice = "This is a still picture. To handle it, run this cell in the JupyterLab that “go run . lab” opens."

// FailedStillClass is the CSS class of the element that replaces the static image if the first frame failed.
const FailedStillClass = "bp-no-picture"

// Still returns the static image as a MIME bundle. [LiveScript] makes its HTML
// interactive when a host calls connect with id.
func (l *Live) Still(id string) map[string]any {
	wrapInElement := func(body string) string {
		return fmt.Sprintf(`<bp-live-figure data-figure="%s"><div class="%s"><div style="font-weight:bold;font-size:15px;margin:4px 0 8px">%s</div>%s`+
			`<div><em>%s</em></div></div></bp-live-figure>`, textfmt.EscapeMarkup(id), textfmt.NoMathJaxClasses, textfmt.EscapeMarkup(l.title), body, staticImageNotice)
	}
	if l.lastFrame == nil && l.lastError != "" {
		return map[string]any{"text/html": wrapInElement(`<pre class="` + FailedStillClass + `">` + textfmt.EscapeMarkup(l.lastError) + "</pre>"), "text/plain": l.lastError}
	}
	body, card := l.drawWithMarkers(), l.Draw(pageWidth).drawing
	if l.alt != "" {
		body.Alt = l.alt
	}
	subtitle := `<div style="margin-top:4px">` + textfmt.EscapeMarkup(l.formatSubtitle()) + "</div>"
	return newMIMEBundle(wrapInElement(body.EncodeImgElement()+subtitle), card.EncodeSVG(), card.Alt)
}

// SimpleRender returns the static image as a MIME bundle.
func (l *Live) SimpleRender() map[string]any { return l.Still("") }

// HTML returns the static image as self-contained HTML.
func (l *Live) HTML() string { return fmt.Sprint(l.Still("")["text/html"]) }
