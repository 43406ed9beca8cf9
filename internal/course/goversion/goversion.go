// Package goversion defines which versions of Go the course supports.
package goversion

import (
	"go/version"
	"regexp"
)

// NewestTested is the newest Go toolchain on which CI runs the course. The
// evaluator depends on private layouts of the runtime, and the grader on the
// compiler's flags and archive format. Any Go release may change those, so on a
// newer release the course's go commands switch to this toolchain.
const NewestTested = "go1.27.3"

// Language is the version of the Go language in which answers are written, as in go.mod.
const Language = "go1.26"

// versionPattern matches the toolchain name in a version such as "go1.27.3-X:nodwarf5" or "devel go1.28-0123abc".
var versionPattern = regexp.MustCompile(`go\d+\.\d+(\.\d+|rc\d+)?`)

// isLaterRelease reports whether a belongs to a later release than b. Patch numbers are ignored.
func isLaterRelease(a, b string) bool {
	return version.Compare(version.Lang(versionPattern.FindString(a)), version.Lang(versionPattern.FindString(b))) > 0
}

// IsNewerThanTested reports whether goVersion belongs to a later release than [NewestTested].
func IsNewerThanTested(goVersion string) bool { return isLaterRelease(goVersion, NewestTested) }

// Select returns the toolchain for the course's builds. The result is installed, unless installed is newer than
// [NewestTested] or than program, the Go version that built the running program. The running program reads the
// toolchain's export data, and an older go/types cannot represent newer language features.
func Select(installed, program string) string {
	limit := NewestTested
	if isLaterRelease(NewestTested, program) {
		limit = versionPattern.FindString(program)
	}
	if isLaterRelease(installed, limit) {
		return limit
	}
	return installed
}
