package server

import (
	"context"
	"crypto/rand"
	_ "embed"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/broadphase/figures"
)

// widgetTarget is the comm target of version 2 of the ipywidgets protocol. Each live figure
// communicates through an anywidget model that has no view. The cell's output is a static image,
// which the widget's script finds and activates. A view would be saved with the notebook, and
// would show an error when the notebook is reopened.
const widgetTarget = "jupyter.widget"

//go:embed widget.js
var widgetScript string

// maxWidgets limits the number of active live figures. The oldest is evicted first.
const maxWidgets = 100

// frameTimeout limits one call of a live figure's function.
const frameTimeout = 2 * time.Second

type widget struct {
	commID     string
	figureID   string // the figure's id in the static output
	liveFigure *figures.Live
}

func (w widget) buildState() Object {
	const version = ">=0.9.0" // the first anywidget version with an initialize hook
	return Object{"buffer_paths": []string{}, "state": Object{
		"_model_module": "anywidget", "_model_name": "AnyModel", "_model_module_version": version,
		"_view_module": "anywidget", "_view_name": "AnyView", "_view_module_version": version, "_view_count": nil,
		"_anywidget_id": "broadphase.figures.Live", "_esm": figures.LiveScript() + widgetScript, "figure": w.figureID,
	}}
}

// widgetRegistry stores the open widgets. It is safe for concurrent use, because a cell's
// goroutines can add widgets at any time.
type widgetRegistry struct {
	mu            sync.Mutex
	activeWidgets []widget

	answersVersion int // the result of Notebook.CheckAnswers that the figures were drawn with
}

// openWidget registers a widget for live, and returns the static output that the widget's script activates.
func (ws *widgetRegistry) openWidget(cell Request, live *figures.Live) Object {
	figure := rand.Text()
	staticOutput := live.Still(figure)
	ws.add(cell, widget{rand.Text(), figure, live})
	return staticOutput
}

func (ws *widgetRegistry) add(cell Request, w widget) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.activeWidgets = append(ws.activeWidgets, w); len(ws.activeWidgets) > maxWidgets {
		cell.publishMessage("comm_close", Object{"comm_id": ws.activeWidgets[0].commID, "data": Object{}})
		ws.activeWidgets = slices.Delete(ws.activeWidgets, 0, 1)
	}
	logError(cell.Publish("comm_open", Object{"comm_id": w.commID, "target_name": widgetTarget, "data": w.buildState()}, Object{"version": "2.1.0"}))
}

func (ws *widgetRegistry) find(id string) (widget, bool) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if i := slices.IndexFunc(ws.activeWidgets, func(w widget) bool { return w.commID == id }); i >= 0 {
		return ws.activeWidgets[i], true
	}
	return widget{}, false
}

func (ws *widgetRegistry) remove(id string) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.activeWidgets = slices.DeleteFunc(ws.activeWidgets, func(w widget) bool { return w.commID == id })
}

// handleCommInfo serves the comm_info_request r, with which a reloaded page discovers the open widgets.
func (ws *widgetRegistry) handleCommInfo(r Request) (Object, error) {
	var request struct {
		Target string `json:"target_name"`
	}
	err := r.decodeContent(&request)
	ws.mu.Lock()
	defer ws.mu.Unlock()
	comms := Object{}
	for _, w := range ws.activeWidgets {
		if request.Target == "" || request.Target == widgetTarget {
			comms[w.commID] = Object{"target_name": widgetTarget}
		}
	}
	return Object{"comms": comms}, err
}

func (s *Server) handleComm(queued queuedRequest) error {
	var m struct {
		ID   string `json:"comm_id"`
		Data struct {
			Method  string
			Content struct {
				Reopen    bool // the page receives no responses, and needs a new widget
				RequestID string
				Input     figures.Input
			}
		}
	}
	err := queued.decodeContent(&m) // an unknown comm's data may fail to decode, and that comm is closed regardless
	w, isKnown := s.widgets.find(m.ID)
	switch {
	case queued.Type == "comm_close":
		s.widgets.remove(m.ID)
	case !isKnown:
		queued.publishMessage("comm_close", Object{"comm_id": m.ID, "data": Object{}})
	case err != nil:
		return err
	case m.Data.Method == "request_state":
		data := w.buildState()
		data["method"] = "update"
		queued.publishMessage("comm_msg", Object{"comm_id": w.commID, "data": data})
	case m.Data.Content.Reopen:
		s.widgets.remove(w.commID)
		queued.publishMessage("comm_close", Object{"comm_id": w.commID, "data": Object{}})
		s.widgets.add(queued.Request, widget{rand.Text(), w.figureID, w.liveFigure})
	case m.Data.Method == "custom":
		s.invalidateFigures(queued.Request)
		content := Object{"requestID": m.Data.Content.RequestID, "frame": s.computeFrame(queued.ctx, w.liveFigure, m.Data.Content.Input)}
		queued.publishMessage("comm_msg", Object{"comm_id": w.commID, "data": Object{"method": "custom", "content": content}})
	}
	return nil
}

// invalidateFigures sends a redraw message for every live figure, if an imported answer has changed.
func (s *Server) invalidateFigures(r Request) {
	version := s.notebook.CheckAnswers()
	s.widgets.mu.Lock()
	defer s.widgets.mu.Unlock()
	if version == s.widgets.answersVersion {
		return
	}
	s.widgets.answersVersion = version
	for _, w := range s.widgets.activeWidgets {
		w.liveFigure.Invalidate()
		r.publishMessage("comm_msg", Object{"comm_id": w.commID, "data": Object{"method": "custom", "content": Object{"invalidated": true}}})
	}
}

func (s *Server) computeFrame(ctx context.Context, live *figures.Live, input figures.Input) (frame figures.Frame) {
	printed := s.outputPublisher.captureText(func() {
		frame = live.Next(input, func(draw func()) error { return s.drawFrame(ctx, draw) })
	})
	frame.Printed = printed
	return frame
}

// drawFrame links the current answers and calls draw. Each step has a separate timeout.
func (s *Server) drawFrame(ctx context.Context, draw func()) error {
	linkContext, cancelLink := withFigureTimeout(ctx, firstFrameTimeout)
	defer cancelLink()
	if err := s.notebook.LinkAnswers(linkContext); err != nil {
		return err
	}
	drawContext, cancelDraw := withFigureTimeout(ctx, frameTimeout)
	defer cancelDraw()
	return s.callFunction(drawContext, draw)
}

func withFigureTimeout(ctx context.Context, timeout time.Duration) (context.Context, func()) {
	return context.WithTimeoutCause(ctx, timeout, fmt.Errorf("the figure's function was stopped after %v. Does a loop never end?", timeout))
}
