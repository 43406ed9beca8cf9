package source

import (
	"fmt"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"example.com/broadphase/figures/internal/slicex"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
)

// A Token is a run of source text with one syntax colour.
type Token struct {
	Text        string
	ColourIndex int // an index into TokenColours
}

// TokenColours lists the CSS colours of plain text, comments, predeclared names, keywords, functions and
// literals, on a light background.
var TokenColours = []string{"", "#5c6773", "#00735a", "#9b2c7a", "#005f9e", "#a84a00"}

// Tokenise splits the Go source in text into tokens. It also handles Go assembly, which has the same
// comment and number syntax.
func Tokenise(text string) []Token {
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexers.Go), nil, text)
	validate.PanicOnError(err)
	return slicex.Map(tokens, func(t chroma.Token) Token { return Token{t.Value, getColourIndex(t.Type)} })
}

// HighlightHTML returns d.Text as HTML with syntax highlighting.
func (d Declaration) HighlightHTML() string {
	var b strings.Builder
	for _, t := range Tokenise(strings.ReplaceAll(d.Text, "\t", "    ")) {
		if colour := TokenColours[t.ColourIndex]; colour != "" {
			fmt.Fprintf(&b, `<span style="color:%s">%s</span>`, colour, textfmt.EscapeMarkup(t.Text))
		} else {
			b.WriteString(textfmt.EscapeMarkup(t.Text))
		}
	}
	return b.String()
}

func getColourIndex(t chroma.TokenType) int {
	switch {
	case t.InCategory(chroma.Comment):
		return 1
	case t == chroma.KeywordType, t == chroma.NameBuiltin:
		return 2
	case t.InCategory(chroma.Keyword):
		return 3
	case t == chroma.NameFunction:
		return 4
	case t.InCategory(chroma.Literal):
		return 5
	}
	return 0
}
