// Package ipynb reads and writes Jupyter's notebook files, and the first line of
// an exercise's cell. It imports no other course package.
package ipynb

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// A File is an .ipynb file. Fields are in Jupyter's order, so that saving a
// notebook in JupyterLab changes little.
type File struct {
	Cells       []Cell   `json:"cells"`
	Metadata    Metadata `json:"metadata"`
	FormatMajor int      `json:"nbformat"`
	FormatMinor int      `json:"nbformat_minor"`
}

// Metadata is the subset of a notebook's metadata that the course stores.
type Metadata struct {
	Course struct {
		Sources  string `json:"sources"`             // checksum of the cells when refresh wrote them
		StubRuns string `json:"stub_runs,omitempty"` // checksum of the outputs of the cells that import an answer
		TextHash string `json:"text,omitempty"`      // checksum of the Markdown source in notebooks/text
	} `json:"broadphase"`
	Kernel struct {
		DisplayName string `json:"display_name"`
		Language    string `json:"language"`
		Name        string `json:"name"`
	} `json:"kernelspec"`
	Language struct {
		Extension string `json:"file_extension"`
		Name      string `json:"name"`
	} `json:"language_info"`
}

// The types of cell.
const (
	Code     = "code"
	Markdown = "markdown"
)

// A Cell is one cell of a notebook.
type Cell struct {
	Type           string          `json:"cell_type"`
	ExecutionCount json.RawMessage `json:"execution_count,omitempty"` // a number, or null; only in code cells
	ID             string          `json:"id"`
	Metadata       CellMetadata    `json:"metadata"`
	Outputs        []Output        `json:"outputs,omitzero"`
	Source         Text            `json:"source"`
}

// CellMetadata is the subset of a cell's metadata that the course stores.
type CellMetadata struct {
	IsDeletable *bool           `json:"deletable,omitempty"` // JupyterLab's default is true
	IsEditable  *bool           `json:"editable,omitempty"`  // JupyterLab's default is true
	ExerciseID  string          `json:"exercise,omitempty"`  // the exercise id, set on the statement cell and on the code or answer cell
	ViewState   map[string]bool `json:"jupyter,omitempty"`   // JupyterLab's display flags, such as source_hidden
	Tags        []string        `json:"tags,omitempty"`
}

// HasTag reports whether tag is among the cell's tags.
func (c Cell) HasTag(tag string) bool { return slices.Contains(c.Metadata.Tags, tag) }

// An Output is one stream, display or error output of a code cell.
type Output struct {
	Data           MIMEBundle      `json:"data,omitzero"`
	ErrName        string          `json:"ename,omitempty"`
	ErrValue       string          `json:"evalue,omitempty"`
	ExecutionCount json.RawMessage `json:"execution_count,omitempty"`
	Metadata       map[string]any  `json:"metadata,omitzero"`
	StreamName     string          `json:"name,omitempty"`
	Type           string          `json:"output_type"`
	Text           Text            `json:"text,omitempty"`
	Traceback      []string        `json:"traceback,omitempty"`
}

// Text is a string that a notebook stores as a list of lines.
type Text string

// MarshalJSON encodes t as an array of lines.
func (t Text) MarshalJSON() ([]byte, error) {
	return encodeJSON(slices.AppendSeq([]string{}, strings.Lines(string(t))))
}

// UnmarshalJSON decodes data, a JSON string or array of lines.
func (t *Text) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = Text(strings.Join(lines, ""))
	return nil
}

// A MIMEBundle maps MIME types to an output's representations: a string, or an arbitrary JSON value for a JSON
// MIME type.
type MIMEBundle map[string]any

// UnmarshalJSON decodes a bundle, and joins representations that are stored as arrays of lines.
func (b *MIMEBundle) UnmarshalJSON(data []byte) error {
	var representations map[string]json.RawMessage
	if err := json.Unmarshal(data, &representations); err != nil {
		return err
	}
	*b = MIMEBundle{}
	for mime, raw := range representations {
		var text Text
		if !strings.HasSuffix(mime, "json") && json.Unmarshal(raw, &text) == nil {
			(*b)[mime] = string(text)
		} else {
			(*b)[mime] = raw
		}
	}
	return nil
}

// Read parses the .ipynb file at path.
func Read(path string) (File, error) {
	var f File
	data, err := os.ReadFile(path)
	if err != nil {
		return f, err
	}
	err = json.Unmarshal(data, &f)
	return f, err
}

// An Input is the type and source of a cell.
type Input struct {
	Type   string `json:"cell_type"`
	Source Text   `json:"source"`
}

// ParseInputs returns the cells of data, a notebook saved by any editor. It ignores metadata and
// outputs, even malformed ones.
func ParseInputs(data []byte) ([]Input, error) {
	var f struct{ Cells []Input }
	err := json.Unmarshal(data, &f)
	return f.Cells, err
}

// Bytes returns f serialized as .ipynb JSON.
func (f File) Bytes() ([]byte, error) { return encodeJSON(f) }

func encodeJSON(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", " ")
	err := enc.Encode(v)
	return buf.Bytes(), err
}
