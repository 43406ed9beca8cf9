// Package textfmt formats the numbers and text in figures, and escapes text for HTML and SVG.
package textfmt

import (
	"html"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// FormatInt formats n with thousands separators: 36,747.
func FormatInt(n int) string { return message.NewPrinter(language.BritishEnglish).Sprint(n) }

// FormatSignificant formats value with at most digitCount significant digits and an SI suffix from k to T.
func FormatSignificant(value float64, digitCount int) string {
	roundToDigits := func(value float64) float64 {
		r, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'e', digitCount-1, 64), 64)
		return r
	}
	magnitude := math.Abs(roundToDigits(value))
	if magnitude == 0 {
		return "0"
	}
	format, suffix := byte('g'), ""
	if 1e-4 <= magnitude && magnitude < 1e15 {
		format = 'f'
		for _, s := range []string{"k", "M", "G", "T"} {
			if math.Abs(roundToDigits(value)) >= 1000 {
				value, suffix = value/1000, s
			}
		}
	}
	return strings.NewReplacer("e+", "e", "e-0", "e−", "-", "−").Replace(strconv.FormatFloat(roundToDigits(value), format, -1, 64)) + suffix
}

// FormatQuantity formats count followed by singular or plural.
func FormatQuantity(count int, singular, plural string) string {
	if count == 1 {
		return "1 " + singular
	}
	return FormatInt(count) + " " + plural
}

// FormatList returns a sentence of prefix and the first 16 items, or "" if items is empty.
func FormatList(prefix string, items []string) string {
	const maxItems = 16
	if len(items) == 0 {
		return ""
	}
	text := prefix + strings.ReplaceAll(strings.Join(items[:min(len(items), maxItems)], ", "), "\n", " ")
	if len(items) > maxItems {
		text += " and " + FormatInt(len(items)-maxItems) + " more"
	}
	return text + "."
}

// EscapeMarkup escapes s for text and attributes in HTML and XML. Control characters that XML forbids become
// U+FFFD.
func EscapeMarkup(s string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return '\ufffd'
		}
		return r
	}, s))
}

// NoMathJaxClasses are the CSS classes that stop MathJax from parsing $ and \( in an element.
const NoMathJaxClasses = "tex2jax_ignore mathjax_ignore"
