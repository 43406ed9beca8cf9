// Package attempts records each distinct upload of a submission with its content and lateness, and binds staff
// decisions to the attempt that they describe.
package attempts

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course/exercise"
)

// An Attempt is the stored metadata of one upload, recorded by the first run that read the upload.
type Attempt struct {
	Platform  submissions.Platform `json:"platform,omitempty"`
	EntryPath string               `json:"entry,omitempty"` // the upload's path; empty if Platform is set

	UploadChecksum  string            `json:"checksum"`         // checksum of the answers, excluding those copied from earlier attempts
	UnreadChecksum  string            `json:"unread,omitempty"` // checksum of the upload's bytes, if a file was unreadable
	AnswerChecksums map[string]string `json:"answers"`          // keyed by exercise id; includes answers copied from earlier attempts

	// AttachmentID, SubmittedAt and FileTimes order the attempts from one source.
	AttachmentID string                `json:"attachment,omitempty"`   // Canvas's attachment id, which increases with each upload
	SubmittedAt  string                `json:"submitted_at,omitempty"` // submission time in Moodle's worksheet
	FileTimes    submissions.FileTimes `json:"file_times,omitzero"`

	FileExtension  string              `json:"extension,omitempty"` // extension of the Canvas attachment
	IsDraft        bool                `json:"draft,omitempty"`
	Lateness       Lateness            `json:"lateness"`
	MemberLateness map[string]Lateness `json:"member_lateness,omitempty"` // keyed by Moodle participant number, because extensions are per student
}

// A History is a submission's attempts, oldest first. The last is the current attempt.
type History struct {
	Attempts   []*Attempt                `json:"attempts"`
	Content    submissions.UploadContent `json:"work"`               // the current attempt's answers
	IsOutdated bool                      `json:"outdated,omitempty"` // true if a worksheet listed an attempt that no download has contained

	// Format2Checksums identify the uploads that were replaced before the results were migrated.
	Format2Checksums []string `json:"format2_checksums,omitempty"`
}

// GetCurrentAttempt returns the current attempt, or nil if there is none.
func (h *History) GetCurrentAttempt() *Attempt {
	return h.findLastAttempt(func(*Attempt) bool { return true })
}

// FindLastPlatformAttempt returns the latest attempt from a platform, or nil.
func (h *History) FindLastPlatformAttempt(platform submissions.Platform) *Attempt {
	return h.findLastAttempt(func(a *Attempt) bool { return a.Platform == platform })
}

func (h *History) findLastAttempt(matches func(*Attempt) bool) *Attempt {
	for _, a := range slices.Backward(h.Attempts) {
		if matches(a) {
			return a
		}
	}
	return nil
}

