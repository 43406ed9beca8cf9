package ipynb

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// The identifier and the display name of the course's kernel.
const (
	KernelName        = "broadphase"
	KernelDisplayName = "Go (broadphase)"
)

// New returns a notebook for the course's kernel that has not been run.
// A cell's id is a hash of its source, so ids are deterministic.
func New(cells ...Cell) File {
	f := File{Cells: append([]Cell{}, cells...), FormatMajor: 4, FormatMinor: 5}
	seen := map[Text]int{}
	for i := range f.Cells {
		c := &f.Cells[i]
		seen[c.Source]++
		c.ID = computeCellID(c.Source, seen[c.Source])
		if c.Type == Code {
			c.ExecutionCount, c.Outputs = json.RawMessage("null"), []Output{}
		}
	}
	m := &f.Metadata
	m.Kernel.Name, m.Kernel.DisplayName, m.Kernel.Language = KernelName, KernelDisplayName, "go"
	m.Language.Name, m.Language.Extension = "go", ".go"
	f.RecordSourceChecksum()
	return f
}

func computeCellID(source Text, occurrence int) string {
	return fmt.Sprintf("%.6x", sha256.Sum256(fmt.Append(nil, source, occurrence)))
}

// IsUnmodified reports whether id is the hash that [New] derives from source. Jupyter preserves a
// cell's id across edits, and assigns random ids to new cells.
func IsUnmodified(id string, source Text) bool {
	const maxOccurrences = 9
	for n := 1; n <= maxOccurrences; n++ {
		if id == computeCellID(source, n) {
			return true
		}
	}
	return false
}

// RecordSourceChecksum stores the checksum of the cells in the metadata, so that later edits can be
// detected.
func (f *File) RecordSourceChecksum() { f.Metadata.Course.Sources = f.ComputeSourceChecksum() }

// HasValidSourceChecksum reports whether the cells are unchanged since [File.RecordSourceChecksum].
func (f File) HasValidSourceChecksum() bool {
	return f.Metadata.Course.Sources == f.ComputeSourceChecksum()
}

// RecordText stores the checksum of text, the Markdown source in notebooks/text from which f is built.
func (f *File) RecordText(text []byte) { f.Metadata.Course.TextHash = hashText(text) }

// IsBuiltFrom reports whether text matches the checksum that [File.RecordText] stored. The result is false if no
// checksum was recorded.
func (f File) IsBuiltFrom(text []byte) bool { return f.Metadata.Course.TextHash == hashText(text) }

// NormalizeText removes a byte order mark from a notebook's text, and converts CRLF to LF.
func NormalizeText(text []byte) []byte {
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
}

func hashText(text []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(NormalizeText(text))) }

// RecordStubOutputChecksum stores the checksum of the outputs of the cells that import an answer. Call
// it after executing them against the stubs.
func (f *File) RecordStubOutputChecksum() { f.Metadata.Course.StubRuns = f.hashAnswerOutputs() }

// HasStubOutputs reports whether the outputs match [File.RecordStubOutputChecksum]. Other outputs may
// have been produced by a solution.
func (f File) HasStubOutputs() bool { return f.Metadata.Course.StubRuns == f.hashAnswerOutputs() }

// hashAnswerOutputs returns a hash of the outputs of the cells that import an answer, or "" if they
// have no outputs.
func (f File) hashAnswerOutputs() string {
	var outputs []Output
	for _, c := range f.Cells {
		if c.Metadata.ExerciseID == "" && FindImportedExercises(string(c.Source)) != nil {
			outputs = append(outputs, c.Outputs...)
		}
	}
	if outputs == nil {
		return ""
	}
	text, _ := json.Marshal(outputs) // cannot fail: outputs was decoded from JSON
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// ComputeSourceChecksum returns a hash of each cell's type, source and authored metadata.
func (f File) ComputeSourceChecksum() string {
	h := sha256.New()
	for _, c := range f.Cells {
		m := c.Metadata // released notebooks store this hash, so the hashed fields must not change
		fmt.Fprintf(h, "%s %q {%s %v %v}\n", c.Type, c.Source, m.ExerciseID, m.ViewState, m.Tags)
	}
	return fmt.Sprintf("%.8x", h.Sum(nil))
}

// JoinSources returns the non-empty cell sources, each terminated by a NUL byte. Executing and saving
// a notebook does not change the result.
func (f File) JoinSources() []byte {
	var all []byte
	for _, c := range slices.DeleteFunc(slices.Clone(f.Cells), func(c Cell) bool { return c.Source == "" }) {
		all = append(append(all, c.Source...), 0)
	}
	return all
}
