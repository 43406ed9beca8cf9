package submissions

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/broadphase/scenefile/sheet"
)

// A Platform is a learning management system whose download format is supported.
type Platform string

// The supported platforms.
const (
	Canvas Platform = "Canvas"
	Moodle Platform = "Moodle"
)

// An Origin is the owner information parsed from an upload's file name.
type Origin struct {
	Name             string   `json:"student"`         // the display name, unique in the class
	RawName          string   `json:"given,omitempty"` // the owner's name in the download
	Platform         Platform `json:"system,omitempty"`
	PlatformID       string   `json:"id,omitempty"`         // Canvas's user id, or Moodle's participant number or group id
	AttachmentID     string   `json:"attachment,omitempty"` // Canvas's id for one of the files
	FileExtension    string   `json:"kind,omitempty"`       // the extension of the file that AttachmentID identifies
	IsLate           bool     `json:"late,omitempty"`       // Canvas's LATE marker
	EntryPath        string   `json:"entry,omitempty"`      // the path in the download
	HasDuplicateName bool     `json:"namesake,omitempty"`   // only EntryPath distinguishes two origins with this RawName
}

// FoldName normalises name for comparison by folding case and removing spaces and punctuation.
func FoldName(name string) string { return sheet.NormalizeName(norm.NFC.String(name)) }

// AssignUniqueNames sets each Name to the RawName, and appends the platform id or the entry path if RawName is
// not unique in origins.
func AssignUniqueNames(origins []*Origin) {
	nameCounts, isTaken := map[string]int{}, map[string]bool{}
	for _, o := range origins {
		nameCounts[strings.ToLower(o.RawName)]++
	}
	for _, o := range origins {
		name := o.RawName
		if isShared := nameCounts[strings.ToLower(name)] > 1; o.PlatformID != "" && (isShared || name == "") {
			name = strings.TrimSpace(fmt.Sprintf("%s (%s)", name, o.PlatformID))
		} else if isShared && o.EntryPath != "" {
			name = o.EntryPath
		}
		o.Name = name
		for n := 2; isTaken[o.Name]; n++ {
			o.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		isTaken[o.Name] = true
	}
}

var (
	unsafeCharacterPattern = regexp.MustCompile(`[^\pL\pM\pN_ .,'-]|^[ .-]|[ .]$`)
	windowsDevicePattern   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d|)(\.|$)`)
)

// GetFileName returns a base name that is valid on every operating system. It
// depends on o alone, so it is never reassigned to another student: a name that
// had to be sanitised includes a checksum of the original.
func (o Origin) GetFileName() string {
	name, original := fmt.Sprintf("%.50s", unsafeCharacterPattern.ReplaceAllString(o.RawName, "_")), o.RawName+"/"
	if o.HasDuplicateName {
		original += o.EntryPath
	}
	if name != o.RawName || o.HasDuplicateName || windowsDevicePattern.MatchString(name) {
		name = fmt.Sprintf("%s~%.5x", strings.ReplaceAll(name, ".", "_"), sha256.Sum256([]byte(original)))
	}
	if o.PlatformID != "" {
		name += fmt.Sprintf(" (%.20s)", unsafeCharacterPattern.ReplaceAllString(o.PlatformID, "_"))
	}
	return name
}
