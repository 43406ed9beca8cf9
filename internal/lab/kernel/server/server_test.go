package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/figures"
	"example.com/broadphase/internal/lab/completion"
)

// fakeNotebook implements [Notebook] with a fixed set of cells. Any other cell evaluates to its own source.
type fakeNotebook struct{ display func(...any) }

func (n fakeNotebook) Run(ctx context.Context, code, _ string) ([]any, error) {
	switch strings.TrimPrefix(code, predictionMarker+"\n") {
	case "print and fail":
		fmt.Print("1 < 2")
		fallthrough
	case "fail":
		return nil, errors.New("no")
	case "crash":
		panic("a kernel bug")
	case "wait":
		<-ctx.Done()
	case "print":
		fmt.Print("a")
		n.display(1)
		fmt.Fprint(os.Stderr, "课")
	case "many lines":
		fmt.Print(strings.Repeat("1\n", 10*maxLines))
	case "long line":
		fmt.Print(strings.Repeat("课", maxPrintedBytes))
	case "many values":
		for range 10 * maxOutputs {
			fmt.Print("x")
			n.display(1)
		}
	case "large values":
		for range 100 {
			n.display(MIMEBundle{"text/html": strings.Repeat("x", maxDisplayedBytes/10)})
		}
	case "long value":
		return []any{make([]int, maxPrintedBytes)}, nil
	case "live":
		return []any{figures.NewLive("", func(h *figures.Handles) figures.Figure {
			n := h.Int("n", 0, 9, 1)
			fmt.Print("n is ", n)
			h.Say(fmt.Sprint(12 / n))
			return figures.NewSketch()
		})}, nil
	}
	return []any{code}, nil
}

func (fakeNotebook) Call(_ context.Context, f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	f()
	return nil
}

func (fakeNotebook) CheckAnswers() int                      { return 0 }
func (fakeNotebook) LinkAnswers(context.Context) error      { return nil }
func (fakeNotebook) Complete(string, int) completion.Result { return completion.Result{} }
func (fakeNotebook) Inspect(string, int) string             { return "" }

type recordedMessage struct {
	messageType string
	content     Object
}

// A recordingChannel records the messages that one request produces, after a JSON round trip.
type recordingChannel struct {
	mu             sync.Mutex
	messages       []recordedMessage
	replySignal    chan struct{}
	idleSignal     chan struct{}
	isDisconnected bool
	isFrameRequest bool // the server publishes no busy status for a frame request
}

func (e *recordingChannel) Reply(messageType string, content any) error {
	defer close(e.replySignal)
	return e.Publish(messageType, content, nil)
}

func (e *recordingChannel) Publish(messageType string, content any, _ Object) error {
	m := recordedMessage{messageType: messageType}
	err := Request{Content: content}.decodeContent(&m.content)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.messages = append(e.messages, m); m.content["execution_state"] == "idle" {
		close(e.idleSignal)
	}
	if e.isDisconnected {
		return errors.New("broken pipe")
	}
	return err
}

