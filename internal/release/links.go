package release

import (
	"net/url"
	"path"
	"regexp"
	"strings"
)

// disabledLinkTemplate renders a link to a missing file as plain text. It preserves the target, so
// that a later update can restore the link.
const disabledLinkTemplate = `<span title="$2 is not in this copy">$1</span>`

var (
	disabledLinkPattern = regexp.MustCompile(`(?s)<span title="([^"\s]+) is not in this copy">(.*?)</span>`)
	codeOrLinkPattern   = regexp.MustCompile("(?s)```.*?```|`[^`]*`|" + `!?\[([^\[\]]+)\]\(([^()"\s]*[./][^()"\s]*)\)`)
)

// restoreLinks converts every disabled link in markdown back to a Markdown link.
func restoreLinks(markdown string) string {
	return disabledLinkPattern.ReplaceAllString(markdown, "[$2]($1)")
}

// disableBrokenLinks returns markdown, the content of the file name, with each relative link disabled if and
// only if exists(target) is false.
func disableBrokenLinks(markdown, name string, exists func(name string) bool) string {
	return codeOrLinkPattern.ReplaceAllStringFunc(restoreLinks(markdown), func(found string) string {
		if !strings.HasPrefix(found, "[") {
			return found
		}
		target, err := url.Parse(codeOrLinkPattern.FindStringSubmatch(found)[2])
		if err != nil || target.IsAbs() || target.Host != "" || target.Path == "" || exists(path.Join(path.Dir(name), target.Path)) {
			return found
		}
		return codeOrLinkPattern.ReplaceAllString(found, disabledLinkTemplate)
	})
}
