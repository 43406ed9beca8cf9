package vm

import (
	"go/types"
	"maps"
	"reflect"
	"slices"
)

// typeVersionsByShape maps a shape key to all types that have had that shape. A
// reflect.Type cannot gain a method, so a method declared in a later cell creates a new
// version of the type.
type typeVersionsByShape map[string]map[reflect.Type]bool

// typeMigrations maps each outdated type to the newest type of the same shape.
type typeMigrations map[reflect.Type]reflect.Type

// resolveType returns the newest version of t. For a composite type, it resolves the
// component types recursively.
func (r typeMigrations) resolveType(t reflect.Type) reflect.Type {
	if newest, ok := r[t]; ok {
		return newest
	}
	if t.Name() != "" {
		return t
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Chan:
		if elem := r.resolveType(t.Elem()); elem != t.Elem() {
			return replaceElem(t, elem)
		}
	case reflect.Map:
		if key, elem := r.resolveType(t.Key()), r.resolveType(t.Elem()); key != t.Key() || elem != t.Elem() {
			return reflect.MapOf(key, elem)
		}
	case reflect.Func:
		return r.resolveFuncType(t)
	}
	return t
}

func (r typeMigrations) resolveFuncType(t reflect.Type) reflect.Type {
	before := slices.AppendSeq(slices.Collect(t.Ins()), t.Outs())
	after := slices.Clone(before)
	for i, part := range before {
		after[i] = r.resolveType(part)
	}
	if slices.Equal(before, after) {
		return t
	}
	return reflect.FuncOf(after[:t.NumIn()], after[t.NumIn():], t.IsVariadic())
}

func replaceElem(t, elem reflect.Type) reflect.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return reflect.PointerTo(elem)
	case reflect.Slice:
		return reflect.SliceOf(elem)
	case reflect.Array:
		return reflect.ArrayOf(t.Len(), elem)
	}
	return reflect.ChanOf(t.ChanDir(), elem)
}

// upgradeValue returns v with the newest version of its dynamic type.
func (m *Machine) upgradeValue(v any) any {
	if r := m.migrations.Load(); r != nil && v != nil {
		return reinterpretAs(v, getTypeWord(r.resolveType(reflect.TypeOf(v))))
	}
	return v
}

// upgradeInterfaceValue is upgradeValue, but returns v unchanged if the newest type does
// not implement iface.
func (m *Machine) upgradeInterfaceValue(iface reflect.Type, v any) any {
	if newest := m.upgradeValue(v); asEface(&newest).typ != asEface(&v).typ && reflect.TypeOf(newest).Implements(iface) {
		return newest
	}
	return v
}

// migrateVariables records the types that p supersedes, and upgrades the interface values
// that are reachable from p.LiveVariables.
func (l *linker) migrateVariables(p Program) {
	if l.typeVersions == nil {
		l.typeVersions = typeVersionsByShape{}
	}
	before, after := typeMigrations{}, typeMigrations{}
	if r := l.migrations.Load(); r != nil {
		before, after = *r, maps.Clone(*r)
	}
	for _, t := range l.reachable.types {
		if named, ok := t.(*types.Named); ok && l.isSuperseded(named) {
			continue
		}
		shape, rt := l.shapes.GetKey(t), l.toReflectType(t)
		if l.typeVersions[shape] == nil {
			l.typeVersions[shape] = map[reflect.Type]bool{}
		}
		l.typeVersions[shape][rt] = true
		for old := range l.typeVersions[shape] {
			after[old] = rt
		}
		delete(after, rt)
	}
	if maps.Equal(before, after) {
		return
	}
	l.migrations.Store(&after)
	migrator := valueMigrator{after, map[visitKey]bool{}, map[reflect.Type]bool{}}
	for _, v := range p.LiveVariables {
		if v.pointer.IsValid() {
			migrator.migrateValue(v.pointer)
		}
	}
}
