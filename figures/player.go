package figures

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/playback"
	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// The limits of a [Player].
const (
	MaxSteps       = 400
	MaxPlayerBytes = 3 << 20 // in bytes of SVG, after compression
)

// Player is a step-by-step animation, with a figure, a caption and counters for each step. Without JavaScript,
// and as an image, it shows a few captioned static frames.
type Player struct {
	Card
	steps             []playerStep
	encoder           playback.FrameEncoder
	staticStepIndices []int
	delayMillis       int // the delay between steps
}

// A playerStep is one step of a [Player]. player.js reads its JSON form.
type playerStep struct {
	drawing      render.Drawing
	Caption      string                 `json:"c"`
	Counters     []Counter              `json:"n,omitempty"`
	Instructions []playback.Instruction `json:"p"`
}

// NewPlayer returns a player with the heading title and no steps.
func NewPlayer(title string) *Player {
	p := &Player{Card: Card{title: title}, delayMillis: 900}
	p.drawBody = p.draw
	return p
}

// Title sets the heading to text.
func (p *Player) Title(text string) *Player { p.title = text; return p }

// Alt replaces the generated alt text, which screen readers use.
func (p *Player) Alt(text string) *Player { p.alt = text; return p }

// Add appends a step. figure is rendered immediately, so it may be modified and added again, and an observer
// may draw a structure during an operation.
func (p *Player) Add(figure Figure, caption string, counters ...Counter) *Player {
	if figure == nil {
		validate.Panicf("step %d of the player has no figure", len(p.steps)+1)
	}
	validate.CheckLimit("steps in a player", len(p.steps)+1, MaxSteps)
	drawing := figure.Draw(pageWidth).drawing
	instructions := p.encoder.EncodeFrame(drawing.EncodeTokens())
	validate.CheckLimit("bytes of drawing in a player", p.encoder.EncodedSize, MaxPlayerBytes)
	p.steps = append(p.steps, playerStep{drawing, caption, slices.Clone(counters), instructions})
	return p
}

// Len returns the number of steps.
func (p *Player) Len() int { return len(p.steps) }

// Speed sets the playback rate to stepsPerSecond. The default is about one step a second.
func (p *Player) Speed(stepsPerSecond float64) *Player {
	if !(0.1 <= stepsPerSecond && stepsPerSecond <= 60) {
		validate.Panicf("Speed: stepsPerSecond must be from 0.1 to 60, got %g", stepsPerSecond)
	}
	p.delayMillis = int(1000 / stepsPerSecond)
	return p
}

// Stills selects the steps, by index, that are shown as static frames without JavaScript. The default is the
// first, the middle and the last.
func (p *Player) Stills(steps ...int) *Player {
	for _, i := range steps {
		validate.CheckIndex("step", i, len(p.steps))
	}
	p.staticStepIndices = slices.Clone(steps)
	return p
}

func (p *Player) listStaticStepIndices() []int {
	n := len(p.steps)
	if n == 0 {
		validate.Panicf("the player %q has no steps: call Add, or check that the observer was called", p.title)
	}
	if len(p.staticStepIndices) > 0 {
		return p.staticStepIndices
	}
	return slices.Compact([]int{0, n / 2, n - 1})
}

// formatSubtitle returns the text below the static frame of step i.
func (p *Player) formatSubtitle(i int) string {
	s := p.steps[i]
	text := strings.TrimSpace(fmt.Sprintf("Step %d of %d. %s", i+1, len(p.steps), s.Caption))
	if len(s.Counters) > 0 {
		text += " (" + strings.Join(slicex.Map(s.Counters, func(c Counter) string { return c.Name + ": " + c.Value }), "; ") + ")"
	}
	return text
}

// draw stacks the static frames. If the last has over 200 primitives it is drawn alone, since the HTML form
// already contains every frame.
func (p *Player) draw(float64) (combined render.Drawing) {
	stills := p.listStaticStepIndices()
	combined.Alt = strings.Join(slicex.Map(stills, p.formatSubtitle), " ")
	if last := stills[len(stills)-1:]; len(p.steps[last[0]].drawing.Primitives) > 200 {
		stills = last
	}
	for _, i := range stills {
		drawing := p.steps[i].drawing
		combined.AppendBelow(drawing, 24)
		combined.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.TextColour, render.NormalFontSize), p.formatSubtitle(i), max(drawing.Width, 360)), 8)
	}
	return combined
}

// HTML returns the player as self-contained HTML. It shows static frames until its script has run and created
// the controls.
func (p *Player) HTML() string {
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="bp-player %s"><div class="bp-title" style="font-weight:bold;font-size:15px;margin:4px 0 8px">%s</div><div class="bp-stills">`, textfmt.NoMathJaxClasses, textfmt.EscapeMarkup(p.title))
	for _, i := range p.listStaticStepIndices() {
		fmt.Fprintf(&b, `<div style="margin-bottom:14px">%s<div style="margin-top:4px">%s</div></div>`, p.steps[i].drawing.EncodeImgElement(), textfmt.EscapeMarkup(p.formatSubtitle(i)))
	}
	if len(p.listStaticStepIndices()) < len(p.steps) {
		b.WriteString(`<div><em>Run this cell in Jupyter to play every step.</em></div>`)
	}
	b.WriteString("</div>" + playback.FormatPayload(p.encodeSteps()) + "</div>")

	return b.String()
}

// encodeSteps returns the steps as JSON. The encoding contains no "<", so no text can close the enclosing
// script element.
func (p *Player) encodeSteps() []byte {
	var w, h float64
	for _, s := range p.steps {
		w, h = max(w, s.drawing.Width), max(h, s.drawing.Height)
	}
	data, err := json.Marshal(struct {
		Head  string       `json:"head"`
		Delay int          `json:"delay"`
		Steps []playerStep `json:"steps"`
	}{render.FormatSVGHeader(w, h, p.title), p.delayMillis, p.steps})
	validate.PanicOnError(err)
	return data
}

// SimpleRender returns the MIME bundle that the kernel displays.
func (p *Player) SimpleRender() map[string]any {
	drawing := p.Draw(pageWidth).drawing
	return newMIMEBundle(p.HTML(), drawing.EncodeSVG(), drawing.Alt)
}
