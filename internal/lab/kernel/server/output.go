package server

import (
	"fmt"
	"log"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// The output limits of one cell. Beyond them, JupyterLab becomes unresponsive.
const (
	maxPrintedBytes   = 1 << 20
	maxLines          = 10_000
	maxOutputs        = 500 // the limit on displayed values plus runs of text on one stream
	maxDisplayedBytes = 16 << 20
)

// batchInterval is the buffering delay of printed text, so that many writes are combined into few messages.
const batchInterval = 50 * time.Millisecond

// An outputPublisher publishes the cells' printed text and displayed values in order, and enforces
// the output limits.
type outputPublisher struct {
	pipes []*streamPipe

	mu            sync.Mutex
	request       Request
	usage         outputUsage
	pendingText   map[string]string // buffered text, keyed by stream name
	captureBuffer *strings.Builder  // receives printed text while a live figure is drawn
}

// outputUsage counts one cell's output against the limits.
type outputUsage struct {
	printedBytes, lineCount, outputCount, displayedBytes int
	lastStream                                           string // the stream name of the latest output; empty after a displayed value
	isPrintLimitReached, isDisplayLimitReached           bool   // set when the truncation notice is queued
}

var streamNames = []string{"stdout", "stderr"}

func captureOutput() (*outputPublisher, error) {
	o := &outputPublisher{request: Request{Channel: silentChannel{}}, pendingText: map[string]string{}}
	for _, stream := range streamNames {
		p, err := newStreamPipe(func(text string) { o.appendText(stream, text) })
		if err != nil {
			return nil, err
		}
		o.pipes = append(o.pipes, p)
	}
	os.Stdout, os.Stderr = o.pipes[0].File, o.pipes[1].File
	log.SetOutput(os.Stderr)
	return o, nil
}

// beginCell directs all later output to cell, and resets the usage counters.
func (o *outputPublisher) beginCell(cell Request) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.publishPendingTextLocked()
	o.request, o.usage = cell, outputUsage{}
}

func (o *outputPublisher) appendText(stream, text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.captureBuffer != nil {
		o.captureBuffer.WriteString(text[:computePrefixLength(text, maxCapturedBytes-o.captureBuffer.Len(), maxLines)])
		return
	}
	if text == "" || o.usage.isPrintLimitReached {
		return
	}
	if len(o.pendingText) == 0 {
		time.AfterFunc(batchInterval, o.publishPendingText)
	}
	accepted := text[:computePrefixLength(text, maxPrintedBytes-o.usage.printedBytes, maxLines-o.usage.lineCount)]
	o.pendingText[stream] += accepted
	o.usage.printedBytes += len(accepted)
	o.usage.lineCount += strings.Count(accepted, "\n")
	if len(accepted) < len(text) || o.usage.outputCount > 2*maxOutputs {
		o.usage.isPrintLimitReached = true
		o.pendingText["stderr"] += "\nThis cell has reached the limit for printed text. The rest is not shown.\n"
	}
}

// computePrefixLength returns the length of the longest prefix of text that ends on a rune
// boundary and is within byteLimit and lineLimit.
func computePrefixLength(text string, byteLimit, lineLimit int) int {
	for i, r := range text {
		if _, size := utf8.DecodeRuneInString(text[i:]); i+size > byteLimit || lineLimit <= 0 {
			return i
		}
		if r == '\n' {
			lineLimit--
		}
	}
	return len(text)
}

func (o *outputPublisher) drainPipes() {
	for _, p := range o.pipes {
		p.drain()
	}
}

// flush blocks until all previously written text has been published.
func (o *outputPublisher) flush() {
	o.drainPipes()
	o.publishPendingText()
}

func (o *outputPublisher) publishPendingText() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.publishPendingTextLocked()
}

// publishPendingTextLocked publishes the buffered text of each stream. The caller must hold o.mu.
func (o *outputPublisher) publishPendingTextLocked() {
	for _, stream := range streamNames {
		if text := o.pendingText[stream]; text != "" {
			if stream != o.usage.lastStream {
				o.usage.outputCount++
			}
			o.usage.lastStream = stream
			o.request.publishMessage("stream", Object{"name": stream, "text": text})
		}
	}
	clear(o.pendingText)
}

// publishDisplayData publishes the result of render, unless the cell has reached a display limit.
func (o *outputPublisher) publishDisplayData(render func(cell Request) Object) {
	cell, ok := o.reserveOutput()
	if !ok {
		return
	}
	bundle := render(cell)
	o.flush()
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, representation := range bundle {
		switch representation := representation.(type) {
		case string:
			o.usage.displayedBytes += len(representation)
		case []byte:
			o.usage.displayedBytes += len(representation)
		}
	}
	o.usage.lastStream = ""
	cell.publishMessage("display_data", Object{"data": bundle, "metadata": Object{}, "transient": Object{}})
}

// reserveOutput counts one displayed value against the limits. It returns the current cell's
// request, and reports whether the value may be displayed.
func (o *outputPublisher) reserveOutput() (cell Request, ok bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.captureBuffer != nil || o.usage.isDisplayLimitReached:
		return o.request, false
	case o.usage.outputCount >= maxOutputs || o.usage.displayedBytes >= maxDisplayedBytes:
		o.usage.isDisplayLimitReached = true
		o.pendingText["stderr"] += fmt.Sprintf("\nThis cell has reached the limit for displayed values (%d outputs, or %d MB). The rest is not shown.\n", maxOutputs, maxDisplayedBytes>>20)
		o.publishPendingTextLocked()
		return o.request, false
	}
	o.usage.outputCount++
	return o.request, true
}

// maxCapturedBytes limits the printed text that a live figure shows.
const maxCapturedBytes = 2000

// captureText calls f, and returns the text that f prints instead of publishing it.
func (o *outputPublisher) captureText(f func()) string {
	var printed strings.Builder
	redirect := func(to *strings.Builder) {
		o.drainPipes()
		o.mu.Lock()
		defer o.mu.Unlock()
		o.captureBuffer = to
	}
	redirect(&printed)
	func() {
		defer redirect(nil)
		f()
	}()
	return printed.String()
}
