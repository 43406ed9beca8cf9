package ipynb

import (
	"encoding/json"
	"errors"
	"maps"
)

// A Draft is a notebook that a user has edited. Unlike a [File] it preserves unknown fields, so it can
// be modified and serialized without loss.
type Draft struct {
	Cells     []DraftCell
	rawFields map[string]json.RawMessage
}

// A DraftCell is a cell of a [Draft]. Changes to ID and Source are written back.
type DraftCell struct {
	Input
	ID         string
	ExerciseID string   // the exercise id in the cell's metadata
	Tags       []string // the tags in the cell's metadata

	rawFields map[string]json.RawMessage
}

// ParseDraft parses data, a notebook saved by any editor.
func ParseDraft(data []byte) (d Draft, err error) {
	if err := json.Unmarshal(data, &d.rawFields); err != nil {
		return d, err
	}
	err = json.Unmarshal(d.rawFields["cells"], &d.Cells)
	return d, err
}

// Bytes returns d serialized as .ipynb JSON.
func (d Draft) Bytes() ([]byte, error) {
	all := maps.Clone(d.rawFields)
	var err error
	if all["cells"], err = encodeJSON(append([]DraftCell{}, d.Cells...)); err != nil {
		return nil, err
	}
	return encodeJSON(all)
}

// UnmarshalJSON decodes a cell, and ignores an id or metadata of an unexpected type.
func (c *DraftCell) UnmarshalJSON(data []byte) error {
	if err := errors.Join(json.Unmarshal(data, &c.rawFields), json.Unmarshal(data, &c.Input)); err != nil {
		return err
	}
	if c.Type == "" {
		return errors.New("a cell has no type")
	}
	var metadata struct {
		Exercise string
		Tags     []string
	}
	_ = json.Unmarshal(c.rawFields["metadata"], &metadata)
	_ = json.Unmarshal(c.rawFields["id"], &c.ID)
	c.ExerciseID = metadata.Exercise
	c.Tags = metadata.Tags
	return nil
}

// MarshalJSON encodes the cell's original fields with the current ID and Source.
func (c DraftCell) MarshalJSON() (data []byte, err error) {
	all := maps.Clone(c.rawFields)
	if all["source"], err = encodeJSON(c.Source); err != nil {
		return nil, err
	}
	if c.ID != "" {
		if all["id"], err = encodeJSON(c.ID); err != nil {
			return nil, err
		}
	}
	return encodeJSON(all)
}
