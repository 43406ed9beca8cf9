package figures

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/source"
	"example.com/broadphase/figures/internal/stepping"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/trace"
)

// stepLimit is the number of steps after which [StepThrough] stops a call, so that an endless loop has a trace.
const stepLimit = 200_000

// Stepper is a debugger for a recorded run. It shows the source code, the call stack, the variables and a
// picture at each step. Without JavaScript, and as an image, it shows two steps.
type Stepper struct {
	Card
	recording stepping.Recording
	facts     []Counter // shown above every step
}

// A StepOption configures [StepThrough]. It is a [View], or the result of [StartAt] or [StepOver].
type StepOption interface{ configure(*stepConfig) }

type stepConfig struct {
	views                     []View
	startNames, stepOverNames []string
}

type stepOptionFunc func(*stepConfig)

func (f stepOptionFunc) configure(config *stepConfig) { f(config) }

// StartAt restricts a trace to the calls of functions, and their callees. A method is named "Tree.Insert" or
// "Insert".
func StartAt(functions ...string) StepOption {
	return stepOptionFunc(func(config *stepConfig) { config.startNames = append(config.startNames, functions...) })
}

// StepOver omits the steps inside functions, which are named as for [StartAt].
func StepOver(functions ...string) StepOption {
	return stepOptionFunc(func(config *stepConfig) { config.stepOverNames = append(config.stepOverNames, functions...) })
}

// matchesFunction reports whether name is functionName, with or without its receiver.
func matchesFunction(functionName, name string) bool {
	prefix, isSuffix := strings.CutSuffix(functionName, name)
	return isSuffix && (prefix == "" || strings.HasSuffix(prefix, "."))
}

func matchFunctions(names []string) func(steptrace.Function) bool {
	if len(names) == 0 {
		return nil
	}
	return func(function steptrace.Function) bool {
		return slices.ContainsFunc(names, func(name string) bool { return matchesFunction(function.Name, name) })
	}
}

// StepThrough runs call once, records every statement, and returns a stepper for the trace:
//
//	figures.StepThrough("Insert G", func() { tree.Insert(6, g) }, treefig.TreeView(tree))
//
// Each [View] among options draws a picture at every step. Without a view, the picture shows the objects that
// are linked by pointers. If call panics, or runs for 200,000 steps, the trace ends there and says so.
func StepThrough(title string, call func(), options ...StepOption) *Stepper {
	if call == nil || slices.Contains(options, nil) {
		validate.Panicf("StepThrough: call and options must not be nil")
	}
	// The reference's structures notify their observers through these functions, which are not part of an algorithm.
	observerNames := []string{"reportStep", "sendStep"}
	var config stepConfig
	for _, option := range options {
		option.configure(&config)
	}
	renderer := newViewRenderer(config.views)
	recorderOptions := steptrace.Options{
		HeadSteps: headStepCount, StepLimit: stepLimit,
		StartAt: matchFunctions(config.startNames), StepOver: matchFunctions(slices.Concat(observerNames, config.stepOverNames)),
		IsOpaque: func(typ reflect.Type) bool { return typ == reflect.TypeFor[trace.Meter]() },
	}
	calledFunctions, isSteppedOver := map[steptrace.Function]bool{}, recorderOptions.StepOver
	recorderOptions.StepOver = func(function steptrace.Function) bool {
		calledFunctions[function] = true
		return isSteppedOver(function)
	}
	if len(config.views) > 0 {
		recorderOptions.OnStep = renderer.drawStep
	}
	recorded := steptrace.Record(call, recorderOptions)
	if len(recorded.Steps) == 0 && recorded.Outcome == steptrace.Returned && len(config.startNames) > 0 {
		validate.Panicf("StepThrough: the call did not reach a function of StartAt, %q", config.startNames)
	}
	if count := len(recorded.Steps); count > 0 { // with StartAt, the call may print after its last step
		recorded.Steps[count-1].OutputLength = len(recorded.Output)
	}
	stepping.TrimWrapper(recorded)
	var stepper *Stepper
	if len(config.views) == 0 {
		stepper = NewStepper(title, recorded)
	} else {
		pictureIDs := slicex.Map(recorded.Steps, func(step steptrace.Step) int { return step.Figure })
		stepper = newStepper(title, stepping.Recording{Trace: recorded, Pictures: &renderer.pictures, PictureIDs: pictureIDs})
	}
	for _, name := range findUnknownNames(slices.Concat(config.startNames, config.stepOverNames), calledFunctions) {
		stepper.Fact("Warning", fmt.Sprintf("%q in StepOver or StartAt matches no function of this run. Check its spelling and letter case.", name))
	}
	return stepper
}

