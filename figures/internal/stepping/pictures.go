// Package stepping implements the stepper of package figures: it draws a trace's heap graphs and static
// frames, reads live variables for views, and encodes a trace for the script that displays it.
package stepping

import (
	"crypto/sha256"
	"math"
	"strings"

	"example.com/broadphase/figures/internal/playback"
	"example.com/broadphase/figures/internal/render"
	"example.com/broadphase/figures/internal/textfmt"
)

// PictureWidth is the preferred width of a stepper's picture, in pixels.
const PictureWidth = 400

// The limits on the encoded size of one stepper's pictures. The last steps of a run have a reserve.
const (
	maxPictureBytes     = 500_000
	reservePictureBytes = 200_000
)

// A PictureSet holds the distinct pictures of a trace. Their ids count from 1, and 0 means no picture.
type PictureSet struct {
	drawings []render.Drawing
	encoded  []encodedPicture
	encoder  playback.FrameEncoder
	idByHash map[[sha256.Size]byte]int
}

// An encodedPicture is a picture in the form that stepper.js reads.
type encodedPicture struct {
	Width        float64                `json:"w"`
	Height       float64                `json:"h"`
	Instructions []playback.Instruction `json:"p"`
}

// HasSpace reports whether the set is below its size limit, which is higher if isNearEnd.
func (s *PictureSet) HasSpace(isNearEnd bool) bool {
	return s.encoder.EncodedSize < maxPictureBytes || isNearEnd && s.encoder.EncodedSize < maxPictureBytes+reservePictureBytes
}

// Add returns the id of drawing, and stores it unless the set has an equal picture.
func (s *PictureSet) Add(drawing render.Drawing) int {
	// Each sentence of the alt text is a token, so that pictures share the unchanged sentences.
	tokens := append(drawing.EncodeTokens(), "<desc>")
	tokens = append(append(tokens, strings.SplitAfter(textfmt.EscapeMarkup(drawing.Alt), ". ")...), "</desc>")
	hash := sha256.Sum256([]byte(strings.Join(tokens, "")))
	if id := s.idByHash[hash]; id != 0 {
		return id
	}
	if s.idByHash == nil {
		s.idByHash = map[[sha256.Size]byte]int{}
	}
	s.drawings = append(s.drawings, drawing)
	s.encoded = append(s.encoded, encodedPicture{math.Ceil(drawing.Width), math.Ceil(drawing.Height), s.encoder.EncodeFrame(tokens)})
	s.idByHash[hash] = len(s.drawings)
	return len(s.drawings)
}
