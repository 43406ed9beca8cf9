package site

import (
	"bytes"
	"fmt"
	"html/template"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// A page stores the fields common to all page types.
type page struct {
	FileName string
	Title    string
	Outline  []link // links to the h2 headings

	sourcePath      string         // the course path against which relative links are resolved
	headingIDCounts map[string]int // occurrences of each heading id, to make duplicates unique
}

type link struct{ Text, URL string }

// A searchEntry is one document of the search index.
type searchEntry struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Page  string `json:"page"`
	Text  string `json:"text"`
}

// markdownConverter allows raw HTML, which the course's Markdown uses for hints and collapsed answers.
var markdownConverter = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()))

// renderMarkdown converts source to HTML elements, and adds its sections to the outline of p and
// to the search index.
func (s *site) renderMarkdown(p *page, source string) (*goquery.Selection, error) {
	var converted bytes.Buffer
	if err := markdownConverter.Convert([]byte(source), &converted); err != nil {
		return nil, err
	}
	body, err := parseHTMLFragment(converted.String())
	if err != nil {
		return nil, err
	}
	for _, a := range body.Find("a[href]").EachIter() {
		if targetURL, ok := s.resolveLink(p, a.AttrOr("href", "")); ok {
			a.SetAttr("href", targetURL)
		} else {
			a.ReplaceWithSelection(a.Contents())
		}
	}
	for _, img := range body.Find("img").EachIter() {
		s.copyImage(p, img)
	}
	for _, code := range body.Find("pre > code").EachIter() {
		code.Parent().ReplaceWithHtml(string(highlightCode(code.Text(), strings.TrimPrefix(code.AttrOr("class", ""), "language-"))))
	}
	formatTables(body.Find("table"))
	for _, e := range body.Children().EachIter() {
		if e.Is("h1, h2, h3") {
			s.addSection(p, e)
		} else if last := len(s.searchIndex) - 1; p.headingIDCounts != nil && !e.Is("details") { // collapsed answers are not indexed
			s.searchIndex[last].Text += getNormalizedText(e) + " "
		}
	}
	return body, nil
}

// wordBreakPattern matches the positions at which a long identifier may wrap.
var wordBreakPattern = regexp.MustCompile(`([._/])(\w)|(\p{Ll})(\p{Lu})`)

// formatTables balances column widths: it inserts <wbr> into long identifiers, and sets a minimum
// width on cells with long text.
func formatTables(tables *goquery.Selection) {
	const maxNameLength, maxShortCellLength = 24, 40
	for _, code := range tables.Find("code").EachIter() {
		if len(code.Text()) > maxNameLength {
			code.SetHtml(wordBreakPattern.ReplaceAllString(template.HTMLEscapeString(code.Text()), "$1$3<wbr>$2$4"))
		}
	}
	tables.Find("td").FilterFunction(func(_ int, td *goquery.Selection) bool { return len(td.Text()) > maxShortCellLength }).AddClass("long")
	tables.WrapHtml(`<div class="table" tabindex="0"></div>`)
}

var invalidIDCharacters = regexp.MustCompile(`[^\pL\pN_ -]`)

// addSection assigns heading a GitHub-compatible id, and adds it to the outline of p and to the search index.
func (s *site) addSection(p *page, heading *goquery.Selection) {
	if p.headingIDCounts == nil {
		p.headingIDCounts = map[string]int{}
	}
	text := getNormalizedText(heading)
	id := strings.ReplaceAll(invalidIDCharacters.ReplaceAllString(strings.ToLower(text), ""), " ", "-")
	if p.headingIDCounts[id]++; p.headingIDCounts[id] > 1 {
		id = fmt.Sprint(id, "-", p.headingIDCounts[id]-1)
	}
	heading.SetAttr("id", id)
	if heading.Is("h1") {
		p.Title = text
	} else if heading.Is("h2") {
		p.Outline = append(p.Outline, link{text, "#" + id})
	}
	s.searchIndex = append(s.searchIndex, searchEntry{URL: p.FileName + "#" + id, Title: text, Page: p.Title})
}

// resolveLink returns the site URL of href, and reports whether its target is published.
func (s *site) resolveLink(p *page, href string) (string, bool) {
	target, err := url.Parse(href)
	if err != nil {
		return "", false
	}
	if target.IsAbs() || target.Host != "" {
		return href, true
	}
	targetURL, ok := p.FileName, true
	if target.Path != "" {
		targetURL, ok = s.routes[path.Join(path.Dir(p.sourcePath), target.Path)]
	}
	if target.Fragment != "" && !strings.Contains(targetURL, "#") && targetURL != homePageFile { // the home page lacks the README's sections
		targetURL += "#" + strings.ToLower(target.Fragment) // Jupyter's heading ids preserve case
	}
	return targetURL, ok
}

// copyImage adds the source file of img to the site's assets. An external image is replaced with its alt text.
func (s *site) copyImage(p *page, img *goquery.Selection) {
	source := img.AttrOr("src", "")
	if target, err := url.Parse(source); err == nil && !target.IsAbs() {
		source = target.Path
	}
	if content, ok := s.release.Files[path.Join(path.Dir(p.sourcePath), source)]; ok {
		img.SetAttr("src", s.addAsset(content, path.Ext(source)))
	} else if !strings.HasPrefix(source, "data:") {
		img.ReplaceWithHtml(template.HTMLEscapeString(img.AttrOr("alt", "")))
	}
}

func (s *site) addAsset(content []byte, extension string) (targetURL string) {
	targetURL = "assets/" + computeDigest(content) + extension
	s.files[targetURL] = content
	return targetURL
}

// parseHTMLFragment parses elements, and returns the <body> that contains them.
func parseHTMLFragment(elements string) (*goquery.Selection, error) {
	doc, err := goquery.NewDocumentFromReader(strings.NewReader("<body>" + elements))
	if err != nil {
		return nil, err
	}
	return doc.Find("body"), nil
}

func getNormalizedText(e *goquery.Selection) string {
	return strings.Join(strings.Fields(e.Text()), " ")
}

func getInnerHTML(e *goquery.Selection) template.HTML {
	text, _ := e.Html() // serializing a parsed tree cannot fail
	return template.HTML(text)
}

func getOuterHTML(e *goquery.Selection) template.HTML {
	text, _ := goquery.OuterHtml(e) // see getInnerHTML
	return template.HTML(text)
}
