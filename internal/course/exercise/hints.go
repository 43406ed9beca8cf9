package exercise

import (
	"regexp"
	"strconv"
)

var hintPattern = regexp.MustCompile(`(?s)\s*<details>\s*<summary>Hint \d</summary>(.*?)</details>`)

// TruncateHints returns markdown, a statement or a whole README, with only its first n hints.
func TruncateHints(markdown string, n int) string {
	return hintPattern.ReplaceAllStringFunc(markdown, func(found string) string {
		if n--; n < 0 {
			return ""
		}
		return found
	})
}

// LimitHints removes all but the first n hints from e.Text and e.Hints.
func (e *Exercise) LimitHints(n int) {
	e.Text, e.Hints = TruncateHints(e.Text, n), e.Hints[:min(n, len(e.Hints))]
}

// RevealNextHint increments the cached count of revealed hints, up to len(e.Hints), and returns the
// revealed hints.
func (e Exercise) RevealNextHint() ([]string, error) {
	revealedCount, _ := strconv.Atoi(string(e.ReadCacheEntry("hints"))) // a missing entry counts as 0
	revealedCount = min(max(revealedCount, 0)+1, len(e.Hints))
	return e.Hints[:revealedCount], e.withLock(func() error { return e.WriteCacheEntry("hints", []byte(strconv.Itoa(revealedCount))) })
}
