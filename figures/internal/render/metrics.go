package render

import (
	"strings"
	"sync"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/font/liberation"
)

var fontCache = font.NewCache(liberation.Collection())

// lookUpFace returns Liberation Sans, which is metric-compatible with Arial and Helvetica.
func (s Style) lookUpFace() font.Face {
	f := font.Font{Typeface: "Liberation", Variant: "Sans"}
	if s.IsBold {
		f.Weight = xfont.WeightBold
	}
	return fontCache.Lookup(f, font.Length(s.FontSize))
}

// MeasureText returns the width and height of text, which may have several lines.
func (s Style) MeasureText(text string) (w, h float64) {
	for line := range strings.SplitSeq(text, "\n") {
		w, h = max(w, s.measureLineWidth(line)), h+s.FontSize*1.25
	}
	return w, h
}

type widthCacheKey struct {
	line     string
	fontSize float64
	isBold   bool
}

// widthCache memoizes line widths, because a live figure measures the same text in every frame.
var widthCache = struct {
	sync.Mutex
	byKey map[widthCacheKey]float64
}{byKey: map[widthCacheKey]float64{}}

func (s Style) measureLineWidth(line string) float64 {
	const maxEntries = 4096
	widthCache.Lock()
	defer widthCache.Unlock()
	key := widthCacheKey{line, s.FontSize, s.IsBold}
	w, ok := widthCache.byKey[key]
	if !ok {
		if len(widthCache.byKey) == maxEntries {
			clear(widthCache.byKey)
		}
		face := s.lookUpFace()
		w = float64(face.Width(line))
		widthCache.byKey[key] = w
	}
	return w
}

// MeasureMaxWidth returns the width of the widest line in texts.
func (s Style) MeasureMaxWidth(texts ...string) float64 {
	w, _ := s.MeasureText(strings.Join(texts, "\n"))
	return w
}

// WrapText inserts line breaks between the words of text, greedily, so that each line fits maxWidth.
func (s Style) WrapText(text string, maxWidth float64) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			if line != "" && s.MeasureMaxWidth(line+" "+word) > maxWidth {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimSpace(line + " " + word)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
