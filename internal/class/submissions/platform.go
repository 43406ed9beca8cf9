package submissions

import (
	"cmp"
	"regexp"
)

var (
	moodlePattern     = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$`) // the default group has no number
	canvasPattern     = regexp.MustCompile(`^([^\sA-Z]*?)_(LATE_|late_)?([1-9]\d*)_` + canvasFileSuffix)
	canvasFilePattern = regexp.MustCompile(`^` + canvasFileSuffix)
	anonymousPattern  = regexp.MustCompile(`^(LATE_)?(anon_[[:alnum:]]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	datePattern       = regexp.MustCompile(`(^|_)(20\d\d_[01]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_20\d\d)(\D|$)`)
)

// canvasFileSuffix matches an attachment id and a file name, or a text or link entry.
const canvasFileSuffix = `(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`

// A platformName is a parsed entry name of a bulk download.
type platformName struct {
	Origin
	fileName string // the name under which the student uploaded the file
}

// A UserMatch is the result of looking up a Canvas entry's user id and name in the roster.
type UserMatch int

// The lookup results.
const (
	NoMatch   UserMatch = iota
	IDMatch             // the roster has the user id under another name, as for a group's entry
	FullMatch           // the roster has the user id under this name
)

// parsePlatformName parses n's name. The first number in a Canvas name is parsed as the user id.
func parsePlatformName(n *fileNode) (platformName, bool) {
	if m := moodlePattern.FindStringSubmatch(n.name); m != nil && !n.isUnsafePath {
		return platformName{Origin{RawName: m[1], Platform: Moodle, PlatformID: m[2]}, m[3]}, true
	}
	if n.mode.IsDir() || n.isUnsafePath || n.isFalseCanvasMatch {
		return platformName{}, false
	}
	if m := anonymousPattern.FindStringSubmatch(n.name); m != nil {
		return platformName{Origin{RawName: m[2], Platform: Canvas, IsLate: m[1] != "", AttachmentID: m[3]}, m[4] + m[5]}, true
	}
	offsets := canvasPattern.FindStringSubmatchIndex(n.name)
	if offsets == nil {
		return platformName{}, false
	}
	if date := datePattern.FindStringIndex(n.name); date != nil && date[0] < offsets[7] { // the user id is part of a date
		return platformName{}, false
	}
	m := canvasPattern.FindStringSubmatch(n.name)
	return platformName{Origin{RawName: m[1], Platform: Canvas, PlatformID: m[3], IsLate: m[2] != "", AttachmentID: m[4]}, m[5] + m[6]}, true
}

func hasPlatformName(n *fileNode) bool {
	_, ok := parsePlatformName(n)
	return ok
}

// CompareIDs compares two decimal ids without leading zeros.
func CompareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// resolvePlatformName is [parsePlatformName], except that it also considers a Canvas group whose name ends in a
// number. In team_1_42_900_a.zip either the group is team_1, or user 1 uploaded 900_a.zip. A roster lookup
// resolves the ambiguity where possible.
func (d *Download) resolvePlatformName(n *fileNode) (platformName, bool) {
	first, ok := parsePlatformName(n)
	m := canvasFilePattern.FindStringSubmatch(first.fileName)
	if first.Platform != Canvas || first.PlatformID == "" || first.AttachmentID == "" || first.IsLate || m == nil {
		return first, ok
	}
	second := platformName{Origin{RawName: first.RawName + "_" + first.PlatformID, Platform: Canvas, PlatformID: first.AttachmentID, AttachmentID: m[1]}, m[2] + m[3]}
	if match := d.options.MatchCanvasUser; match != nil {
		switch firstMatch := match(first.PlatformID, first.RawName); {
		case firstMatch == FullMatch:
			return first, true
		case match(second.PlatformID, second.RawName) != NoMatch:
			return second, true
		case firstMatch == IDMatch:
			return first, true
		}
	}
	// A group's number is small, and an attachment id exceeds a number at the start of a file name.
	if len(first.PlatformID) <= 2 && (second.AttachmentID == "" || CompareIDs(second.AttachmentID, first.AttachmentID) > 0) {
		return second, true
	}
	return first, true
}

// rejectInconsistentNames sets isFalseCanvasMatch on the entries whose names match the Canvas pattern by
// coincidence. In a real download an attachment id has one file name, and a user id has one user name.
func (d *Download) rejectInconsistentNames(entries []*fileNode) {
	type idKey struct{ userID, attachmentID string }
	nodesByID, namesByID := map[idKey][]*fileNode{}, map[idKey]map[string]bool{}
	for _, n := range entries {
		parsed, _ := d.resolvePlatformName(n)
		if parsed.Platform != Canvas {
			continue
		}
		for key, name := range map[idKey]string{{userID: parsed.PlatformID}: parsed.RawName, {attachmentID: parsed.AttachmentID}: parsed.fileName} {
			if namesByID[key] == nil {
				namesByID[key] = map[string]bool{}
			}
			nodesByID[key], namesByID[key][name] = append(nodesByID[key], n), true
		}
	}
	for key, nodes := range nodesByID {
		for _, n := range nodes {
			n.isFalseCanvasMatch = n.isFalseCanvasMatch || key != idKey{} && len(namesByID[key]) > 1
		}
	}
}
