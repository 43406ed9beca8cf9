package figures_test

import (
	"context"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	f "example.com/broadphase/figures"
	"example.com/broadphase/internal/lab/browser"
	"example.com/broadphase/internal/testkit/jupytertest"
)

func TestStepperRunsInBrowserAtPhoneWidth(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	page, closeBrowser, err := browser.Open(ctx, 390, 1200)
	jupytertest.RequireAvailable(t, err, browser.ErrUnavailable)
	defer closeBrowser()
	page = page.WithPanic(func(err any) { require.FailNow(t, "the browser failed", "%v", err) })
	openStepper := func(stepper *f.Stepper) {
		page.MustNavigate("about:blank").MustSetDocumentContent(stepper.RenderPage())
		page.MustElement(".bp-live").MustFocus()
		page.MustEval(`() => { window.leakedKeys = []; addEventListener('keydown', event => leakedKeys.push(event.key)) }`)
	}
	getText := func(selector string) string {
		return page.MustEval(`selector => [...document.querySelectorAll(selector)].map(e => e.textContent).join('|')`, selector).Str()
	}
	pressKeys := func(keys ...input.Key) func() { return func() { page.Keyboard.MustType(keys...) } }
	clickElement := func(selector string) func() { return func() { page.MustElement(selector).MustClick() } }

	openStepper(newSumStepper(newList(3), 3).Fact("Expected", "6"))
	for _, row := range []struct {
		name                          string
		action                        func()
		expectedStep, expectedCaption string
	}{
		{"into", pressKeys(input.ArrowRight, input.ArrowRight), "3", "getKey is called."},
		{"out", func() { page.KeyActions().Press(input.ShiftLeft).Type(input.ArrowDown).MustDo() }, "6", "getKey returned 1. Now total = 1. Line 5 of sumKeys runs next."},
		{"back over", pressKeys(input.ArrowUp), "2", "Line 4 of sumKeys runs next."},
		{"over", clickElement(`[aria-label="Step over"]`), "6", "Now total = 1."},
		{"back into", clickElement(`[aria-label="Step back into"]`), "5", "getKey returns 1."},
		{"back out", clickElement(`[aria-label="Step back out"]`), "2", "Line 4"},
		{"run to a typed line", pressKeys(input.Digit7, input.Enter), "17", "Line 7"},
		{"run to an earlier line", clickElement(`[data-line="5"]`), "6", "Line 5 has no later step"},
		{"run to a clicked line", clickElement(`[data-line="5"]`), "11", "Now total = 3."},
	} {
		row.action()
		require.Equal(t, row.expectedStep+" / 18", getText(".bp-place"), row.name)
		assert.Contains(t, getText(".bp-caption"), row.expectedCaption, row.name)
	}
	assert.Equal(t, "\t\tnode = node.next", getText(".bp-line[aria-current]"))
	assert.Equal(t, "total3", getText(".bp-changed"))
	assert.Equal(t, `listNode@2, key: 2, name: "<img>", next: listNode@3. Pointed to by node. listNode@3, key: 3, name: "<img>", next: nil. `, getText(".bp-picture desc"))
	assert.Equal(t, "Go to the end", getText(".bp-outcome"), "the result is hidden before the last step")
	assert.Equal(t, "Expected 6", getText(".bp-fact"))

	t.Log("a caller's frame can be selected, and a value expanded, without losing the focus")
	page.Keyboard.MustType(input.ArrowRight, input.ArrowRight)
	assert.Equal(t, "getKey line 10|sumKeys line 4", getText(".bp-frame"))
	page.MustElement(".bp-frame:last-child").MustClick()
	assert.Equal(t, "\t\ttotal += getKey(node)", getText(".bp-line[aria-current]"))
	page.MustElement(".bp-variable button").MustClick()
	assert.Equal(t, `node→listNode@3|key3|name"<img>"|nextnil|count3|total3`, getText(".bp-variable"))
	page.Keyboard.MustType(input.KeyD, input.ArrowRight, input.KeyD, input.End, input.KeyX)
	assert.Contains(t, getText(".bp-outcome"), "At the end, sumKeys returns 6.")
	assert.Empty(t, page.MustEval(`() => leakedKeys.join()`).Str())
	assert.False(t, page.MustHas("#injected, img"), "source and values are text, and the static steps are removed")
	assert.Equal(t, 390, page.MustEval(`() => document.documentElement.scrollWidth`).Int())

	t.Log("stepping over a call stops where it panics")
	openStepper(newSumStepper(nil, 1))
	page.Keyboard.MustType(input.ArrowDown, input.ArrowDown)
	assert.Contains(t, getText(".bp-caption"), "A panic ends getKey at line 11. The run ends in a panic: runtime error")

	t.Log("a long run says where steps are omitted")
	openStepper(newSumStepper(newRing(), 1000))
	page.MustEval(`() => Object.assign(document.querySelector('input'), {value: 30}).oninput()`)
	assert.Contains(t, getText(".bp-caption"), "460 steps are omitted before this one.")
}
