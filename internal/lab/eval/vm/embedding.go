package vm

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
)

// ixgo embeds a field by setting a flag in the field's name, inside the type descriptor
// that reflect caches for the same fields without embedding. Creating struct{ image.Point
// } would therefore modify struct{ Point image.Point }, and change its JSON encoding.

// unshareFieldNames replaces the field names of the named struct type rt with private copies, which ixgo
// cannot modify.
func unshareFieldNames(rt reflect.Type, s *types.Struct) {
	type (
		plain    struct{}
		embedded struct{}
	)
	fields := getFieldTable(rt)
	*fields = slices.Clone(*fields)
	for i := range *fields {
		f := rt.Field(i)
		probeField := reflect.StructField{Name: f.Name, PkgPath: f.PkgPath, Tag: f.Tag, Type: reflect.TypeFor[plain]()}
		if s.Field(i).Embedded() {
			probeField.Type = reflect.TypeFor[embedded]()
		}
		name := (*getFieldTable(reflect.StructOf([]reflect.StructField{probeField})))[0].name
		if s.Field(i).Embedded() {
			name.flags |= flagEmbedded
		}
		(*fields)[i].name = name
	}
}

// fixUnnamedStructs clears the embedded flags that ixgo set in descriptors that reflect
// shares with structs without embedding. It rejects a program that needs both variants.
func (l *linker) fixUnnamedStructs(newTypes []types.Type) {
	structByEmbeddedName := map[*fieldName]*types.Struct{}
	for _, t := range newTypes {
		if s, ok := t.(*types.Struct); ok {
			for i, f := range *getFieldTable(l.toReflectType(s)) {
				if s.Field(i).Embedded() {
					structByEmbeddedName[f.name] = s
				} else {
					l.nonEmbeddedFieldNames = append(l.nonEmbeddedFieldNames, f.name)
				}
			}
		}
	}
	var conflicting *types.Struct
	for _, name := range l.nonEmbeddedFieldNames {
		if name.flags&flagEmbedded != 0 {
			name.flags &^= flagEmbedded
		}
		if structByEmbeddedName[name] != nil {
			conflicting = structByEmbeddedName[name]
		}
	}
	if conflicting != nil {
		panic(unsupportedError(fmt.Sprintf("cells can't distinguish %v from the same struct without embedding: give one of them a name", conflicting)))
	}
}
