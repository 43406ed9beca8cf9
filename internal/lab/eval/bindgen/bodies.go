package bindgen

import (
	"errors"
	"go/ast"
	"go/printer"
	"go/types"
	"slices"
	"strings"
)

// interpretablePackages lists the standard packages whose generic code, like the course's,
// is pure Go. Generic code is compiled only for the instantiations in a program, so cells
// must interpret its source. Other generic functions are declared without a body, and
// cells cannot call them.
var interpretablePackages = []string{"cmp", "errors", "iter", "maps", "math/rand/v2", "reflect", "slices", "sync", "sync/atomic"}

// substituteBodies contains pure Go replacements for the functions of interpretablePackages that depend on
// runtime internals. Package vm implements the functions declared here without a body.
var substituteBodies = map[string]string{
	"maps.Clone": `func Clone[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil { return nil }
	c := make(M, len(m))
	for k, v := range m { c[k] = v }
	return c
}`,
	"math/rand/v2.N": `func N[Int intType](n Int) Int {
	if n <= 0 { panic("invalid argument to N") }
	return Int(Uint64N(uint64(n)))
}`,
	"math/rand/v2.Rand.N": `func (r *Rand) N[Int intType](n Int) Int {
	if n <= 0 { panic("invalid argument to N") }
	return Int(r.Uint64N(uint64(n)))
}`,
	"reflect.TypeFor":    `func TypeFor[T any]() Type { return TypeOf((*T)(nil)).Elem() }`,
	"reflect.TypeAssert": `func TypeAssert[T any](v Value) (T, bool) { t, ok := v.Interface().(T); return t, ok }`,
	"iter.Pull": `func pull(func(func(any) bool)) (func() (any, bool), func())
func Pull[V any](seq Seq[V]) (next func() (V, bool), stop func()) {
	nextAny, stop := pull(func(yield func(any) bool) { seq(func(v V) bool { return yield(v) }) })
	return func() (V, bool) { x, ok := nextAny(); v, _ := x.(V); return v, ok }, stop
}`,
	"iter.Pull2": `func Pull2[K, V any](seq Seq2[K, V]) (next func() (K, V, bool), stop func()) {
	var k K
	nextValue, stop := Pull(func(yield func(V) bool) { seq(func(key K, v V) bool { k = key; return yield(v) }) })
	return func() (K, V, bool) { k = *new(K); v, ok := nextValue(); return k, v, ok }, stop
}`,
}

// getMemberKey returns "Name" if f is a function, and "Type.Name" if f is a method.
func getMemberKey(f *types.Func) string {
	if r := f.Signature().Recv(); r != nil {
		t := r.Type()
		if p, ok := t.(*types.Pointer); ok {
			t = p.Elem()
		}
		if named, ok := types.Unalias(t).(*types.Named); ok {
			return named.Obj().Name() + "." + f.Name()
		}
	}
	return f.Name()
}

// addBody adds the source of f and its transitive dependencies.
func (o *declarationCollector) addBody(f *types.Func) {
	p, name := o.getDeclarations(f.Pkg()), getMemberKey(f)
	if _, done := p.bodies[name]; done || !isCoursePackage(p.path) && !slices.Contains(interpretablePackages, p.path) {
		return
	}
	if text, ok := substituteBodies[p.path+"."+name]; ok {
		p.bodies[name] = text
		return
	}
	src, err := o.loadSource(p.path)
	if err != nil {
		o.err = errors.Join(o.err, err)
		return
	}
	for _, file := range src.Files {
		for _, d := range file.Decls {
			if d, ok := d.(*ast.FuncDecl); ok && d.Body != nil && getMemberKey(src.Info.Defs[d.Name].(*types.Func)) == name {
				p.bodies[name] = "" // marks f as visited, in case it is recursive
				o.addDependencies(d, src.Info, p)
				var text strings.Builder
				o.err = errors.Join(o.err, printer.Fprint(&text, o.fileSet, d))
				p.bodies[name] = text.String()
			}
		}
	}
}

// addDependencies adds the objects that d refers to, and rewrites its package qualifiers
// to the import aliases of p.
func (o *declarationCollector) addDependencies(d *ast.FuncDecl, info *types.Info, p *exportedDeclarations) {
	for node := range ast.Preorder(d) {
		id, _ := node.(*ast.Ident)
		obj := info.Uses[id]
		if obj == nil || obj.Pkg() == nil || obj.Pkg() == types.Unsafe {
			continue
		}
		if name, ok := obj.(*types.PkgName); ok {
			id.Name = p.imports.getAlias(name.Imported().Path())
			continue
		}
		isPackageLevel := obj.Parent() == obj.Pkg().Scope()
		if isPackageLevel {
			o.addObject(obj)
		}
		if obj.Exported() && isImportable(obj.Pkg().Path()) {
			continue // the bindings already link obj
		}
		if f, ok := obj.(*types.Func); ok {
			o.addBody(f.Origin())
		} else if named, ok := obj.Type().(*types.Named); ok && isPackageLevel && named.Obj() == obj {
			for m := range named.Methods() {
				o.addBody(m)
			}
		}
	}
}
