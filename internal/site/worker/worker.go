// Package worker executes the site's live cells in a Web Worker, with the notebooks' evaluator.
package worker

import (
	"context"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"example.com/broadphase/figures"
	"example.com/broadphase/internal/lab/eval"
)

// The timeouts for a cell including its first frame, and for each later frame.
const (
	cellTimeout  = 20 * time.Second
	frameTimeout = 2 * time.Second
)

// maxOutputs limits the number of values that one cell displays.
const maxOutputs = 100

// importAdvicePattern matches the evaluator's advice about a missing package, which applies only to the kernel.
var importAdvicePattern = regexp.MustCompile(`is not compiled in\. .*`)

// A Request either executes a cell's code, or requests a frame from one of the cell's figures.
type Request struct {
	Cell   string
	Code   string
	Figure string // the figure id in the static output; empty to execute Code
	Input  figures.Input
}

// A Reply contains a cell's outputs, a frame, or an error.
type Reply struct {
	Outputs []string       `json:"outputs"` // the cell's outputs, rendered as HTML
	Frame   *figures.Frame `json:"frame,omitempty"`
	Error   string         `json:"error,omitempty"`
}

// A Worker stores the state of a page's cells. Every execution of a cell uses a new evaluator session.
type Worker struct {
	stubs       fs.FS
	cells       map[string]*cellSession
	figureCount int
}

type cellSession struct {
	session *eval.Session
	figures map[string]*figures.Live
}

// New returns a worker whose cells import answers from stubs, which has the course's directory layout.
func New(stubs fs.FS) *Worker { return &Worker{stubs: stubs, cells: map[string]*cellSession{}} }

// HandleRequest serves r. It is not safe for concurrent use.
func (w *Worker) HandleRequest(r Request) Reply {
	if r.Figure != "" {
		return w.cells[r.Cell].computeFrame(r.Figure, r.Input)
	}
	c := &cellSession{eval.New(w.stubs), map[string]*figures.Live{}}
	outputs, err := w.runCell(c, r.Code)
	if err != nil { // the figures of the last successful execution stay active
		return Reply{Error: importAdvicePattern.ReplaceAllString(err.Error(), "is not built for the browser. Run this cell in Jupyter.")}
	}
	if old := w.cells[r.Cell]; old != nil {
		old.session.Close()
	}
	w.cells[r.Cell] = c
	return Reply{Outputs: outputs}
}

func (w *Worker) runCell(c *cellSession, code string) (outputs []string, err error) {
	ctx, cancel := newTimeoutContext(cellTimeout)
	defer cancel()
	appendOutput := func(values ...any) {
		if len(outputs) < maxOutputs {
			outputs = append(outputs, w.renderValues(c, values))
		}
	}
	c.session.Declare("Display", func(values ...any) {
		for _, value := range values {
			appendOutput(value)
		}
	})
	values, err := c.session.Run(ctx, code)
	if err == nil && len(values) > 0 && values[0] != nil {
		err = c.session.Call(ctx, func() { appendOutput(values...) })
	}
	if err != nil {
		c.session.Close()
	}
	return outputs, err
}

// renderValues returns values as HTML. It may call methods that a cell declared.
func (w *Worker) renderValues(c *cellSession, values []any) string {
	if len(values) == 1 {
		switch v := values[0].(type) {
		case *figures.Live:
			w.figureCount++
			id := fmt.Sprint("figure", w.figureCount)
			c.figures[id] = v
			return fmt.Sprint(v.Still(id)["text/html"])
		case interface{ HTML() string }:
			return v.HTML()
		}
	}
	return "<pre>" + html.EscapeString(strings.TrimSuffix(fmt.Sprintln(values...), "\n")) + "</pre>"
}

func (c *cellSession) computeFrame(id string, input figures.Input) Reply {
	if c == nil || c.figures[id] == nil {
		return Reply{Frame: &figures.Frame{Error: "This figure is from an earlier run of its cell."}}
	}
	ctx, cancel := newTimeoutContext(frameTimeout)
	defer cancel()
	frame := c.figures[id].Next(input, func(draw func()) error { return c.session.Call(ctx, draw) })
	return Reply{Frame: &frame}
}

func newTimeoutContext(timeout time.Duration) (context.Context, func()) {
	return context.WithTimeoutCause(context.Background(), timeout, fmt.Errorf("the code was stopped after %v. Does a loop never end?", timeout)) //nolint:staticcheck // the error text is displayed to students
}
