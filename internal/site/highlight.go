package site

import (
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/alecthomas/chroma/v2/styles"
)

// highlightCode returns code as a syntax-highlighted <pre> element, whose classes site.css styles
// for both themes.
func highlightCode(code, language string, options ...html.Option) template.HTML {
	lexer := lexers.Fallback
	if language != "" {
		if known := lexers.Get(language); known != nil {
			lexer = known
		}
	}
	var b strings.Builder
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, strings.TrimRight(code, "\n"))
	if err == nil {
		err = html.New(append(options, html.WithClasses(true))...).Format(&b, styles.Fallback, tokens)
	}
	if err != nil {
		return renderPlainText(code)
	}
	return template.HTML(b.String())
}

// highlightWithLineNumbers highlights a Go source file, and sets the HTML id of each line to prefix followed by
// the line number. The line numbers are links that are excluded from the tab order.
func highlightWithLineNumbers(code, prefix string) template.HTML {
	pre := highlightCode(code, "go", html.WithLineNumbers(true), html.WithLinkableLineNumbers(true, prefix))
	return template.HTML(strings.ReplaceAll(string(pre), "<a ", `<a tabindex="-1" `))
}

func renderPlainText(text string) template.HTML {
	return template.HTML("<pre>" + template.HTMLEscapeString(text) + "</pre>")
}
