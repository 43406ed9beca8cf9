// Package browser controls a headless instance of the locally installed Chromium.
package browser

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// ErrUnavailable is returned when no supported browser is installed.
var ErrUnavailable = errors.New("no Chromium, Chrome or Edge was found: install one, and put it on PATH")

// Open starts a headless browser with a new profile, and returns a blank page whose viewport is
// width by height pixels.
func Open(ctx context.Context, width, height int) (page *rod.Page, closeBrowser func(), err error) {
	program, found := launcher.LookPath()
	if !found {
		return nil, nil, ErrUnavailable
	}
	l := launcher.New().Context(ctx).Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("hide-scrollbars")
	url, err := l.Launch()
	if err != nil {
		return nil, nil, fmt.Errorf("%s did not start: %w", program, err)
	}
	closeBrowser = func() {
		l.Kill()
		l.Cleanup()
	}
	b := rod.New().Context(ctx).ControlURL(url).NoDefaultDevice()
	if err = b.Connect(); err == nil {
		page, err = b.Page(proto.TargetCreateTarget{})
	}
	if err == nil {
		err = page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1})
	}
	if err != nil {
		closeBrowser()
		return nil, nil, err
	}
	return page, closeBrowser, nil
}
