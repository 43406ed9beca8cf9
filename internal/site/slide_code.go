package site

import (
	"html/template"
	"regexp"
	"strings"

	"github.com/PuerkitoBio/goquery"
)

// maxSlideLines is the maximum number of code lines that remain legible on a projected slide.
const maxSlideLines = 24

// declarationSeparator matches the empty line before a declaration, or before a label in assembly.
var declarationSeparator = regexp.MustCompile(`\n\n\S`)

// splitListing splits an output longer than maxSlideLines at declaration boundaries. It returns
// nil for a shorter output, or one without a listing.
func splitListing(output *goquery.Selection) (parts []template.HTML) {
	if output.ChildrenFiltered(".listing").Length() == 0 || strings.Count(output.Text(), "\n") <= maxSlideLines {
		return nil
	}
	var before template.HTML // the cell's other output, which precedes the next listing
	for _, e := range output.Children().EachIter() {
		if !e.Is(".listing") {
			before += getOuterHTML(e)
			continue
		}
		for _, code := range splitCode(e.Find("pre").Text()) {
			parts, before = append(parts, `<div class="output">`+before+renderCaptionedCode(getInnerHTML(e.Find("figcaption")), code)+"</div>"), ""
		}
	}
	if before != "" {
		parts = append(parts, `<div class="output">`+before+"</div>")
	}
	return parts
}

// splitCode greedily groups consecutive declarations of code into chunks that fit on one slide.
func splitCode(code string) (chunks []string) {
	start, end := 0, 0
	for _, separator := range append(declarationSeparator.FindAllStringIndex(code, -1), []int{len(code)}) {
		if end > start && strings.Count(code[start:separator[0]], "\n") >= maxSlideLines {
			chunks, start = append(chunks, code[start:end]), end+len("\n\n")
		}
		end = separator[0]
	}
	return append(chunks, code[start:])
}
