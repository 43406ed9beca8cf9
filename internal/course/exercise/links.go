package exercise

import (
	"net/url"
	"path"
	"regexp"
	"strings"
)

// codeOrLinkTargetPattern matches code, or else the syntax before a link's target (group 1) and the target (group 2).
// The forms are an inline link or image, a reference definition, and an HTML attribute.
var codeOrLinkTargetPattern = regexp.MustCompile("(?m)(?s:```.*?```)|`[^`]*`|" +
	`(\]\(\s*|^ {0,3}\[[^\]\n]+\]:[ \t]*|\b(?:src|href)=)` +
	`(<[^<>\n]+>|"[^"\n]+"|'[^'\n]+'|(?:[^\s()<>]|\([^\s()]*\))+)`)

// rebaseLinks rewrites the relative links and images of markdown, a file in directory, for a cell in notebooks/.
func rebaseLinks(markdown, directory string) string {
	return codeOrLinkTargetPattern.ReplaceAllStringFunc(markdown, func(match string) string {
		groups := codeOrLinkTargetPattern.FindStringSubmatch(match)
		address := strings.Trim(groups[2], `<>"'`)
		target, err := url.Parse(address)
		if err != nil || target.IsAbs() || target.Host != "" || path.IsAbs(target.Path) || !strings.ContainsAny(target.Path, "./") {
			return match
		}
		target.Path = path.Join("..", directory, target.Path)
		return groups[1] + strings.Replace(strings.Trim(groups[2], "<>"), address, target.String(), 1)
	})
}
