package roster

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/internal/class/adjust"
	"example.com/broadphase/internal/class/submissions"
)

// A SubmissionIdentity is the part of a submission that is stored between runs and needed for matching.
type SubmissionIdentity struct {
	ID                 int `json:"id"` // 1-based, in order of first appearance; 0 for a placeholder
	submissions.Origin `json:"origin"`
	FormerUserIDs      []string `json:"former_user_ids,omitempty"` // user ids of a Canvas group's representatives in earlier downloads
}

// A Submission groups all attempts of one student or team. A student who has a manual score and no upload gets a
// placeholder, which has no attempts.
type Submission struct {
	SubmissionIdentity
	Upload *submissions.Upload // nil unless this run's download contains an upload for this submission

	Team   *Team   // the team that the origin identifies, or nil
	Author *Person // if Team is nil, the only matching roster row, or nil

	Members         []*Student          // the students who receive the score, after staff assignments
	Adjustments     []adjust.Adjustment // the adjustments for all members
	ExclusionReason string              // if non-empty, the submission is not graded and has no members
	MayBeDuplicate  bool                // only EntryPath distinguishes two submissions with this name
}

// GetStatuses returns the worksheet's status for each of the submission's owners that has a status.
func (s *Submission) GetStatuses() (statuses []WorksheetStatus) {
	for _, p := range s.GetOwners() {
		if status := p.ParseStatus(); status.HasSubmission {
			statuses = append(statuses, status)
		}
	}
	return statuses
}

// GetOwners returns the people whom the origin of s identifies as its owners.
func (s *Submission) GetOwners() []*Person {
	switch {
	case s.Team != nil:
		return s.Team.Members
	case s.Author != nil:
		return []*Person{s.Author}
	}
	return nil
}

func (r Roster) findOwner(identity SubmissionIdentity) (*Team, *Person) {
	if team := r.findTeam(identity.Origin, identity.FormerUserIDs); team != nil {
		return team, nil
	}
	if people := r.FindPeopleByOrigin(identity.Origin); len(people) == 1 {
		return nil, people[0]
	}
	return nil, nil
}

// A mergeKeyFunc returns the key that matches an upload to a stored submission, or "".
type mergeKeyFunc func(submissions.Origin) string

// getMergeKeys returns the key functions for platform entry names, in priority order.
func (r Roster) getMergeKeys() []mergeKeyFunc {
	getCanvasTeamID := func(o submissions.Origin) string {
		if o.Platform != submissions.Canvas {
			return ""
		}
		if team := r.findTeam(o, nil); team != nil {
			return team.ID
		}
		return ""
	}
	getKey := func(value string, qualifiers ...string) string {
		if value == "" {
			return ""
		}
		return value + "/" + strings.Join(qualifiers, "/")
	}
	return []mergeKeyFunc{
		func(o submissions.Origin) string { return getKey(string(o.Platform), o.EntryPath) }, // a roster can change how a name is parsed
		func(o submissions.Origin) string { return getKey(o.PlatformID, string(o.Platform), getCanvasTeamID(o)) },
		func(o submissions.Origin) string { return getKey(o.AttachmentID, o.RawName) },
		getCanvasTeamID, // a group's representative can change
	}
}

// MergeUploads attaches each upload to the matching stored submission, or else to a new
// submission. The stored submissions come first, in their original order.
func (r Roster) MergeUploads(stored []SubmissionIdentity, uploads []submissions.Upload) ([]*Submission, error) {
	var all []*Submission
	byName := map[string][]*Submission{}
	for _, identity := range stored {
		s, key := &Submission{SubmissionIdentity: identity}, submissions.FoldName(identity.RawName)
		all, byName[key] = append(all, s), append(byName[key], s)
	}
	var pending []*submissions.Upload
	for i := range uploads {
		pending = append(pending, &uploads[i])
	}
	if len(uploads) == 1 && uploads[0].HasGenericName && len(stored) > min(len(byName[submissions.FoldName(uploads[0].RawName)]), 1) {
		return nil, fmt.Errorf("%s does not identify a student: rename it to the student's name, as in grades.csv", uploads[0].EntryPath)
	}
	for _, key := range r.getMergeKeys() {
		pending = attachUploadsByKey(all, pending, key)
	}
	pending = attachGroupMembers(all, pending)
	pending = slices.DeleteFunc(pending, func(u *submissions.Upload) bool {
		return attachUploadIfUnique(r.filterIndistinguishableSubmissions(byName[submissions.FoldName(u.RawName)], u), u)
	})
	pending = attachUploadsByKey(all, pending, func(o submissions.Origin) string { // "Jane Doe.zip" matches Canvas's doejane
		if _, author := r.findOwner(SubmissionIdentity{Origin: o}); author != nil && !o.HasDuplicateName {
			return r.GetStudentID(author, o)
		}
		return ""
	})
	for _, u := range pending {
		all = append(all, &Submission{SubmissionIdentity: SubmissionIdentity{ID: len(all) + 1, Origin: u.Origin}, Upload: u})
	}
	origins := make([]*submissions.Origin, len(all))
	for i, s := range all {
		origins[i] = &s.Origin
		s.Team, s.Author = r.findOwner(s.SubmissionIdentity)
	}
	submissions.AssignUniqueNames(origins)
	return all, nil
}

