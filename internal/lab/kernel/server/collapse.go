package server

import (
	"encoding/base64"
	"fmt"
	"html"
	"strings"
	"sync"
)

// predictionMarker is the first line of a cell whose outputs are collapsed, because they answer a
// prediction question. JupyterLab's own collapsed state is reset by every execution.
const predictionMarker = "// Predict first."

func hasPredictionMarker(code string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(code), "\n")
	return strings.TrimSpace(first) == predictionMarker
}

// A collapsingChannel is a [Channel] decorator that buffers a cell's outputs, and publishes them
// as one closed <details> element when the cell finishes.
type collapsingChannel struct {
	Channel

	mu        sync.Mutex
	fragments []outputFragment
	isClosed  bool
}

// An outputFragment is one buffered stream message or displayed value.
type outputFragment struct {
	text, html string
	svg        any // the value's image/svg+xml representation, or nil
}

func (f *collapsingChannel) Publish(messageType string, content any, metadata Object) error {
	message, _ := content.(Object)
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.isClosed:
	case messageType == "stream":
		text, _ := message["text"].(string)
		f.fragments = append(f.fragments, outputFragment{text: text})
		return nil
	case messageType == "display_data" || messageType == "execute_result":
		bundle, _ := message["data"].(Object)
		plain, _ := bundle["text/plain"].(string)
		f.fragments = append(f.fragments, outputFragment{plain + "\n", renderBundleHTML(bundle), bundle["image/svg+xml"]})
		return nil
	case messageType == "error": // an error is not collapsed, and follows the buffered outputs
		f.flushLocked()
	}
	return f.Channel.Publish(messageType, content, metadata)
}

// close publishes the buffered outputs. Later output from the cell's goroutines is not collapsed.
func (f *collapsingChannel) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.flushLocked()
}

// flushLocked publishes the buffered fragments as one output. Viewers without HTML support receive
// all the text and the last SVG image. The caller must hold f.mu.
func (f *collapsingChannel) flushLocked() {
	f.isClosed = true
	if len(f.fragments) == 0 {
		return
	}
	var page, text, pendingText strings.Builder // consecutive text fragments share one <pre> element
	flushText := func() {
		if pendingText.Len() > 0 {
			fmt.Fprintf(&page, `<pre class="tex2jax_ignore mathjax_ignore" style="margin:6px 0">%s</pre>`, html.EscapeString(pendingText.String()))
		}
		pendingText.Reset()
	}
	bundle := Object{}
	for _, p := range f.fragments {
		text.WriteString(p.text)
		if p.html == "" {
			pendingText.WriteString(p.text)
		} else {
			flushText()
			fmt.Fprintf(&page, `<div style="margin:6px 0">%s</div>`, p.html)
		}
		if p.svg != nil {
			bundle["image/svg+xml"] = p.svg
		}
	}
	flushText()
	bundle["text/html"] = "<details><summary>Show the result</summary>" + page.String() + "</details>"
	bundle["text/plain"] = text.String()
	f.fragments = nil
	logError(f.Channel.Publish("display_data", Object{"data": bundle, "metadata": Object{}, "transient": Object{}}, nil))
}

// renderBundleHTML returns bundle as an HTML element, or "" if bundle contains only text.
func renderBundleHTML(bundle Object) string {
	if page, ok := bundle["text/html"].(string); ok {
		return page
	}
	for _, mime := range []string{"image/svg+xml", "image/png", "image/jpeg"} {
		if image, ok := bundle[mime]; ok {
			return fmt.Sprintf(`<img src="data:%s;base64,%s">`, mime, base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "%s", image)))
		}
	}
	return ""
}
