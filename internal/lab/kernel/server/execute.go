package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"example.com/broadphase/figures"
)

// handleExecute serves the execute_request in queued: it runs the cell and publishes its outputs.
func (s *Server) handleExecute(queued queuedRequest) (Object, error) {
	if queued.isAborted {
		return Object{"status": "aborted", "execution_count": len(s.inputHistory)}, nil
	}
	cell := struct {
		Code         string
		Silent       bool
		StoreHistory bool              `json:"store_history"`
		StopOnError  bool              `json:"stop_on_error"`
		Expressions  map[string]string `json:"user_expressions"`
	}{StoreHistory: true, StopOnError: true}
	if err := queued.decodeContent(&cell); err != nil {
		return Object{"execution_count": len(s.inputHistory)}, err
	}
	if cell.Silent {
		queued.Channel = silentChannel{queued.Channel}
	} else if cell.StoreHistory {
		s.inputHistory = append(s.inputHistory, cell.Code)
	}
	executionCount := len(s.inputHistory)
	queued.publishMessage("execute_input", Object{"code": cell.Code, "execution_count": executionCount})

	if hasPredictionMarker(cell.Code) {
		collapsing := &collapsingChannel{Channel: queued.Channel}
		defer collapsing.close()
		queued.Channel = collapsing
	}
	s.outputPublisher.beginCell(queued.Request)
	bundle, err := s.runCell(queued, cell.Code)
	s.invalidateFigures(queued.Request)
	s.outputPublisher.flush()
	if err != nil {
		queued.publishMessage("error", addErrorFields(Object{}, err))
		if cell.StopOnError && !cell.Silent {
			s.shellQueue.abortPendingRequests()
		}
		return Object{"execution_count": executionCount}, err
	}
	if len(bundle) > 0 {
		queued.publishMessage("execute_result", Object{"execution_count": executionCount, "data": bundle, "metadata": Object{}})
	}
	expressionResults := Object{}
	for name, code := range cell.Expressions {
		bundle, err := s.runCell(queued, code)
		expressionResults[name] = Object{"status": "ok", "data": bundle, "metadata": Object{}}
		if err != nil {
			expressionResults[name] = addErrorFields(Object{"status": "error"}, err)
		}
	}
	return Object{"execution_count": executionCount, "user_expressions": expressionResults, "payload": []Object{}}, nil
}

// silentChannel discards the published messages of a silent request.
type silentChannel struct{ Channel }

func (silentChannel) Publish(string, any, Object) error { return nil }

// firstFrameTimeout limits the time to compute a live figure's first frame.
const firstFrameTimeout = 10 * time.Second

// runCell executes code, and returns the MIME bundle of its result.
func (s *Server) runCell(queued queuedRequest, code string) (Object, error) {
	if queued.ctx.Err() != nil {
		return nil, context.Cause(queued.ctx)
	}
	id, _ := queued.Metadata["cellId"].(string)
	values, err := s.notebook.Run(queued.ctx, code, id)
	if queued.ctx.Err() != nil { // even if the cell completed, the queued cells must not run
		return nil, getCancellationError(queued.ctx, err)
	}
	if err != nil || len(values) == 0 || len(values) == 1 && values[0] == nil {
		return nil, err
	}
	if live, ok := values[0].(*figures.Live); ok && live != nil { // an error is shown in the figure, and aborts no other cell
		ctx, cancel := withFigureTimeout(queued.ctx, firstFrameTimeout)
		defer cancel()
		live.Next(figures.Input{}, func(draw func()) error { return s.callFunction(ctx, draw) })
	}
	if queued.ctx.Err() != nil {
		return nil, context.Cause(queued.ctx)
	}
	var bundle Object
	if err := s.callFunction(queued.ctx, func() { bundle = s.renderValues(queued.Request, values...) }); err != nil {
		return nil, err
	}
	return bundle, nil
}

// callFunction runs f through [Notebook.Call], and returns the cancellation cause if ctx was cancelled.
func (s *Server) callFunction(ctx context.Context, f func()) error {
	err := s.notebook.Call(ctx, f)
	if err != nil && ctx.Err() != nil {
		return getCancellationError(ctx, err)
	}
	return err
}

// getCancellationError returns the cancellation cause of ctx, or err if err wraps the cause and so
// may add detail.
func getCancellationError(ctx context.Context, err error) error {
	if errors.Is(err, context.Cause(ctx)) {
		return err
	}
	return context.Cause(ctx)
}

// displayValues implements the cells' Display function: it publishes each of values as a separate output.
func (s *Server) displayValues(values ...any) {
	for _, value := range values {
		s.outputPublisher.publishDisplayData(func(cell Request) Object { return s.renderValues(cell, value) })
	}
}

// A MIMEBundle is a pre-rendered value: a map from MIME type to representation.
type MIMEBundle Object

// renderValues returns the MIME bundle of values. It may call methods that a cell declared, so it
// may panic or block.
func (s *Server) renderValues(cell Request, values ...any) Object {
	if len(values) == 1 {
		switch v := values[0].(type) {
		case MIMEBundle:
			return v
		case *figures.Live:
			return s.widgets.openWidget(cell, v)
		case *plot.Plot:
			return renderPlot(v)
		}
		if bundle := s.config.RenderValue(values[0]); bundle != nil {
			return bundle
		}
	}
	return Object{"text/plain": truncateText(strings.TrimSuffix(fmt.Sprintln(values...), "\n"))}
}

// truncateText limits text to maxPrintedBytes and maxLines, and appends a notice if text was truncated.
func truncateText(text string) string {
	if n := computePrefixLength(text, maxPrintedBytes, maxLines); n < len(text) {
		return text[:n] + "\nThe rest of this value is not shown."
	}
	return text
}

func renderPlot(p *plot.Plot) Object {
	var svg strings.Builder
	canvas, err := p.WriterTo(16*vg.Centimeter, 10*vg.Centimeter, "svg")
	if err == nil {
		_, err = canvas.WriteTo(&svg)
	}
	if err != nil {
		panic(errors.Join(errors.New("the plot cannot be rendered as SVG"), err))
	}
	return Object{"image/svg+xml": svg.String(), "text/plain": strings.TrimSpace("A plot. " + p.Title.Text)}
}
