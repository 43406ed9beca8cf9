package playback

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed player.js
	playerScript string

	//go:embed controls.js
	controlsScript string

	// StyleSheet is the CSS of a player. Live figures extend it.
	//
	//go:embed player.css
	StyleSheet string

	// KeyboardScript defines captureKeyboard and hasModifier, which live figures also call.
	//
	//go:embed keyboard.js
	KeyboardScript string
)

// FormatPayload returns the hidden element that makes the enclosing player interactive.
// stepsJSON must contain no "<", which could close its script element.
func FormatPayload(stepsJSON []byte) string { return FormatCustomPayload(stepsJSON, "", playerScript) }

// FormatCustomPayload is [FormatPayload] for another kind of recording. styleSheet extends the player's, and
// script may call the functions of keyboard.js and controls.js.
func FormatCustomPayload(dataJSON []byte, styleSheet, script string) string {
	return fmt.Sprintf(`<div hidden style="display:none"><style>%s</style><script type="application/json">%s</script><script>{%s}</script></div>`,
		MinifySource(StyleSheet+styleSheet), dataJSON, MinifySource(KeyboardScript+controlsScript+script))
}

// MinifySource removes the comment lines, indentation and line breaks of JavaScript or CSS source.
func MinifySource(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") {
			b.WriteString(line)
		}
	}
	return b.String()
}
