package stepping

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/steptrace"
)

// A StaticStep is the static form of one step.
type StaticStep struct {
	Caption   string
	Code      []string // the numbered lines around the current one, which has a marker
	Variables []string // "name = value"
	Drawing   render.Drawing
}

// findFinalStep returns the index of the step at which the panic that ended the run started, or else the last
// index.
func (r Recording) findFinalStep() int {
	steps := r.Trace.Steps
	final := len(steps) - 1
	for r.Trace.Outcome == steptrace.Panicked && final > 0 && steps[final].Kind == steptrace.PanicStep &&
		steps[final-1].Kind == steptrace.PanicStep {
		final--
	}
	return final
}

// DescribeOutcome returns the sentences that say how the run ended, and how many steps were omitted.
func (r Recording) DescribeOutcome() string {
	trace := r.Trace
	last, text := trace.Steps[len(trace.Steps)-1], "The run ends normally."
	switch {
	case trace.Outcome == steptrace.Panicked:
		text = "The run ends in a panic: " + strings.TrimSuffix(shortenText(trace.Message, 300), ".") + "."
	case trace.Outcome == steptrace.Stopped:
		text = "The call did not finish: " + trace.Message + "."
	case last.Results != 0:
		text = "At the end, " + trace.Frames[last.Frame].Function + " returns " + shortenText(r.formatResults(last.Results), 200) + "."
	}
	if trace.OmittedSteps > 0 {
		text += " The trace keeps the start and the end of the run, and omits " + textfmt.FormatQuantity(trace.OmittedSteps, "step", "steps") + "."
	}
	return text
}

func (r Recording) formatResults(results steptrace.ValueID) string {
	var texts []string
	for _, result := range r.Trace.Values[results].Children {
		texts = append(texts, r.Trace.FormatValue(result))
	}
	return strings.Join(texts, ", ")
}

// ListStills returns the static forms of a step in the middle of the run, and of its final step.
func (r Recording) ListStills() (stills []StaticStep) {
	final := r.findFinalStep()
	indices := []int{r.findMiddleStep(final), final}
	for index, state := range r.Trace.States() {
		if slices.Contains(indices, index) {
			stills = append(stills, r.buildStill(index, state))
		}
	}
	return stills
}

// findMiddleStep returns the index of the outermost statement in the middle third of the steps up to final,
// because a step inside a small callee says little about the algorithm.
func (r Recording) findMiddleStep(final int) int {
	best := final / 2
	getDepth := func(index int) int { return r.Trace.Frames[r.Trace.Steps[index].Frame].Depth }
	for index := final / 3; index <= 2*final/3; index++ {
		if r.Trace.Steps[index].Kind == steptrace.LineStep && getDepth(index) < getDepth(best) {
			best = index
		}
	}
	return best
}

func (r Recording) buildStill(index int, state steptrace.State) StaticStep {
	const contextLines, maxVariables = 3, 8
	step := r.Trace.Steps[index]
	frame := r.Trace.Frames[step.Frame]
	file := r.Trace.Files[frame.File]
	still := StaticStep{Caption: fmt.Sprintf("Step %d of %d: %s, line %d of %s.", index+1, len(r.Trace.Steps), frame.Function, step.Line, file.Name)}
	lines := strings.Split(file.Source, "\n")
	for line := max(1, frame.FirstLine, step.Line-contextLines); line <= min(len(lines), frame.LastLine, step.Line+contextLines); line++ {
		marker := " "
		if line == step.Line {
			marker = "►"
		}
		still.Code = append(still.Code, fmt.Sprintf("%s%4d  %s", marker, line, shortenText(strings.ReplaceAll(strings.TrimRight(lines[line-1], "\r"), "\t", "    "), 110)))
	}
	scope := r.Trace.Values[state.Scopes[step.Frame]]
	for i := max(0, len(scope.Children)-maxVariables); i < len(scope.Children); i++ {
		value, separator := scope.Children[i], " = "
		if target := state.Objects[r.Trace.Values[value].Object]; target != 0 {
			value, separator = target, " → "
		}
		still.Variables = append(still.Variables, scope.Names[i]+separator+shortenText(r.Trace.FormatValue(value), 70))
	}
	if id := r.PictureIDs[index]; id != 0 {
		still.Drawing = r.Pictures.drawings[id-1]
	}
	return still
}

// FormatHTML returns s with only the inline styles that JupyterLab allows in an untrusted notebook.
func (s StaticStep) FormatHTML() string {
	text := fmt.Sprintf(`<div style="margin-bottom:14px"><div>%s</div><pre style="margin:4px 0;padding:6px 10px;overflow:auto;white-space:pre;font-size:12px">%s</pre>`,
		textfmt.EscapeMarkup(s.Caption), textfmt.EscapeMarkup(strings.Join(slices.Concat(s.Code, []string{""}, s.Variables), "\n")))
	if len(s.Drawing.Primitives) > 0 {
		text += s.Drawing.EncodeImgElement()
	}
	return text + "</div>"
}

// Draw returns s as a drawing.
func (s StaticStep) Draw(maxWidth float64) render.Drawing {
	d := render.DrawParagraph(render.NewTextStyle(render.TextColour, render.NormalFontSize).WithBold(), s.Caption, maxWidth)
	for _, line := range s.Code {
		d.AppendBelow(drawCodeLine(line), 2)
	}
	d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.SecondaryTextColour, 12), strings.Join(s.Variables, "\n"), maxWidth), 6)
	d.AppendBelow(s.Drawing, 10)
	return d
}

// drawCodeLine draws an element of [StaticStep.Code]. The font is proportional, so the marker, the line number and
// the code each have their own column.
func drawCodeLine(line string) (d render.Drawing) {
	style, runes := render.NewTextStyle(render.TextColour, 12).WithAnchor(render.AnchorStart), []rune(line)
	d.Height = 15
	d.AddText(style, render.NewPoint(0, d.Height/2), strings.TrimSpace(string(runes[:1])))
	d.AddText(style.WithAnchor(render.AnchorEnd), render.NewPoint(38, d.Height/2), strings.TrimSpace(string(runes[1:5])))
	// SVG collapses ordinary spaces, which would remove the indentation.
	d.Width = d.AddText(style, render.NewPoint(40, d.Height/2), strings.ReplaceAll(string(runes[5:]), " ", "\u00a0")).Max.X
	return d
}

// shortenText truncates text to maxLength runes, of which the last is then an ellipsis.
func shortenText(text string, maxLength int) string {
	if runes := []rune(text); len(runes) > maxLength {
		return string(runes[:maxLength-1]) + "…"
	}
	return text
}
