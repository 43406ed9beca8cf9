package vm

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/goplus/ixgo"
	"github.com/goplus/reflectx"
	"golang.org/x/tools/go/types/typeutil"

	"example.com/broadphase/internal/lab/eval/registry"
)

func (l *linker) toReflectType(t types.Type) reflect.Type {
	rt, _ := l.typeRecord.ToType(t)
	return rt
}

// createReflectTypes assigns each reachable type its cached reflect.Type, or a new one. No
// type may be left for ixgo to create lazily, because ixgo treats a named type that first
// occurs in an instantiated generic function as local to that instantiation.
func (l *linker) createReflectTypes() {
	cache := getUnexportedField(l.typeRecord, "tcache").Interface().(*typeutil.Map)
	var newTypes []types.Type
	stubCount := 0
	for _, t := range l.reachable.types {
		if rt, ok := l.reflectTypes[l.typeKeys.getKey(t)]; ok {
			cache.Set(t, rt)
		} else {
			newTypes = append(newTypes, t)
			stubCount += 3 * l.program.MethodSets.MethodSet(types.NewPointer(t)).Len()
		}
	}
	if _, _, freeStubCount := ixgo.IcallStat(); stubCount > freeStubCount {
		panic(unsupportedError(fmt.Sprintf("this session has reached the interpreter's limit on methods (%d stubs needed, %d free): restart it", stubCount, freeStubCount)))
	}
	l.visitedNamedTypes = map[*types.Named]bool{}
	defer func() { l.visitedNamedTypes = nil }()
	for _, t := range newTypes {
		clearInterfaceCache(l.interp)
		rt := l.toReflectType(t)
		if iface, ok := t.(*types.Interface); ok {
			l.checkInterface(iface, rt)
		} else if !types.IsInterface(t) {
			l.fixReceivers(t, rt)
		}
	}
	l.fixUnnamedStructs(newTypes)
}

func (l *linker) cacheReflectTypes() {
	if l.reflectTypes == nil {
		l.reflectTypes = map[string]reflect.Type{}
	}
	for _, t := range l.reachable.types {
		l.reflectTypes[l.typeKeys.getKey(t)] = l.toReflectType(t)
	}
	if l.interp.IcallAlloc() > 0 {
		l.interpretersWithStubs = append(l.interpretersWithStubs, l.interp)
	}
}

// LookupReflect implements [ixgo.Loader]. It returns the reflect.Type for t if t is
// compiled in or cached, and creates a new named type during createReflectTypes.
func (l *linker) LookupReflect(t types.Type) (reflect.Type, bool) {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		if elem, ok := l.LookupReflect(t.Elem()); ok {
			return reflect.PointerTo(elem), true
		}
	case *types.Named:
		if rt, ok := l.lookupCompiledType(t); ok {
			return rt, true
		}
		rt, ok := l.reflectTypes[l.typeKeys.getKey(t)]
		if !ok && l.visitedNamedTypes != nil && !l.visitedNamedTypes[t] {
			return l.createNamedType(t), true
		}
		return rt, ok
	}
	return nil, false
}

func (l *linker) lookupCompiledType(t *types.Named) (reflect.Type, bool) {
	if t == types.Universe.Lookup("error").Type() {
		return reflect.TypeFor[error](), true // ixgo does not resolve error inside an instantiation
	}
	pkg := t.Obj().Pkg()
	if pkg == nil || IsInterpreted(t) {
		return nil, false
	}
	name := l.typeKeys.getKey(t)[len(pkg.Path())+1:]
	if rt, ok := registry.LookupType(pkg.Path(), name); ok || registry.GetFiles(pkg.Path()) == nil || t.TypeArgs().Len() > 0 {
		return rt, ok
	}
	return findUnregisteredType(pkg, name)
}

// createNamedType creates the reflect.Type for t with ixgo, and corrects its name and
// field names before other types refer to it.
func (l *linker) createNamedType(t *types.Named) reflect.Type {
	l.visitedNamedTypes[t] = true
	clearInterfaceCache(l.interp)
	defer clearInterfaceCache(l.interp)
	rt := l.toReflectType(t)
	if t.TypeArgs().Len() > 0 {
		// ixgo formats type arguments differently from the compiler, and %T prints them.
		reflectx.SetTypeName(rt, rt.PkgPath(), strings.TrimPrefix(formatType(t, getQualifiedName), t.Obj().Pkg().Path()+"."))
		renamePointerType(rt)
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		unshareFieldNames(rt, s)
	}
	return rt
}

// checkInterface rejects t if ixgo resolved it to a different interface rt with the same
// string representation.
func (l *linker) checkInterface(t *types.Interface, rt reflect.Type) {
	for f := range t.Methods() {
		if m, _ := rt.MethodByName(f.Name()); m.Type != l.toReflectType(f.Type()) {
			panic(unsupportedError(fmt.Sprintf("cells can't distinguish two types that are both formatted as %v: give one of them a name", rt)))
		}
	}
}
