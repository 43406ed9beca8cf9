package browser

import (
	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// scrollContainerScript evaluates to the element in which the cells scroll.
const scrollContainerScript = `jupyterapp.shell.currentWidget.content.node.querySelector('.jp-WindowedPanel-outer')`

// waitForLayoutScript resolves when the Markdown is rendered, the images are decoded and the page
// height has been constant for 500 ms.
const waitForLayoutScript = `async () => {
	await Promise.all(jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.ready));
	await Promise.allSettled([document.fonts.ready, ...[...document.images].map(image => image.decode())]);
	for (let height, stablePolls = 0; stablePolls < 5; ) {
		await new Promise(resolve => setTimeout(resolve, 100));
		stablePolls = height === ` + scrollContainerScript + `.scrollHeight ? stablePolls + 1 : 0;
		height = ` + scrollContainerScript + `.scrollHeight;
	}
}`

// scrollScript scrolls to the offset top, and returns the viewport rectangle that shows the
// notebook from that offset.
const scrollScript = `async top => {
	const view = ` + scrollContainerScript + `;
	view.scrollTop = top;
	await new Promise(resolve => setTimeout(resolve, 250));
	const box = view.getBoundingClientRect(), offset = Math.max(0, top - view.scrollTop);
	return {x: box.x, y: box.y + offset, width: box.width, height: view.clientHeight - offset, scale: 1,
		hasMore: top + view.clientHeight < view.scrollHeight - 1};
}`

// CaptureScreenshots returns PNG screenshots of the open notebook, from top to bottom. Consecutive
// screenshots overlap by a few lines.
func (l *Lab) CaptureScreenshots() ([][]byte, error) {
	const overlapHeight = 60 // the overlap of consecutive screenshots, in pixels
	if _, err := l.Page.Evaluate(rod.Eval(waitForLayoutScript).ByPromise()); err != nil {
		return nil, err
	}
	var screenshots [][]byte
	for top := 0.0; ; {
		result, err := l.Page.Eval(scrollScript, top)
		if err != nil {
			return nil, err
		}
		var clip struct {
			proto.PageViewport
			HasMore bool
		}
		if err := result.Value.Unmarshal(&clip); err != nil {
			return nil, err
		}
		png, err := l.Page.Screenshot(false, &proto.PageCaptureScreenshot{Clip: &clip.PageViewport})
		screenshots = append(screenshots, png)
		if err != nil || !clip.HasMore {
			return screenshots, err
		}
		top += clip.Height - overlapHeight
	}
}