// attachUploadsByKey attaches each upload to the only stored submission with the same key, and returns the other uploads.
func attachUploadsByKey(stored []*Submission, uploads []*submissions.Upload, getKey mergeKeyFunc) []*submissions.Upload {
	if len(uploads) == 0 {
		return nil
	}
	byKey := map[string][]*Submission{}
	for _, s := range stored {
		if key := getKey(s.Origin); key != "" && s.Upload == nil {
			byKey[key] = append(byKey[key], s)
		}
	}
	return slices.DeleteFunc(uploads, func(u *submissions.Upload) bool { return attachUploadIfUnique(byKey[getKey(u.Origin)], u) })
}

// attachGroupMembers handles a Canvas assignment that was changed to individual grading. Each
// member then has an entry with the group's attachment id, and the representative's entry is
// attached to the group's submission. It returns the unattached uploads.
func attachGroupMembers(stored []*Submission, uploads []*submissions.Upload) []*submissions.Upload {
	attachmentCounts, byUserID := map[string]int{}, map[string][]*Submission{}
	for _, u := range uploads {
		attachmentCounts[u.AttachmentID]++
	}
	for _, s := range stored {
		if s.Platform == submissions.Canvas && s.PlatformID != "" {
			byUserID[s.PlatformID] = append(byUserID[s.PlatformID], s)
		}
	}
	return slices.DeleteFunc(uploads, func(u *submissions.Upload) bool {
		return u.AttachmentID != "" && attachmentCounts[u.AttachmentID] > 1 && attachUploadIfUnique(byUserID[u.PlatformID], u)
	})
}

// filterIndistinguishableSubmissions returns the candidates whose normalized name equals that of u, and that neither an id nor a path
// distinguishes from u.
func (r Roster) filterIndistinguishableSubmissions(candidates []*Submission, u *submissions.Upload) []*Submission {
	isAmbiguous := len(candidates) > 0 && len(r.FindPeopleByName(u.RawName)) > 1
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(s *Submission) bool {
		if isAmbiguous && u.PlatformID != s.PlatformID { // the entry without an id may be another student's
			return true
		}
		return u.PlatformID != "" && s.PlatformID != "" || u.Platform == s.Platform && !strings.EqualFold(u.RawName, s.RawName)
	})
	if len(candidates) > 1 || u.HasDuplicateName {
		candidates = slices.DeleteFunc(candidates, func(s *Submission) bool { return s.EntryPath != u.EntryPath })
	}
	return candidates
}

// attachUploadIfUnique attaches u if there is exactly one candidate, and that candidate has no upload yet. The
// submission keeps its name, unless u is from a platform.
func attachUploadIfUnique(candidates []*Submission, u *submissions.Upload) bool {
	if len(candidates) != 1 || candidates[0].Upload != nil {
		return false
	}
	s := candidates[0]
	isNewRepresentative := s.Platform == submissions.Canvas && s.RawName == u.RawName && u.PlatformID != "" && s.PlatformID != u.PlatformID
	if isNewRepresentative && !slices.Contains(s.FormerUserIDs, s.PlatformID) {
		s.FormerUserIDs = append(s.FormerUserIDs, s.PlatformID)
	}
	if s.Upload = u; u.Platform != "" {
		s.Origin = u.Origin
	} else if s.Platform == "" {
		s.EntryPath, s.HasDuplicateName = u.EntryPath, s.HasDuplicateName || u.HasDuplicateName
	}
	return true
}
