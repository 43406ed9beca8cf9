package vm

import (
	"go/types"
	"reflect"
	"slices"

	"github.com/goplus/reflectx"
)

// When compiled code calls a method through an interface, ixgo's method stubs decode two
// kinds of receiver incorrectly, and corrupt memory:
//
//   - A pointer-shaped value, which an interface stores directly in its data word. ixgo
//     handles struct{ p *T }, but not struct{ m map[K]V } or [1]*T.
//   - A struct whose method is promoted through two or more fields, one of them a pointer.
//     ixgo shares one stub between types that differ in which field that is.
//
// Such a type uses the stubs of a proxy type that ixgo decodes correctly.

// getProxyLayout returns the underlying type of the proxy for t, or nil if t needs no
// proxy.
func getProxyLayout(t reflect.Type, set *types.MethodSet) reflect.Type {
	zero := reflect.Zero(t).Interface()
	if isDirectInterface := asEface(&zero).data == nil; isDirectInterface && (t.Kind() == reflect.Array || t.Kind() == reflect.Struct) {
		return reflect.TypeFor[struct{ P *byte }]()
	}
	for sel := range set.Methods() {
		if len(sel.Index()) > 2 && sel.Indirect() {
			return reflect.StructOf([]reflect.StructField{{Name: "V", Type: t}})
		}
	}
	return nil
}

func (l *linker) fixReceivers(t types.Type, rt reflect.Type) {
	set := l.program.MethodSets.MethodSet(t)
	layout := getProxyLayout(rt, set)
	if set.Len() == 0 || layout == nil {
		return
	}
	var methods []reflectx.Method
	for _, name := range listMethodNames(rt) {
		for sel := range set.Methods() {
			if f := sel.Obj().(*types.Func); f.Name() == name {
				methods = append(methods, l.makeProxyMethod(rt, f))
				break
			}
		}
	}
	ctx := getUnexportedField(l.interp, "rctx").Interface().(*reflectx.Context)
	proxy := ctx.NewMethodSet(reflectx.NamedTypeOf("main", "proxy", layout), len(methods), len(methods))
	if err := ctx.SetRawMethods(proxy, methods); err != nil {
		panic(err)
	}
	copyEntryPoints(rt, proxy)
	copyEntryPoints(reflect.PointerTo(rt), reflect.PointerTo(proxy))
}

func copyEntryPoints(t, proxy reflect.Type) {
	names := listMethodNames(t)
	for i, name := range listMethodNames(proxy) {
		getMethodTable(getTypeWord(t))[slices.Index(names, name)].interfaceEntryPoint = getMethodTable(getTypeWord(proxy))[i].interfaceEntryPoint
	}
}

func listMethodNames(t reflect.Type) (names []string) {
	for i := range reflectx.NumMethodX(t) {
		names = append(names, reflectx.MethodX(t, i).Name)
	}
	return names
}

func (l *linker) makeProxyMethod(rt reflect.Type, f *types.Func) reflectx.Method {
	dispatch, signature := patcher{linker: l}.makeDispatcher(f), l.toReflectType(f.Type())
	return reflectx.MakeMethod(f.Name(), "main", false, signature, func(in []reflect.Value) []reflect.Value {
		args := make([]any, len(in))
		for i, v := range in {
			args[i] = v.Interface()
		}
		args[0] = reinterpretAs(args[0], getTypeWord(rt))
		result := dispatch(newNativeCallerFrame(), args)
		out := make([]reflect.Value, signature.NumOut())
		for i := range out {
			out[i] = toReflectValue(reinterpretAs(getResult(result, i, len(out)), getTypeWord(signature.Out(i))), signature.Out(i))
		}
		return out
	})
}
