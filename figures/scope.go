package figures

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"example.com/broadphase/figures/steptrace"
)

// A Scope gives a [View] the variables of the paused call. It is valid only while the view draws.
//
// Its methods take paths. The path "n" is the variable n of the innermost frame that has one, and "r.Closest"
// is a field of the variable r. "Descend:n" considers only the frames of the function Descend.
type Scope struct {
	stack   []steptrace.LiveFrame
	queries []scopeQuery
}

// A scopeQuery repeats a call of a [Scope]'s method at a later step, to detect whether its result has changed.
type scopeQuery func(*Scope) any

func recordQuery[T any](s *Scope, query func(*Scope) T) T {
	s.queries = append(s.queries, func(later *Scope) any { return query(later) })
	return query(s)
}

// A Label names the variables whose value is Index.
type Label struct {
	Index int
	Text  string // such as "closest, n"
}

// Function returns the name of the innermost function, such as "Tree.Insert".
func (s *Scope) Function() string {
	return recordQuery(s, func(s *Scope) string { return s.stack[0].Function.Name })
}

// Value returns the value at path, or nil if no such variable is in scope. The view must not modify it.
func (s *Scope) Value(path string) any {
	return recordQuery(s, func(s *Scope) any {
		for value := range s.findValues(path) {
			return value.Interface()
		}
		return nil
	})
}

// Int returns the value at path of the innermost frame in which it is an integer, and whether there is one.
func (s *Scope) Int(path string) (value int, ok bool) {
	if labels := s.Labels(path); len(labels) > 0 {
		return labels[0].Index, true
	}
	return 0, false
}

// Labels returns a label for each distinct value of the integer variables at paths, by ascending index. A
// variable's name in the label is the last name of its path; the path "r.Closest as closest" replaces it.
func (s *Scope) Labels(paths ...string) []Label {
	return recordQuery(s, func(s *Scope) (labels []Label) {
		for _, path := range paths {
			path, name := splitAlias(path)
			if index, ok := s.findInt(path); ok {
				labels = addLabel(labels, index, name)
			}
		}
		return labels
	})
}

// Names returns the names of the variables at paths that equal pointer, joined as in a [Label].
func (s *Scope) Names(pointer any, paths ...string) string {
	target := reflect.ValueOf(pointer)
	return recordQuery(s, func(s *Scope) (names string) {
		for _, path := range paths {
			path, name := splitAlias(path)
			for value := range s.findValues(path) {
				if target.Kind() == reflect.Pointer && value.Type() == target.Type() {
					if value.Equal(target) {
						names = appendName(names, name)
					}
					break
				}
			}
		}
		return names
	})
}

func splitAlias(text string) (path, name string) {
	path, name, hasAlias := strings.Cut(text, " as ")
	if !hasAlias {
		name = path[strings.LastIndexAny(path, ".:")+1:]
	}
	return path, name
}

func addLabel(labels []Label, index int, name string) []Label {
	position, exists := slices.BinarySearchFunc(labels, index, func(label Label, index int) int { return label.Index - index })
	if !exists {
		labels = slices.Insert(labels, position, Label{Index: index})
	}
	labels[position].Text = appendName(labels[position].Text, name)
	return labels
}

// appendName adds name to the comma-separated names, unless it is among them.
func appendName(names, name string) string {
	if slices.Contains(strings.Split(names, ", "), name) {
		return names
	}
	return strings.TrimPrefix(names+", "+name, ", ")
}

func (s *Scope) findInt(path string) (int, bool) {
	for value := range s.findValues(path) {
		if value.CanInt() || value.CanUint() {
			return int(value.Convert(reflect.TypeFor[int]()).Int()), true
		}
	}
	return 0, false
}

// findValues yields the value at path in each frame that has one, innermost first.
func (s *Scope) findValues(path string) iter.Seq[reflect.Value] {
	function, selector, isQualified := strings.Cut(path, ":")
	if !isQualified {
		selector = path
	}
	name, fields, _ := strings.Cut(selector, ".")
	return func(yield func(reflect.Value) bool) {
		for _, frame := range s.stack {
			if isQualified && !matchesFunction(frame.Function.Name, function) {
				continue
			}
			for _, variable := range frame.Variables {
				if variable.Name != name {
					continue
				}
				if value := selectFields(reflect.Indirect(reflect.ValueOf(variable.Address)), fields); value.IsValid() && !yield(value) {
					return
				}
			}
		}
	}
}

// selectFields follows the dot-separated fields from the addressable value, through pointers. It returns the
// zero Value if a field does not exist or a pointer is nil.
func selectFields(value reflect.Value, fields string) reflect.Value {
	for name := range strings.FieldsFuncSeq(fields, func(r rune) bool { return r == '.' }) {
		if value = reflect.Indirect(value); value.Kind() != reflect.Struct {
			return reflect.Value{}
		}
		field, exists := value.Type().FieldByName(name)
		if !exists {
			return reflect.Value{}
		}
		member, err := value.FieldByIndexErr(field.Index)
		if err != nil {
			return reflect.Value{}
		}
		value = reflect.NewAt(member.Type(), member.Addr().UnsafePointer()).Elem() // readable even if unexported
	}
	return value
}
