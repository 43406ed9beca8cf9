package ipynb

import (
	"regexp"
	"strings"
)

var (
	// lenientMagicPattern also matches a %%exercise line that is mistyped, commented out or converted to a
	// heading.
	lenientMagicPattern  = regexp.MustCompile(`(?im)^[ \t#/]*%%?[ \t]*exercise\b[ \t]*(\S*).*\n?`)
	packageClausePattern = regexp.MustCompile(`(?m)^[ \t#]*(package[ \t]+(\w+))[ \t]*(?:$|//|;|\r)`)
	fencePattern         = regexp.MustCompile("(?ms)^```[^\n]*\n(.*?)^```")
)

// An AnswerFragment is a part of a cell's source that may be an answer.
type AnswerFragment struct {
	ID          string // the id in the %%exercise line above the fragment, or ""
	PackageName string // the name in the fragment's package clause, or ""
	Source      string // the fragment's text, excluding the %%exercise line
}

// ExtractAnswerFragments recovers answers from a malformed exercise cell, whose magic line may be
// missing or displaced, or which may be merged with other cells or wrapped in a Markdown fence. Any
// other cell yields one fragment with only Source set.
func ExtractAnswerFragments(cell string) (fragments []AnswerFragment) {
	for _, fenced := range fencePattern.FindAllStringSubmatch(cell, -1) {
		if packageClausePattern.MatchString(fenced[1]) {
			fragments = append(fragments, ExtractAnswerFragments(fenced[1])...)
		}
	}
	if fragments != nil {
		return fragments
	}
	magicLines := lenientMagicPattern.FindAllStringSubmatch(cell, -1)
	texts := lenientMagicPattern.Split(cell, -1)
	if len(magicLines) > 0 && packageClausePattern.MatchString(texts[0]) && !packageClausePattern.MatchString(texts[1]) {
		texts[0], texts[1] = "", texts[0]+texts[1] // the magic line is below the package clause
	}
	for i, text := range texts {
		p := AnswerFragment{Source: strings.TrimSpace(text) + "\n"}
		if i > 0 {
			p.ID = magicLines[i-1][1]
		}
		if offsets := packageClausePattern.FindStringSubmatchIndex(p.Source); offsets != nil {
			p.PackageName = p.Source[offsets[4]:offsets[5]]
			if above := p.Source[:offsets[2]]; !strings.HasPrefix(above, "/") || strings.Contains(above, "#") {
				p.Source = p.Source[offsets[2]:] // the preceding text is not a Go comment
			}
		}
		if i > 0 || len(magicLines) == 0 || p.PackageName != "" {
			fragments = append(fragments, p)
		}
	}
	return fragments
}
