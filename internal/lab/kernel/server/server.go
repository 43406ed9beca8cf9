// Package server implements the kernel side of Jupyter's messaging protocol, version 5.3.
// gophernotes handles sockets and message signatures, and a [Notebook] evaluates Go code.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"example.com/broadphase/internal/lab/completion"
)

// An Object is a JSON object: a message's content or metadata, or a MIME bundle.
type Object = map[string]any

// A Request is a message from Jupyter.
type Request struct {
	Type     string
	Content  any
	Metadata Object
	Channel
}

// A Channel sends the messages that result from one request.
type Channel interface {
	Reply(kind string, content any) error
	Publish(kind string, content any, metadata Object) error
}

// A Notebook executes cells and provides completion for their declarations. The server makes one call at a time.
type Notebook interface {
	// Run executes code, and returns the values of its final expression. id is the editor's cell id, or empty.
	Run(ctx context.Context, code, id string) ([]any, error)
	// Call runs f, which may call functions that cells have declared. It recovers panics, and returns
	// when ctx is cancelled.
	Call(ctx context.Context, f func()) error
	// CheckAnswers returns a version number that increases whenever an imported answer's file changes.
	CheckAnswers() int
	// LinkAnswers makes the functions of earlier cells call the answers that CheckAnswers last read.
	LinkAnswers(ctx context.Context) error
	Complete(code string, cursor int) completion.Result
	Inspect(code string, cursor int) string
}

// Config stores the dependencies of a [Server].
type Config struct {
	// OpenNotebook creates the notebook. Its cells publish values by calling display.
	OpenNotebook func(display func(values ...any)) Notebook
	// RenderValue returns the MIME bundle of a value that has methods such as HTML or PNG, and otherwise nil.
	RenderValue        func(value any) Object
	GophernotesVersion string
}

// A Server handles the requests of one kernel process.
type Server struct {
	config          Config
	notebook        Notebook
	shellQueue      *requestQueue
	outputPublisher *outputPublisher
	widgets         widgetRegistry
	inputHistory    []string // the source of each cell executed with store_history
	done            chan struct{}
}

// New starts a server with the dependencies in config. It redirects os.Stdout and os.Stderr, to publish
// printed text to the notebook.
func New(config Config) (*Server, error) {
	out, err := captureOutput()
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, shellQueue: newRequestQueue(), outputPublisher: out, done: make(chan struct{}, 1)}
	s.notebook = config.OpenNotebook(s.displayValues)
	go func() {
		for {
			queued := s.shellQueue.dequeue()
			s.serveRequest(queued.Request, func() (Object, error) { return s.dispatchShellRequest(queued) })
		}
	}()
	return s, nil
}

// Done returns a channel that receives a value after the reply to a shutdown_request has been sent.
func (s *Server) Done() <-chan struct{} { return s.done }

// EnqueueShellRequest appends r to the shell queue. It does not block.
func (s *Server) EnqueueShellRequest(r Request) { s.shellQueue.enqueue(r) }

// HandleControlRequest serves r immediately, even while a cell is running.
func (s *Server) HandleControlRequest(r Request) {
	s.serveRequest(r, func() (Object, error) { return s.dispatchControlRequest(r) })
}

var errStopped = errors.New("stopped: your variables are kept")

// Interrupt cancels the running cell and all queued cells.
func (s *Server) Interrupt() { s.shellQueue.cancelAllRequests(errStopped) }

// serveRequest calls handle and sends the reply to r, even after an error or a panic, between the
// busy and idle status messages.
func (s *Server) serveRequest(r Request, handle func() (Object, error)) {
	if r.Type != "comm_msg" { // at 60 frames per second, updating the busy indicator would overload JupyterLab
		r.publishMessage("status", Object{"execution_state": "busy"})
	}
	reply, err := callWithRecover(handle)
	if reply == nil {
		reply = Object{}
	}
	if err != nil {
		reply["status"] = "error"
		addErrorFields(reply, err)
	} else if reply["status"] == nil {
		reply["status"] = "ok"
	}
	if name, ok := strings.CutSuffix(r.Type, "_request"); ok {
		logError(r.Reply(name+"_reply", reply))
	} else {
		logError(err)
	}
	r.publishMessage("status", Object{"execution_state": "idle"})
	if r.Type == "shutdown_request" {
		s.done <- struct{}{}
	}
}

func callWithRecover(handle func() (Object, error)) (reply Object, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the kernel panicked on this request, and is still running: %v", r)
		}
	}()
	return handle()
}

// addErrorFields adds the protocol's error fields for err to content. Some viewers show only the traceback.
func addErrorFields(content Object, err error) Object {
	content["ename"], content["evalue"], content["traceback"] = "ERROR", err.Error(), strings.Split(err.Error(), "\n")
	return content
}

func (s *Server) dispatchShellRequest(queued queuedRequest) (Object, error) {
	switch queued.Type {
	case "execute_request":
		return s.handleExecute(queued)
	case "complete_request":
		return s.handleComplete(queued.Request)
	case "inspect_request":
		return s.handleInspect(queued.Request)
	case "is_complete_request":
		return handleIsComplete(queued.Request)
	case "history_request":
		return s.handleHistory(queued.Request)
	case "comm_info_request":
		return s.widgets.handleCommInfo(queued.Request)
	case "comm_open", "comm_msg", "comm_close":
		return nil, s.handleComm(queued)
	}
	return s.dispatchControlRequest(queued.Request)
}

func (s *Server) dispatchControlRequest(r Request) (Object, error) {
	switch r.Type {
	case "kernel_info_request":
		return s.buildKernelInfo(), nil
	case "interrupt_request":
		s.Interrupt()
		return nil, nil
	case "shutdown_request":
		var content struct{ Restart bool }
		s.Interrupt()
		err := r.decodeContent(&content)
		return Object{"restart": content.Restart}, err
	}
	return nil, fmt.Errorf("unsupported message type %q", r.Type)
}

func (s *Server) buildKernelInfo() Object {
	return Object{
		"protocol_version":       "5.3",
		"implementation":         "gophernotes",
		"implementation_version": s.config.GophernotesVersion,
		"banner":                 "Go kernel: gophernotes, with the packages of broadphase",
		"language_info":          Object{"name": "go", "version": runtime.Version(), "mimetype": "text/x-go", "file_extension": ".go"},
		"help_links":             []Object{{"text": "Go", "url": "https://go.dev/doc/"}},
	}
}

// decodeContent unmarshals the request's content into destination.
func (r Request) decodeContent(destination any) error {
	data, err := json.Marshal(r.Content)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, destination)
}

func (r Request) publishMessage(messageType string, content Object) {
	logError(r.Publish(messageType, content, nil))
}

// Logger writes to Jupyter's terminal. The standard logger is redirected to the cells' output.
var Logger = log.New(os.Stderr, "kernel: ", log.LstdFlags)

// logError logs the non-fatal error err. Jupyter often disconnects before it receives a reply.
func logError(err error) {
	if err != nil {
		Logger.Println(err)
	}
}
