package submissions

import "bytes"

// An AnswerVersion is one candidate text for a student's answer to an exercise.
type AnswerVersion struct {
	Location string `json:"from"` // the file and cell
	Source   Source `json:"source"`

	IsRecovered   bool `json:"mislaid,omitempty"` // Source was reconstructed from a cell that is not a valid %%exercise cell
	IsCarriedOver bool `json:"earlier,omitempty"` // the version is from an attempt before the latest

	isFromCell      bool
	isCanonicalFile bool // Location is the exercise's own path in a copy of the course
}

// Source is an answer's text. JSON stores it as a string, not as base64.
type Source []byte

// MarshalText implements [encoding.TextMarshaler].
func (s Source) MarshalText() ([]byte, error) { return s, nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Source) UnmarshalText(text []byte) error {
	*s = bytes.Clone(text)
	return nil
}

// UploadContent stores the answer versions and notes extracted from an upload.
type UploadContent struct {
	Versions        map[string][]AnswerVersion `json:"versions"` // keyed by exercise id; excludes duplicates and the stub
	Notes           []Note                     `json:"notes,omitempty"`
	MayBeIncomplete bool                       `json:"doubt,omitempty"`  // a missing answer may be in a file that was not read
	UnreadMessage   string                     `json:"unread,omitempty"` // a message that lists the unread files that are in no note
	UnreadChecksum  string                     `json:"-"`                // checksum of the upload's bytes, if MayBeIncomplete

	conflictingOwnerPaths []string // two paths that may belong to different students
}
