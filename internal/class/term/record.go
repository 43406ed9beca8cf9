package term

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/scenefile/sheet"
)

// An assignmentRecord is one student's entry in one assignment's results.
type assignmentRecord struct {
	results.StudentSummary
	assignmentIndex int
	assignmentLabel string

	name       string   // FullName without the numeric suffix that disambiguates duplicate names
	typedIDs   []string // ids with a type prefix, such as "canvas:42"
	stableKeys []string // the normalised names and ids that are equal in every assignment
	untypedID  string   // the longest of stableKeys that is not a name; "" if there is none
}

// normalizeKey converts text to the normal form of [results.Identifiers.LookupKeys].
func normalizeKey(text string) string { return sheet.NormalizeName(norm.NFC.String(text)) }

func newRecord(s results.StudentSummary, assignmentIndex int, assignmentLabel string) *assignmentRecord {
	r := &assignmentRecord{StudentSummary: s, assignmentIndex: assignmentIndex, assignmentLabel: assignmentLabel}
	r.name = numberSuffixPattern.ReplaceAllString(s.FullName, "")
	for _, id := range [][2]string{{"canvas:", s.CanvasID}, {"sis:", s.SISID}, {"login:", s.Login}, {emailPrefix, s.Email}} {
		if id[1] != "" {
			r.typedIDs = append(r.typedIDs, id[0]+strings.ToLower(id[1]))
		}
	}
	nameKey := normalizeKey(r.name)
	for _, key := range r.listKeys() {
		if !r.isParticipantKey(key) {
			r.stableKeys = append(r.stableKeys, key)
		}
	}
	// Format 2 stored a Moodle student's e-mail address only as a key. It is longer than the login and the id number.
	for _, key := range s.LookupKeys {
		if !r.isParticipantKey(key) && !isPermutation(key, nameKey) && len(key) > len(r.untypedID) {
			r.untypedID = key
		}
	}
	return r
}

const emailPrefix = "email:"

var numberSuffixPattern = regexp.MustCompile(` \(\d+\)$`)

// listKeys returns every normalised name and id of r.
func (r *assignmentRecord) listKeys() []string {
	keys := slices.Clone(r.LookupKeys)
	for _, text := range []string{r.name, r.Name, r.CanvasID, r.SISID, r.Login, r.Email} {
		keys = append(keys, normalizeKey(text))
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
}

// isParticipantKey reports whether key is Moodle's participant number, alone or after the student's name.
func (r *assignmentRecord) isParticipantKey(key string) bool {
	prefix, ok := strings.CutSuffix(key, r.MoodleParticipantID)
	return ok && r.MoodleParticipantID != "" && (prefix == "" || prefix == "participant" || isPermutation(prefix, normalizeKey(r.name)))
}

// isPermutation reports whether a and b have the same characters, such as "janedoe" and "doejane".
func isPermutation(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}

// getDisplayID returns the id that is most useful outside the platform, or "".
func (r *assignmentRecord) getDisplayID() string {
	return cmp.Or(r.SISID, r.Login, r.Email, r.CanvasID, r.untypedID)
}

func (r *assignmentRecord) String() string {
	if id := cmp.Or(r.getDisplayID(), r.MoodleParticipantID); id != "" && !strings.Contains(r.Name, id) {
		return fmt.Sprintf("%q (%s) in %s", r.Name, id, r.assignmentLabel)
	}
	return fmt.Sprintf("%q in %s", r.Name, r.assignmentLabel)
}

// conflictsWith reports whether r and other cannot both belong to one student in one assignment.
// A roster entry without a result is compatible with a result that grade matched to no roster entry.
func (r *assignmentRecord) conflictsWith(other *assignmentRecord) bool {
	if r.ID == other.ID && r.NeedsReview && other.NeedsReview {
		return false // grade has reported that several submissions match the student
	}
	return r.HasResult && other.HasResult || isInRoster(r.StudentSummary) && isInRoster(other.StudentSummary)
}
