//go:build adapter

// This file adapts gophernotes to package server. It uses gophernotes' declarations, so the build
// constraint excludes it until the generate command copies it into that package.

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"sync"

	"github.com/go-zeromq/zmq4"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/kernel"
	"example.com/broadphase/internal/lab/kernel/server"
	"example.com/broadphase/internal/lab/kernel/session"
)

// runKernel is the entry point that gophernotes' main calls.
func runKernel(connectionFile string) {
	if err := serveConnection(connectionFile); err != nil {
		server.Logger.Fatal("the kernel could not start: ", err)
	}
}

func serveConnection(connectionFile string) error {
	parentExited, interrupts := kernel.WatchParentProcess(), make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	var connection ConnectionInfo
	data, err := os.ReadFile(connectionFile)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &connection); err != nil {
		return err
	}
	sockets, err := prepareSockets(connection)
	if err != nil {
		return err
	}
	startHeartbeat(sockets.HBSocket, &sync.WaitGroup{})
	s, err := server.New(server.Config{OpenNotebook: openNotebook, RenderValue: renderValue, GophernotesVersion: Version})
	if err != nil {
		return err
	}
	go receiveRequests(sockets, sockets.ShellSocket, s.EnqueueShellRequest)
	go receiveRequests(sockets, sockets.ControlSocket, s.HandleControlRequest)
	for {
		select {
		case <-interrupts:
			s.Interrupt()
		case <-parentExited:
			return nil
		case <-s.Done():
			return nil
		}
	}
}

func openNotebook(display func(values ...any)) server.Notebook {
	return session.New(session.Config{
		Course:      course.Course{Root: os.Getenv(kernel.EnvRoot)},
		Display:     display,
		RunCommands: func(code string) string { return evalSpecialCommands(OutErr{os.Stdout, os.Stderr}, code) },
		BuildError:  os.Getenv(kernel.EnvBuildError),
	})
}

// receiveRequests decodes the messages on socket and passes them to handle. It logs and discards
// malformed messages.
func receiveRequests(sockets SocketGroup, socket Socket, handle func(server.Request)) {
	sockets.ShellSocket = socket // gophernotes sends every reply on ShellSocket
	for {
		wire, err := socket.Socket.Recv()
		i := slices.IndexFunc(wire.Frames, func(frame []byte) bool { return string(frame) == "<IDS|MSG>" })
		if err != nil || i < 0 || len(wire.Frames) < i+6 {
			server.Logger.Println("a message could not be read:", err)
			continue
		}
		msg, ids, err := WireMsgToComposedMsg(wire.Frames, sockets.Key)
		if err != nil {
			server.Logger.Println(err)
			continue
		}
		handle(server.Request{Type: msg.Header.MsgType, Content: msg.Content, Metadata: msg.Metadata, Channel: receiptChannel{&msgReceipt{msg, ids, sockets}}})
	}
}

// A receiptChannel implements [server.Channel] on gophernotes' msgReceipt, and adds metadata to
// published messages.
type receiptChannel struct{ *msgReceipt }

func (c receiptChannel) Publish(messageType string, content any, metadata server.Object) error {
	msg, err := NewMsg(messageType, c.Msg)
	if err != nil {
		return err
	}
	msg.Content, msg.Metadata = content, metadata
	return c.Sockets.IOPubSocket.RunWithSocket(func(iopub zmq4.Socket) error { return c.SendResponse(iopub, msg) })
}

// renderValue returns the MIME bundle that gophernotes builds from the methods of value.
func renderValue(value any) server.Object {
	if renderer, ok := value.(SimpleRenderer); ok {
		return renderer.SimpleRender()
	}
	data, _ := value.(Data)
	for _, add := range autoRenderers {
		data = add(data, value)
	}
	if data.Data != nil && data.Data[MIMETypeText] == nil {
		data.Data[MIMETypeText] = fmt.Sprintf("A %T.", value)
	}
	return data.Data
}
