// Package feedback routes feedback pages to recipients on each platform, and writes the zip
// archive that the platform imports.
package feedback

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/attempts"
	"example.com/broadphase/internal/class/roster"
	"example.com/broadphase/internal/class/submissions"
)

// A File is one file of the archive.
type File struct {
	FileName     string
	RecipientKey string // identifies the recipients; the archive has one file for each key

	// Recipient is the only student who receives the file. If Recipient is nil, the platform may show
	// the file to a whole team, so the page omits per-member adjustments.
	Recipient *roster.Student
	// IsUnadjusted is true if the page also omits the submission's adjustments, which belong to one member.
	IsUnadjusted bool
}

// A Router computes the deliveries of a class.
type Router struct {
	Platform submissions.Platform // "" if the download is from neither Canvas nor Moodle

	roster           roster.Roster
	mayUseGroupIDs   bool           // Moodle may read the number in a file's name as a group id
	attachmentCounts map[string]int // the number of submissions that share each Canvas attachment, keyed by attachment id
}

// NewRouter returns a Router for the submissions of class.
func NewRouter(class *roster.Class) *Router {
	r := &Router{Platform: class.Roster.Platform, roster: class.Roster, attachmentCounts: map[string]int{}}
	hasMoodleUpload, hasParticipantUpload := false, false
	for _, s := range class.Submissions {
		r.Platform = cmp.Or(r.Platform, s.Platform)
		if s.AttachmentID != "" {
			r.attachmentCounts[s.AttachmentID]++
		}
		if s.Platform == submissions.Moodle && s.ID != 0 {
			hasMoodleUpload, hasParticipantUpload = true, hasParticipantUpload || s.Author != nil
		}
	}
	r.mayUseGroupIDs = class.Roster.HasTeams() || hasMoodleUpload && !hasParticipantUpload
	return r
}

// SharesAttachment reports whether s is one member's entry for a Canvas group that is graded individually.
func (r *Router) SharesAttachment(s *roster.Submission) bool {
	return r.attachmentCounts[s.AttachmentID] > 1
}

// RouteSubmission returns the feedback files for s, and the members of s who receive no file.
func (r *Router) RouteSubmission(s *roster.Submission, history *attempts.History) (deliveries []File, undeliverable []*roster.Student) {
	if r.Platform == "" {
		return nil, nil
	}
	shared, hasShared := r.buildOwnerDelivery(s, history)
	if hasShared {
		deliveries = append(deliveries, shared)
	}
	for _, member := range s.Members {
		isOwner := member.OwnSubmission == s || s.Team != nil && slices.Contains(s.Team.Members, member.Person)
		if hasShared && (isOwner || shared.Recipient == member || s.Team != nil && r.Platform == submissions.Canvas) {
			continue
		}
		if own := r.buildMemberDelivery(member); own.FileName != "" {
			deliveries = append(deliveries, own)
		} else {
			undeliverable = append(undeliverable, member)
		}
	}
	return deliveries, undeliverable
}

// buildOwnerDelivery returns the delivery to the owner of submission s, if the platform has a recipient id for that
// owner.
func (r *Router) buildOwnerDelivery(s *roster.Submission, history *attempts.History) (File, bool) {
	if r.Platform == submissions.Moodle {
		hasProblem := slices.ContainsFunc(s.Members, func(m *roster.Student) bool { return m.MatchProblem != "" })
		return newMoodleDelivery(s.RawName, s.PlatformID), s.Team != nil && s.Platform == submissions.Moodle && s.PlatformID != "" && !hasProblem
	}
	attempt := history.FindLastPlatformAttempt(submissions.Canvas)
	if attempt == nil {
		return File{}, false
	}
	origin := s.Origin
	origin.AttachmentID, origin.FileExtension = attempt.AttachmentID, attempt.FileExtension
	d := newCanvasFile(origin)
	isOwner := func(m *roster.Student) bool { return m.OwnSubmission == s }
	switch {
	case r.SharesAttachment(s): // Canvas shows a comment to the whole group, even if it grades individually
		d.IsUnadjusted = true
		return d, d.FileName != "" && attempt == history.GetCurrentAttempt()
	case s.Team != nil:
	case len(s.Members) == 1 && (isOwner(s.Members[0]) || s.PlatformID == ""): // an anonymous entry belongs to the student whom staff assigned
		d.Recipient = s.Members[0]
	case s.Author != nil && !slices.ContainsFunc(s.Members, isOwner):
		return d, false
	}
	return d, d.FileName != ""
}

// buildMemberDelivery returns the delivery whose only recipient is member. FileName is "" if the platform has no
// recipient id for member alone.
func (r *Router) buildMemberDelivery(member *roster.Student) (d File) {
	own := member.OwnSubmission
	switch {
	case r.Platform == submissions.Canvas:
		if own != nil && own != member.Submission && !r.SharesAttachment(own) {
			d = newCanvasFile(own.Origin)
		}
	case r.mayUseGroupIDs || member.Person == nil || member.MatchProblem != "":
	case r.roster.Platform == submissions.Moodle:
		d = newMoodleDelivery(member.Person.Name, member.Person.PlatformID)
	case own != nil && own.Platform == submissions.Moodle && own.PlatformID != "":
		d = newMoodleDelivery(member.Person.Name, own.PlatformID)
	}
	d.Recipient = member
	return d
}

// newCanvasFile returns the delivery of a comment on the attachment of o. Canvas splits the file name at
// underscores, and reads the first two numbers as the user id and the attachment id.
func newCanvasFile(o submissions.Origin) File {
	switch {
	case o.AttachmentID == "" || !slices.Contains(supportedExtensions, o.FileExtension):
		return File{}
	case o.PlatformID == "": // the entry is from anonymous grading
		return File{FileName: fmt.Sprintf("%s_%s_feedback%s", o.RawName, o.AttachmentID, o.FileExtension), RecipientKey: o.AttachmentID}
	}
	return File{FileName: fmt.Sprintf("for-%.50s_%s_%s_feedback%s", submissions.FoldName(o.RawName), o.PlatformID, o.AttachmentID, o.FileExtension), RecipientKey: o.AttachmentID}
}

// newMoodleDelivery returns the delivery of a feedback file for name and number. Moodle reads the number after
// the first underscore as a participant number or, in a team assignment, as a group id.
func newMoodleDelivery(name, number string) File {
	name = strings.ReplaceAll(submissions.Origin{RawName: name}.GetFileName(), "_", " ")
	return File{FileName: fmt.Sprintf("%s_%s_assignsubmission_file_/feedback.html", name, number), RecipientKey: number}
}
