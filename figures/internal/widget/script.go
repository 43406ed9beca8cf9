package widget

import (
	_ "embed"
	"strconv"

	"example.com/broadphase/figures/internal/playback"
)

var (
	//go:embed live.js
	liveScript string
	//go:embed live.css
	liveStyleSheet string
)

// BuildScript returns the JavaScript module of the client, with its style sheet and keyboard capture.
func BuildScript() string {
	styleSheet := playback.MinifySource(playback.StyleSheet + liveStyleSheet)
	return "const styleSheet = " + strconv.Quote(styleSheet) + ";\n" + playback.KeyboardScript + liveScript
}
