package steptrace

import (
	"encoding/binary"
	"strconv"
	"strings"
)

// A ValueID is an index in [Trace.Values]. Equal values have equal ids, so a variable,
// field or element has changed exactly if its id has. Zero means no value.
type ValueID int

// An ObjectID identifies the target of a pointer throughout a trace. Ids count from 1.
type ObjectID int

// A ValueKind says which fields of a [Value] are set.
type ValueKind string

// The kinds of value.
const (
	TextValue    ValueKind = ""        // Text: a number, a string, nil, or the result of a String method
	PointerValue ValueKind = "pointer" // Object, which is absent from a state that holds too many objects
	StructValue  ValueKind = "struct"  // Children, named by field
	ListValue    ValueKind = "list"    // Length and Children of a slice or an array
	MapValue     ValueKind = "map"     // Length and Children, named and sorted by key
)

// A Value is an immutable copy of a Go value.
type Value struct {
	Kind     ValueKind `json:"kind,omitempty"`
	Type     string    `json:"type,omitempty"` // without package names; empty for a TextValue
	Text     string    `json:"text,omitempty"` // also the name of a pointer's target, and of a struct, list or map that is an object
	Object   ObjectID  `json:"object,omitempty"`
	Length   int       `json:"length,omitempty"`   // exceeds len(Children) if only the first elements were recorded
	Names    []string  `json:"names,omitempty"`    // parallel to Children; nil for a ListValue
	Children []ValueID `json:"children,omitempty"` // each is less than the value's own id
}

// maxFormattedElements is the number of elements of a list or map that FormatValue shows.
const maxFormattedElements = 12

// FormatValue returns a value on one line, such as "{key: 3, next: →node@2}" or "[1, 2, 3]".
func (t *Trace) FormatValue(id ValueID) string { return formatValue(t.Values, id) }

func formatValue(values []Value, id ValueID) string {
	value := values[id]
	switch value.Kind {
	case TextValue:
		return value.Text
	case PointerValue:
		return "→" + value.Text
	}
	var parts []string
	for index, child := range value.Children {
		if index == maxFormattedElements && value.Kind != StructValue {
			break
		}
		part := formatValue(values, child)
		if value.Names != nil && value.Names[index] != "" {
			part = value.Names[index] + ": " + part
		}
		parts = append(parts, part)
	}
	if value.Length > len(parts) {
		parts = append(parts, "… "+strconv.Itoa(value.Length-len(parts))+" more")
	}
	if value.Kind == ListValue {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// A valueTable stores each distinct value once (hash consing).
type valueTable struct {
	values  []Value
	idByKey map[string]ValueID
	key     []byte // a scratch buffer
}

func newValueTable() *valueTable {
	return &valueTable{values: make([]Value, 1), idByKey: map[string]ValueID{}}
}

// internValue returns the id of value, adding it to the table if necessary.
func (t *valueTable) internValue(value Value) ValueID {
	key := appendString(t.key[:0], string(value.Kind))
	key = appendString(appendString(key, value.Type), value.Text)
	key = binary.AppendUvarint(key, uint64(value.Object))
	key = binary.AppendUvarint(key, uint64(value.Length))
	for index, child := range value.Children {
		key = binary.AppendUvarint(key, uint64(child))
		if value.Names != nil {
			key = appendString(key, value.Names[index])
		}
	}
	t.key = key
	id, exists := t.idByKey[string(key)]
	if !exists {
		id = ValueID(len(t.values))
		t.values = append(t.values, value)
		t.idByKey[string(key)] = id
	}
	return id
}

func (t *valueTable) internText(text string) ValueID { return t.internValue(Value{Text: text}) }

func appendString(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}
