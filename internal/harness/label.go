package harness

import "strings"

// The standard labels of a [Row] or a [Tree].
const (
	LabelGiven    = "given"
	LabelActual   = "got"
	LabelExpected = "expected"
)

// A Role classifies the data in a [Row] or a [Tree].
type Role int

// The roles that [ParseRole] returns.
const (
	RoleUnknown    Role = iota
	RoleInput           // the input of the call
	RoleActual          // the answer's whole result
	RoleActualPart      // one part of the answer's result, such as "got order"
	RoleExpected        // the expected result, or one part of it
)

// ParseRole returns the role that a label declares. Cases may write "before"
// for [LabelGiven], "actual" for [LabelActual] and "want" for [LabelExpected].
func ParseRole(label string) Role {
	switch {
	case label == LabelGiven, label == "before":
		return RoleInput
	case strings.HasPrefix(label, LabelExpected), strings.HasPrefix(label, "want"):
		return RoleExpected
	case label == LabelActual, label == "actual":
		return RoleActual
	case strings.Contains(label, LabelActual), strings.Contains(label, "actual"):
		return RoleActualPart
	}
	return RoleUnknown
}
