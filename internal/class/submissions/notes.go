package submissions

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Severity classifies a note by its effect on the score.
type Severity string

// The severities. Their values are stored in results.json.
const (
	Info        Severity = "info"
	Warning     Severity = "look" // the score is valid, but staff should check the submission
	NeedsReview Severity = "hold" // the score needs review, and is omitted from the gradebook
)

// A Note is a message about a submission.
type Note struct {
	Severity Severity `json:"level"`
	Text     string   `json:"text"`             // the message, which students may read
	Advice   string   `json:"advice,omitempty"` // instructions for resolving the note, shown only to staff
}

// NeedsReview reports whether n has the severity NeedsReview.
func (n Note) NeedsReview() bool { return n.Severity == NeedsReview }

func (w *uploadWalker) addNote(severity Severity, format string, args ...any) {
	// Beyond maxNoteCount, one note of each severity is still recorded, so that warnings cannot
	// displace a review note.
	if len(w.Notes) < maxNoteCount || !slices.ContainsFunc(w.Notes, func(n Note) bool { return n.Severity == severity }) {
		w.Notes = append(w.Notes, Note{Severity: severity, Text: fmt.Sprintf("%.600s", fmt.Sprintf(format, args...))})
	}
}

func (w *uploadWalker) addReadError(location string, err error) {
	if errors.Is(err, errTooLarge) {
		w.addNote(NeedsReview, "%s is too large, and was not read.", location)
	} else {
		w.addNote(NeedsReview, "%s cannot be read: %v.", location, err)
	}
}

// addSkippedLocation records a file or cell from which no answer was extracted.
func (w *uploadWalker) addSkippedLocation(location string, mayContainAnswer bool) {
	w.skippedLocations = append(w.skippedLocations, location)
	if mayContainAnswer {
		w.possibleAnswerLocations = append(w.possibleAnswerLocations, location)
	}
}

// checkCompleteness sets MayBeIncomplete and UnreadMessage.
func (w *uploadWalker) checkCompleteness() {
	hasReadError := slices.ContainsFunc(w.Notes, Note.NeedsReview)
	locations := w.possibleAnswerLocations
	if !w.hasCourseFile {
		locations = w.skippedLocations
	}
	const maxListed = 5
	list := strings.Join(locations[:min(maxListed, len(locations))], "; ")
	if len(locations) > maxListed {
		list += fmt.Sprintf(" and %d more", len(locations)-maxListed)
	}
	switch {
	case len(locations) > 0:
		w.UnreadMessage = fmt.Sprintf("No answer could be read from %.600s. Answers are Go files or notebooks, loose or in a zip.", list)
	case !w.hasCourseFile && !hasReadError:
		w.UnreadMessage = "It is empty, or contains only files that are never answers, such as tests and backups."
	}
	w.MayBeIncomplete = hasReadError || w.UnreadMessage != ""
}
