package playback

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestEncodeFrameRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var encoder FrameEncoder
		var history []string
		for _, tokens := range rapid.SliceOf(rapid.SliceOf(rapid.SampledFrom([]string{"", "a", "b", "c"}))).Draw(t, "steps") {
			frameStart := len(history)
			for _, in := range encoder.EncodeFrame(tokens) {
				if history = append(history, history[in.offset:in.offset+in.length]...); in.length == 0 {
					history = append(history, in.token)
				}
			}
			require.True(t, slices.Equal(tokens, history[frameStart:]))
		}
	})
}