// ComputeChecksum returns a short hexadecimal hash of data.
func ComputeChecksum(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// computeAnswerChecksums hashes the answers in content by exercise id. The hashes ignore file names, line
// endings and the order of versions.
func computeAnswerChecksums(content submissions.UploadContent, includeCarriedOver bool) map[string]string {
	checksums := map[string]string{}
	for id, versions := range content.Versions {
		var fingerprints []string
		for _, v := range versions {
			if includeCarriedOver || !v.IsCarriedOver {
				fingerprints = append(fingerprints, exercise.ComputeFingerprint(v.Source))
			}
		}
		if slices.Sort(fingerprints); fingerprints != nil {
			checksums[id] = ComputeChecksum(fmt.Append(nil, fingerprints))
		}
	}
	return checksums
}

// UnknownChecksum is the UnreadChecksum of a migrated attempt, and matches any non-empty checksum.
const UnknownChecksum = "unknown"

// NewAttempt builds an attempt from origin and content. Lateness.IsKnown is false if origin is from Moodle.
func NewAttempt(origin submissions.Origin, content submissions.UploadContent) *Attempt {
	a := &Attempt{
		Platform: origin.Platform, AttachmentID: origin.AttachmentID, FileExtension: origin.FileExtension,
		UploadChecksum:  ComputeChecksum(fmt.Append(nil, computeAnswerChecksums(content, false))),
		UnreadChecksum:  content.UnreadChecksum,
		AnswerChecksums: computeAnswerChecksums(content, true),
		Lateness:        Lateness{IsKnown: origin.Platform != submissions.Moodle, IsLate: origin.IsLate},
	}
	if a.Platform == "" {
		a.EntryPath = origin.EntryPath
	}
	return a
}

func (a *Attempt) hasSameSource(b *Attempt) bool {
	return a.Platform == b.Platform && a.EntryPath == b.EntryPath
}

func (a *Attempt) hasSameUnreadFiles(b *Attempt) bool {
	checksums := []string{a.UnreadChecksum, b.UnreadChecksum}
	return a.UnreadChecksum == b.UnreadChecksum || slices.Contains(checksums, UnknownChecksum) && !slices.Contains(checksums, "")
}

func (a *Attempt) hasSameUpload(b *Attempt) bool {
	return a.UploadChecksum == b.UploadChecksum && a.hasSameUnreadFiles(b)
}

// hasSameAnswers reports whether a and b cannot differ in their answers to the exercises in scope.
func (a *Attempt) hasSameAnswers(b *Attempt, scope exercise.Set) bool {
	isFullyRead := true
	for _, e := range scope {
		if a.AnswerChecksums[e.ID] != b.AnswerChecksums[e.ID] {
			return false
		}
		isFullyRead = isFullyRead && a.AnswerChecksums[e.ID] != ""
	}
	return isFullyRead || a.hasSameUnreadFiles(b)
}

// HasAnswerChangeSince reports whether the answers in scope differ from those of attempt number, counted from 1.
func (h *History) HasAnswerChangeSince(number int, scope exercise.Set) bool {
	if number < 1 || number > len(h.Attempts) {
		return number != len(h.Attempts)
	}
	return !h.Attempts[number-1].hasSameAnswers(h.GetCurrentAttempt(), scope)
}

// AddUpload appends upload and its content as a new attempt, unless upload is already recorded.
// statuses are from this run's worksheet, and may be nil. AddUpload returns false, and discards
// upload, if upload is older than a recorded attempt.
func (h *History) AddUpload(upload *submissions.Upload, content submissions.UploadContent, statuses []roster.WorksheetStatus) bool {
	incoming := NewAttempt(upload.Origin, content)
	incoming.FileTimes = upload.GetTimes()
	last := h.findLastAttempt(incoming.hasSameSource)
	switch {
	case h.isFormat2Upload(upload, content) || last != nil && h.isOlderUpload(incoming, last, statuses):
		h.applyStatuses(statuses, false)
		return false
	case last != nil && h.isRepeatedUpload(incoming, last, statuses):
		h.updateAttempt(last, incoming, statuses)
		if last == h.GetCurrentAttempt() {
			h.replaceContent(content, !upload.HasGenericName)
		}
	default:
		if previous := h.GetCurrentAttempt(); previous != nil && incoming.Platform == "" && !previous.Lateness.isOnTime() {
			incoming.Lateness.IsKnown = false // incoming is no earlier than previous, so incoming may also be late
		}
		h.Attempts = append(h.Attempts, incoming)
		h.IsOutdated = h.IsOutdated && incoming.Platform != submissions.Moodle
		h.replaceContent(content, !upload.HasGenericName)
	}
	h.applyStatuses(statuses, incoming.Platform == submissions.Moodle)
	return true
}

// isFormat2Upload recomputes the checksum by which format 2 identified an upload.
func (h *History) isFormat2Upload(upload *submissions.Upload, content submissions.UploadContent) bool {
	if len(h.Format2Checksums) == 0 {
		return false
	}
	text, _ := json.Marshal(content) // UploadContent has only strings and booleans
	return slices.Contains(h.Format2Checksums, ComputeChecksum(append(text, upload.AttachmentID...)))
}

// isOlderUpload reports whether incoming precedes last, the latest attempt from the same source.
// Content equal to an earlier attempt's is either an old download or a new upload; attachment ids
// or modification times distinguish the two.
func (h *History) isOlderUpload(incoming, last *Attempt, statuses []roster.WorksheetStatus) bool {
	if incoming.AttachmentID != "" && last.AttachmentID != "" {
		return submissions.CompareIDs(incoming.AttachmentID, last.AttachmentID) < 0
	}
	if incoming.hasSameUpload(last) || h.findLastAttempt(func(a *Attempt) bool { return a.hasSameSource(incoming) && a.hasSameUpload(incoming) }) == nil {
		return false
	}
	hasNewerFiles := cmp.Or(cmp.Compare(incoming.FileTimes.ModifiedUnixNano, last.FileTimes.ModifiedUnixNano), cmp.Compare(incoming.FileTimes.SavedUnixNano, last.FileTimes.SavedUnixNano)) > 0
	if incoming.Platform == submissions.Moodle && h.findAttemptByStatus(statuses) != nil {
		h.IsOutdated = h.IsOutdated || hasNewerFiles // the download and the worksheet contradict each other
		return true
	}
	return !hasNewerFiles
}

// isRepeatedUpload reports whether incoming and last are the same upload, downloaded twice.
func (h *History) isRepeatedUpload(incoming, last *Attempt, statuses []roster.WorksheetStatus) bool {
	switch {
	case !incoming.hasSameUpload(last):
		return false
	case incoming.Platform == submissions.Canvas:
		return incoming.AttachmentID == last.AttachmentID || last.AttachmentID == "" || incoming.AttachmentID == ""
	case incoming.Platform == submissions.Moodle && incoming.FileTimes.SavedUnixNano > last.FileTimes.SavedUnixNano:
		return h.findAttemptByStatus(statuses) != nil || !last.contradictsStatuses(statuses)
	}
	return true
}

// updateAttempt updates last from a later download of the same upload.
func (h *History) updateAttempt(last, incoming *Attempt, statuses []roster.WorksheetStatus) {
	if incoming.FileTimes.SavedUnixNano > last.FileTimes.SavedUnixNano {
		last.FileTimes = incoming.FileTimes
		h.IsOutdated = h.IsOutdated && h.findAttemptByStatus(statuses) != last
	}
	last.UnreadChecksum = incoming.UnreadChecksum
	if incoming.Platform == submissions.Canvas {
		last.AttachmentID, last.FileExtension = incoming.AttachmentID, incoming.FileExtension
		last.Lateness.IsLate = last.Lateness.IsLate && incoming.Lateness.IsLate // an extension in Canvas removes the marker
	}
}

// replaceContent sets the current attempt's content. If carryOver is true, replaceContent also copies the
// previous answers that content lacks.
func (h *History) replaceContent(content submissions.UploadContent, carryOver bool) {
	for id, versions := range h.Content.Versions {
		if carryOver && len(content.Versions[id]) == 0 {
			for _, v := range versions {
				v.IsCarriedOver = true
				content.Versions[id] = append(content.Versions[id], v)
			}
		}
	}
	h.Content, h.GetCurrentAttempt().AnswerChecksums = content, computeAnswerChecksums(content, true)
}
