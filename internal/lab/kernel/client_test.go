package kernel_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
)

// A kernelClient implements the subset of Jupyter's messaging protocol that executes and interrupts cells.
type kernelClient struct {
	shellSocket, controlSocket zmq4.Socket
	iopubMessages              chan protocolMessage
	replies                    chan protocolMessage
	requestCount               int
	process                    *exec.Cmd
	logBuffer                  strings.Builder
}

type protocolMessage struct {
	messageType, parentID string
	content               struct {
		State          string `json:"execution_state"`
		Text           string
		Data           map[string]any
		Status, Evalue string
		Traceback      []string
		Matches        []string
	}
}

// A cellResult is the outcome of one execute request. output concatenates the printed text and the
// text/plain representation of each displayed value, in order.
type cellResult struct {
	output, err, status string
	lastBundle          map[string]any // the MIME bundle of the last displayed value
}

// A kernelLauncher starts and restarts a kernel with one connection file, as Jupyter does.
type kernelLauncher struct {
	course         course.Course
	argv, env      []string
	connectionInfo map[string]any
}

// newKernelLauncher returns a launcher that runs the kernel spec's command in an environment that
// an editor may provide: with GOROOT set, and without go on PATH.
func newKernelLauncher(t *testing.T, c course.Course) kernelLauncher {
	t.Helper()
	var spec struct{ Argv []string }
	data, err := os.ReadFile(kernel.GetSpecPath(kernel.GetDataDir(c)))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &spec))
	goroot, err := c.RunGo(t.Context(), "env", "GOROOT")
	require.NoError(t, err)

	connection := findFreePorts(t, "shell_port", "control_port", "iopub_port", "stdin_port", "hb_port")
	connection["transport"], connection["ip"] = "tcp", "127.0.0.1"
	data, err = json.Marshal(connection)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "connection.json")
	require.NoError(t, os.WriteFile(file, data, 0o600))
	spec.Argv[slices.Index(spec.Argv, "{connection_file}")] = file
	return kernelLauncher{c, spec.Argv, append(os.Environ(), "GOROOT="+goroot, "PATH="+t.TempDir()), connection}
}

func (s kernelLauncher) dialSocket(t *testing.T, open func(context.Context, ...zmq4.Option) zmq4.Socket, port string) zmq4.Socket {
	socket := open(t.Context(), zmq4.WithDialerRetry(10*time.Millisecond), zmq4.WithDialerMaxRetries(30_000))
	require.NoError(t, socket.Dial(fmt.Sprint("tcp://127.0.0.1:", s.connectionInfo[port])))
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func (s kernelLauncher) startKernel(t *testing.T) *kernelClient {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), s.argv[0], s.argv[1:]...)
	k := &kernelClient{process: cmd}
	cmd.Dir, cmd.Env, cmd.Stderr = s.course.Root, s.env, &k.logBuffer
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Log(k.logBuffer.String())
		}
	})
	k.shellSocket, k.controlSocket = s.dialSocket(t, zmq4.NewDealer, "shell_port"), s.dialSocket(t, zmq4.NewDealer, "control_port")
	iopub := s.dialSocket(t, zmq4.NewSub, "iopub_port")
	require.NoError(t, iopub.SetOption(zmq4.OptionSubscribe, ""))
	k.iopubMessages, k.replies = receiveMessages(iopub), receiveMessages(k.shellSocket)
	for { // retries until the IOPub subscription is active
		k.sendRequest(t, k.shellSocket, "kernel_info_request", nil)
		select {
		case <-k.iopubMessages:
			return k
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func startKernel(t *testing.T, c course.Course) *kernelClient {
	return newKernelLauncher(t, c).startKernel(t)
}

// findFreePorts selects ports below the ephemeral range, so that no outgoing connection takes one
// while the kernel is restarting.
func findFreePorts(t *testing.T, names ...string) map[string]any {
	ports := map[string]any{}
	for port := 20_000 + 5*(os.Getpid()%2000); len(ports) < len(names); port++ {
		require.Less(t, port, 32_000, "no ports are free")
		if l, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			require.NoError(t, l.Close())
			ports[names[len(ports)]] = port
		}
	}
	return ports
}

func receiveMessages(s zmq4.Socket) chan protocolMessage {
	messages := make(chan protocolMessage, 10_000)
	go func() {
		defer close(messages)
		for {
			wire, err := s.Recv()
			if err != nil {
				return
			}
			var header, parent map[string]string
			var m protocolMessage
			frames := wire.Frames[len(wire.Frames)-4:]
			for i, destination := range []any{&header, &parent, new(any), &m.content} {
				_ = json.Unmarshal(frames[i], destination)
			}
			m.messageType, m.parentID = header["msg_type"], parent["msg_id"]
			messages <- m
		}
	}()
	return messages
}

func (k *kernelClient) sendRequest(t *testing.T, s zmq4.Socket, kind string, content map[string]any) (id string) {
	k.requestCount++
	body, err := json.Marshal(content)
	require.NoError(t, err)
	header := fmt.Appendf(nil, `{"msg_id": "%d", "msg_type": %q}`, k.requestCount, kind)
	require.NoError(t, s.SendMulti(zmq4.NewMsgFrom([]byte("<IDS|MSG>"), nil, header, []byte("{}"), []byte("{}"), body)))
	return fmt.Sprint(k.requestCount)
}

// waitForMessage returns the next message whose parent is the request id.
func waitForMessage(t *testing.T, messages chan protocolMessage, id string) protocolMessage {
	t.Helper()
	for {
		select {
		case m, open := <-messages:
			require.True(t, open, "the kernel exited")
			if m.parentID == id {
				return m
			}
		case <-time.After(3 * time.Minute):
			require.FailNow(t, "timeout waiting for a kernel message")
		}
	}
}

func (k *kernelClient) enqueueCell(t *testing.T, code string, stopOnError bool) (id string) {
	return k.sendRequest(t, k.shellSocket, "execute_request", map[string]any{"code": code, "stop_on_error": stopOnError})
}

func (k *kernelClient) waitForResult(t *testing.T, id string) (r cellResult) {
	t.Helper()
	for m := (protocolMessage{}); m.content.State != "idle"; {
		m = waitForMessage(t, k.iopubMessages, id)
		r.output += m.content.Text
		if m.content.Data != nil {
			r.lastBundle = m.content.Data
			r.output += fmt.Sprintf("«%s»", r.lastBundle["text/plain"])
		}
	}
	reply := waitForMessage(t, k.replies, id).content
	r.status, r.err = reply.Status, reply.Evalue
	if r.err != "" {
		require.NotEmpty(t, reply.Traceback, "nbconvert shows only the traceback")
	}
	return r
}

func (k *kernelClient) runCell(t *testing.T, code string) cellResult {
	t.Helper()
	return k.waitForResult(t, k.enqueueCell(t, code, false))
}