// waitForMessages returns the messages between the busy and idle status messages.
func (e *recordingChannel) waitForMessages(t *testing.T) []recordedMessage {
	t.Helper()
	select {
	case <-e.idleSignal:
	case <-time.After(time.Minute):
		require.FailNow(t, "timeout waiting for the idle status")
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.isFrameRequest {
		return e.messages[:len(e.messages)-1]
	}
	require.Equal(t, "busy", e.messages[0].content["execution_state"])
	return e.messages[1 : len(e.messages)-1]
}

func (e *recordingChannel) waitForReply(t *testing.T) Object {
	t.Helper()
	sent := e.waitForMessages(t)
	return sent[len(sent)-1].content
}

func startServer(t *testing.T) *Server {
	stdout, stderr := os.Stdout, os.Stderr
	t.Cleanup(func() { os.Stdout, os.Stderr = stdout, stderr })
	s, err := New(Config{
		OpenNotebook: func(display func(...any)) Notebook { return fakeNotebook{display} },
		RenderValue:  func(any) Object { return nil },
	})
	require.NoError(t, err)
	return s
}

func sendRequest(consume func(Request), messageType string, content any) *recordingChannel {
	e := &recordingChannel{isFrameRequest: messageType == "comm_msg", replySignal: make(chan struct{}), idleSignal: make(chan struct{})}
	consume(Request{Type: messageType, Content: content, Channel: e})
	return e
}

func executeCell(s *Server, code string) *recordingChannel {
	return sendRequest(s.EnqueueShellRequest, "execute_request", Object{"code": code})
}

func joinMessageTypes(sent []recordedMessage) string {
	var all []string
	for _, m := range sent {
		all = append(all, m.messageType)
	}
	return strings.Join(all, " ")
}

func encodeJSON(t *testing.T, v any) string {
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return string(data)
}

func TestServerRepliesToEveryRequestType(t *testing.T) {
	s := startServer(t)
	for _, tc := range []struct {
		name     string
		content  any
		expected string
	}{
		{"kernel_info", nil, `"protocol_version":"5.3","status":"ok"`},
		{"complete", Object{"code": "", "cursor_pos": 0}, `"cursor_end":0,"cursor_start":0,"matches":[],`},
		{"inspect", Object{"code": "x", "cursor_pos": 1}, `{"data":{},"found":false,"metadata":{},"status":"ok"}`},
		{"is_complete", Object{"code": "for {"}, `"status":"incomplete"`},
		{"history", Object{"hist_access_type": "tail", "n": 5}, `{"history":[],"status":"ok"}`},
		{"comm_info", Object{}, `{"comms":{},"status":"ok"}`},
		{"interrupt", nil, `{"status":"ok"}`},
		{"debug", nil, `"status":"error"`},
		{"execute", Object{"code": 7}, `"status":"error"`},
		{"execute", Object{"code": "crash"}, `"status":"error"`},
		{"execute", Object{"code": "x", "user_expressions": Object{"a": "y"}}, `{"a":{"data":{"text/plain":"y"},"metadata":{},"status":"ok"}}`},
		{"shutdown", Object{"restart": true}, `{"restart":true,"status":"ok"}`},
	} {
		sent := sendRequest(s.EnqueueShellRequest, tc.name+"_request", tc.content).waitForMessages(t)
		reply := sent[len(sent)-1]
		assert.Equal(t, tc.name+"_reply", reply.messageType)
		assert.Contains(t, encodeJSON(t, reply.content), tc.expected)
	}
	<-s.Done()
}

func TestServerContinuesAfterSendError(t *testing.T) {
	s := startServer(t)
	s.EnqueueShellRequest(Request{Type: "kernel_info_request", Channel: &recordingChannel{replySignal: make(chan struct{}), idleSignal: make(chan struct{}), isDisconnected: true}})
	assert.Equal(t, "ok", executeCell(s, "x").waitForReply(t)["status"])
}

func TestExecuteAppliesSilentAndHistoryFlags(t *testing.T) {
	s := startServer(t)
	const allMessageTypes = "execute_input stream display_data stream execute_result execute_reply"
	for _, tc := range []struct {
		request      Object
		messageTypes string
		count        float64
	}{
		{Object{"code": "print"}, allMessageTypes, 1},
		{Object{"code": "print", "store_history": false}, allMessageTypes, 1},
		{Object{"code": "print", "silent": true, "store_history": true}, "execute_reply", 1},
		{Object{"code": "fail", "silent": true}, "execute_reply", 1},
		{Object{"code": "fail"}, "execute_input error execute_reply", 2},
		{Object{"code": "print"}, allMessageTypes, 3},
	} {
		e := sendRequest(s.EnqueueShellRequest, "execute_request", tc.request)
		assert.Equal(t, tc.messageTypes, joinMessageTypes(e.waitForMessages(t)), tc.request)
		assert.Equal(t, tc.count, e.waitForReply(t)["execution_count"], tc.request)
	}
	for expected, request := range map[string]Object{
		`[[1,2,"fail"],[1,3,"print"]]`: {"hist_access_type": "tail", "n": 2},
		`[[1,2,["fail",null]]]`:        {"hist_access_type": "range", "start": 2, "stop": 3, "output": true},
		`[[1,3,"print"]]`:              {"hist_access_type": "search", "pattern": "p?i*", "unique": true},
	} {
		assert.Equal(t, expected, encodeJSON(t, sendRequest(s.EnqueueShellRequest, "history_request", request).waitForReply(t)["history"]))
	}
}

func TestExecuteErrorAbortsOnlyQueuedCells(t *testing.T) {
	s := startServer(t)
	runningCell := sendRequest(s.EnqueueShellRequest, "execute_request", Object{"code": "wait"})
	queuedCell, infoRequest := executeCell(s, "x"), sendRequest(s.EnqueueShellRequest, "kernel_info_request", nil)
	sendRequest(s.HandleControlRequest, "interrupt_request", nil)
	assert.Contains(t, runningCell.waitForReply(t)["evalue"], "stopped")
	assert.Equal(t, "aborted", queuedCell.waitForReply(t)["status"])
	assert.Equal(t, "ok", infoRequest.waitForReply(t)["status"])

	for range 3 {
		<-executeCell(s, "fail").replySignal
		assert.Equal(t, "ok", executeCell(s, "x").waitForReply(t)["status"])
	}
	sendRequest(s.EnqueueShellRequest, "execute_request", Object{"code": "fail", "stop_on_error": false})
	assert.Equal(t, "ok", executeCell(s, "x").waitForReply(t)["status"])
	s.Interrupt() // a no-op when no cell is running
	assert.Equal(t, "ok", executeCell(s, "x").waitForReply(t)["status"])
}

func TestExecuteTruncatesExcessiveOutput(t *testing.T) {
	s := startServer(t)
	for code, maxSize := range map[string]int{
		"many lines": 4 * maxLines, "long line": maxPrintedBytes, "long value": maxPrintedBytes, "many values": 100 * maxOutputs, "large values": maxDisplayedBytes * 9 / 8,
	} {
		var size, noticeCount int
		sent := executeCell(s, code).waitForMessages(t)
		for _, m := range sent {
			text := encodeJSON(t, m.content)
			size, noticeCount = size+len(text), noticeCount+strings.Count(text, "is not shown")
			assert.NotContains(t, text, "\ufffd", "no rune is split")
		}
		assert.Less(t, size, maxSize+20_000, code)
		assert.Less(t, len(sent), 2*maxOutputs, code)
		assert.Equal(t, 1, noticeCount, code)
	}
	assert.Contains(t, joinMessageTypes(executeCell(s, "print").waitForMessages(t)), "stream display_data", "the limits are reset for the next cell")
}

func TestHandleCommServesLiveFigureWidget(t *testing.T) {
	s := startServer(t)
	var opened Object
	for _, m := range executeCell(s, "live").waitForMessages(t) {
		if m.messageType == "comm_open" {
			opened = m.content
		}
	}
	id := opened["comm_id"]
	sendCommMessage := func(data Object) string {
		return encodeJSON(t, sendRequest(s.EnqueueShellRequest, "comm_msg", Object{"comm_id": id, "data": data}).waitForReply(t))
	}
	setSlider := func(value int) string {
		return sendCommMessage(Object{"method": "custom", "content": Object{"input": Object{"events": []Object{{"kind": "set", "id": "n", "value": value}}}}})
	}
	assert.Contains(t, encodeJSON(t, sendRequest(s.EnqueueShellRequest, "comm_info_request", Object{"target_name": widgetTarget}).waitForReply(t)), id)
	assert.Contains(t, sendCommMessage(Object{"method": "request_state"}), `"_model_name":"AnyModel"`)
	assert.Regexp(t, `"caption":"3".*"error":"".*"printed":"n is 4"`, setSlider(4))
	assert.Regexp(t, `"caption":"3".*divide by zero`, setSlider(0))
	assert.Regexp(t, `"caption":"6".*"error":""`, setSlider(2))

	replaced := sendRequest(s.EnqueueShellRequest, "comm_msg", Object{"comm_id": id, "data": Object{"method": "custom", "content": Object{"reopen": true}}})
	assert.Equal(t, "comm_close comm_open", joinMessageTypes(replaced.waitForMessages(t)))
	id = replaced.waitForReply(t)["comm_id"]
	assert.Contains(t, setSlider(3), `"caption":"4"`)

	unknownComm := sendRequest(s.EnqueueShellRequest, "comm_open", Object{"comm_id": "other", "target_name": "jupyter.widget.control"})
	assert.Equal(t, "comm_close", joinMessageTypes(unknownComm.waitForMessages(t)))
	for range maxWidgets {
		executeCell(s, "live").waitForMessages(t)
	}
	assert.Len(t, sendRequest(s.EnqueueShellRequest, "comm_info_request", nil).waitForReply(t)["comms"], maxWidgets)
	assert.NotContains(t, setSlider(3), "caption", "the oldest widget was evicted")
}