// findUnknownNames returns the names that match neither a called function nor a declaration in the reference
// package of one. The latter may be called for other inputs, or by another stepper with the same options.
func findUnknownNames(names []string, calledFunctions map[steptrace.Function]bool) []string {
	removeMatches := func(functionName string) {
		names = slices.DeleteFunc(names, func(name string) bool { return matchesFunction(functionName, name) })
	}
	directories := map[string]bool{}
	for function := range calledFunctions {
		removeMatches(function.Name)
		directories[path.Dir(function.File)] = true
	}
	for directory := range directories {
		if len(names) == 0 || !strings.HasPrefix(directory, "reference/") {
			continue
		}
		declaredNames, err := source.ListPackageNames(directory)
		if err != nil { // without the source files, any name may be declared
			return nil
		}
		for _, declaredName := range declaredNames {
			_, functionName, _ := strings.Cut(declaredName, ".")
			removeMatches(functionName)
		}
	}
	return names
}

// NewStepper returns a stepper for an existing trace, which must have a step. Its picture shows the objects
// that are linked by pointers.
func NewStepper(title string, recorded *steptrace.Trace) *Stepper {
	if recorded == nil {
		validate.Panicf("NewStepper: the trace is nil")
	}
	return newStepper(title, stepping.DrawHeapGraphs(recorded))
}

func newStepper(title string, recording stepping.Recording) *Stepper {
	if message := recording.Trace.Message; len(recording.Trace.Steps) == 0 && message != "" {
		validate.Panicf("the trace of %q ended before its first step: %s", title, message)
	} else if len(recording.Trace.Steps) == 0 {
		validate.Panicf("the trace of %q has no steps: compiled code cannot be traced, so call StepThrough in a notebook's cell", title)
	}
	s := &Stepper{Card: Card{title: title}, recording: recording}
	s.drawBody = s.draw
	return s
}

// Title replaces the heading.
func (s *Stepper) Title(text string) *Stepper { s.title = text; return s }

// Fact adds a named value that is shown above every step, such as the call or the expected result of a
// failing case.
func (s *Stepper) Fact(name, value string) *Stepper {
	s.facts = append(s.facts, Counter{Name: name, Value: value})
	return s
}

// Len returns the number of recorded steps.
func (s *Stepper) Len() int { return len(s.recording.Trace.Steps) }

// draw stacks the facts, the static steps and the outcome.
func (s *Stepper) draw(maxWidth float64) (d render.Drawing) {
	var sentences []string
	appendParagraph := func(text string) {
		d.AppendBelow(render.DrawParagraph(render.NewTextStyle(render.TextColour, render.NormalFontSize), text, maxWidth), 10)
		sentences = append(sentences, text)
	}
	for _, fact := range s.facts {
		appendParagraph(fact.Name + ": " + fact.Value)
	}
	for _, still := range s.recording.ListStills() {
		d.AppendBelow(still.Draw(maxWidth), 18)
		sentences = append(sentences, still.Caption)
	}
	appendParagraph(s.recording.DescribeOutcome())
	d.Alt = strings.Join(sentences, " ")
	return d
}

// HTML returns the stepper as a self-contained HTML fragment. It shows two static steps until its script has
// run.
func (s *Stepper) HTML() string {
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="bp-stepper %s"><div class="bp-title" style="font-weight:bold;font-size:15px;margin:4px 0 8px">%s</div>`, textfmt.NoMathJaxClasses, textfmt.EscapeMarkup(s.title))
	for _, fact := range s.facts {
		fmt.Fprintf(&b, `<div class="bp-fact" style="margin-bottom:6px;font-size:13px"><b>%s</b> <span style="font-family:monospace;white-space:pre-wrap">%s</span></div>`,
			textfmt.EscapeMarkup(fact.Name), textfmt.EscapeMarkup(fact.Value))
	}
	b.WriteString(`<div class="bp-stills">`)
	for _, still := range s.recording.ListStills() {
		b.WriteString(still.FormatHTML())
	}
	if output := s.recording.Trace.Output; output != "" {
		fmt.Fprintf(&b, `<div>Output</div><pre style="margin:4px 0 14px;padding:6px 10px;font-size:12px">%s</pre>`, textfmt.EscapeMarkup(fmt.Sprintf("%.2000s", output)))
	}
	fmt.Fprintf(&b, `<div>%s <em>Run this cell in Jupyter to see every step.</em></div></div>%s</div>`, textfmt.EscapeMarkup(s.recording.DescribeOutcome()), s.recording.FormatPayload())
	return b.String()
}

// RenderPage returns the stepper as an HTML document that needs no other file.
func (s *Stepper) RenderPage() string {
	return `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">` +
		`<meta name="color-scheme" content="light dark"><title>` + textfmt.EscapeMarkup(s.title) + `</title></head>` +
		`<body style="max-width:1100px;margin:auto;padding:12px;font:14px system-ui,sans-serif"><main>` + s.HTML() + "</main></body></html>\n"
}

// SimpleRender returns the MIME bundle that the kernel displays.
func (s *Stepper) SimpleRender() map[string]any {
	drawing := s.Draw(pageWidth).drawing
	return newMIMEBundle(s.HTML(), drawing.EncodeSVG(), drawing.Alt)
}
