package server

import (
	"bytes"
	"os"
	"sync"
	"unicode/utf8"
)

// flushSentinel is written to a pipe to detect when all preceding bytes have been read.
const flushSentinel = "\x00\xffflush\xff\x00"

// A streamPipe replaces os.Stdout or os.Stderr.
type streamPipe struct {
	*os.File
	drainMutex  sync.Mutex
	drainSignal chan struct{}
}

// newStreamPipe returns a pipe that passes written text to consume, split only at rune boundaries.
func newStreamPipe(consume func(text string)) (*streamPipe, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &streamPipe{File: w, drainSignal: make(chan struct{})}
	go p.forwardText(r, consume)
	return p, nil
}

// drain blocks until all previously written text has been consumed.
func (p *streamPipe) drain() {
	p.drainMutex.Lock()
	defer p.drainMutex.Unlock()
	if _, err := p.WriteString(flushSentinel); err == nil {
		<-p.drainSignal
	}
}

func (p *streamPipe) forwardText(r *os.File, consume func(text string)) {
	var pending []byte
	for buf := make([]byte, 1<<16); ; {
		n, err := r.Read(buf)
		if err != nil {
			return
		}
		parts := bytes.Split(append(pending, buf[:n]...), []byte(flushSentinel))
		for _, part := range parts[:len(parts)-1] {
			consume(string(part))
			p.drainSignal <- struct{}{}
		}
		last := parts[len(parts)-1]
		completeLength := computeCompleteLength(last)
		consume(string(last[:completeLength]))
		pending = last[completeLength:]
	}
}

// computeCompleteLength returns the length of text without any trailing partial sentinel or
// partial UTF-8 sequence.
func computeCompleteLength(text []byte) int {
	for i := max(0, len(text)-len(flushSentinel)); i < len(text); i++ {
		if bytes.HasPrefix([]byte(flushSentinel), text[i:]) || !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}
