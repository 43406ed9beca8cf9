package registry

import (
	"go/token"
	"go/types"
	"reflect"
	"sync"
)

// LookupType returns the compiled type called name in the package at path. The name of an
// instantiated type has reflect's format, such as "Seq[string]".
func LookupType(path, name string) (reflect.Type, bool) {
	if v, ok := LookupMember(path, name); ok && token.IsExported(name) {
		return v.Type().Elem(), true
	}
	t, ok := getReachableTypes()[path+"."+name]
	return t, ok
}

// getReachableTypes returns the named types that are reachable from any member, by
// qualified name. They include types that have no member: unexported types, types of
// hidden packages, and instantiations.
var getReachableTypes = sync.OnceValue(func() map[string]reflect.Type {
	named := map[string]reflect.Type{}
	seen := map[reflect.Type]bool{}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		if t.PkgPath() != "" {
			named[t.PkgPath()+"."+t.Name()] = t
			visit(reflect.PointerTo(t))
		}
		for m := range t.Methods() {
			visit(m.Type)
		}
		switch t.Kind() {
		case reflect.Map:
			visit(t.Key())
			visit(t.Elem())
		case reflect.Array, reflect.Chan, reflect.Pointer, reflect.Slice:
			visit(t.Elem())
		case reflect.Func:
			for in := range t.Ins() {
				visit(in)
			}
			for out := range t.Outs() {
				visit(out)
			}
		case reflect.Struct:
			for f := range t.Fields() {
				visit(f.Type)
			}
		}
	}
	for _, p := range packages {
		for _, m := range p.Members {
			visit(reflect.TypeOf(m.Value))
		}
	}
	return named
})

// ListComponentTypes returns the types of which t is directly composed. For a named type
// or an alias, these are its type arguments.
func ListComponentTypes(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case interface{ TypeArgs() *types.TypeList }:
		for arg := range t.TypeArgs().Types() {
			parts = append(parts, arg)
		}
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return append(ListComponentTypes(t.Params()), ListComponentTypes(t.Results())...)
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for f := range t.Fields() {
			parts = append(parts, f.Type())
		}
	case *types.Interface:
		for m := range t.Methods() {
			parts = append(parts, m.Type())
		}
	}
	return parts
}
