package render

import (
	"encoding/hex"
	"image/color"
)

// RGB is an opaque colour, 0xRRGGBB.
type RGB uint32

// The theme colours.
const (
	BackgroundColour    RGB = 0xffffff
	TextColour          RGB = 0x1f2937
	SecondaryTextColour RGB = 0x636c7a // ticks and notes
	BorderColour        RGB = 0xdde1e7 // borders and grid lines
	SurfaceColour       RGB = 0xf1f3f6 // empty cells, the floor
)

// WithAlpha returns c with an opacity from 0 to 1.
func (c RGB) WithAlpha(opacity float64) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(opacity*255 + 0.5)}
}

// Blend interpolates linearly from c at t = 0 to other at t = 1.
func (c RGB) Blend(other RGB, t float64) (blended RGB) {
	weight := RGB(t*256 + 0.5)
	for shift := 0; shift < 24; shift += 8 {
		blended |= ((c>>shift&0xff)*(256-weight) + (other>>shift&0xff)*weight) / 256 << shift
	}
	return blended
}

// ChooseTextColour returns a text colour that contrasts with the luminance of the background c.
func (c RGB) ChooseTextColour() RGB {
	if 3*(c>>16)+6*(c>>8&0xff)+c&0xff < 1300 {
		return BackgroundColour
	}
	return TextColour
}

// FormatHexColour formats c as "#rrggbb", ignoring its alpha.
func FormatHexColour(c color.NRGBA) string { return "#" + hex.EncodeToString([]byte{c.R, c.G, c.B}) }
