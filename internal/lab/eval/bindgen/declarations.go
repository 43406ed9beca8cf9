package bindgen

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
)

// exportedDeclarations stores the declarations of one package that are reachable from cells: its exported
// API, and the unexported objects that the API depends on.
type exportedDeclarations struct {
	path, name string
	isRoot     bool
	objects    map[string]types.Object
	bodies     map[string]string // the full source of functions and methods, by [getMemberKey]
	imports    importAliases

	files         map[string]string // see [registry.Package.Files]
	variableNames []string          // the package-level variables that files declare
}

// A declarationCollector collects the exports of the root packages and their transitive
// dependencies.
type declarationCollector struct {
	*importGraph
	declarationsByPath map[string]*exportedDeclarations
	err                error
}

func collectDeclarations(graph *importGraph) ([]*exportedDeclarations, error) {
	o := &declarationCollector{importGraph: graph, declarationsByPath: map[string]*exportedDeclarations{}}
	for _, path := range graph.roots {
		pkg, err := graph.importer.Import(path)
		if err != nil {
			return nil, err
		}
		o.getDeclarations(pkg)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				o.addObject(pkg.Scope().Lookup(name))
			}
		}
	}
	return slices.SortedFunc(maps.Values(o.declarationsByPath), func(a, b *exportedDeclarations) int { return strings.Compare(a.path, b.path) }), o.err
}

func (o *declarationCollector) getDeclarations(pkg *types.Package) *exportedDeclarations {
	path := pkg.Path()
	if o.declarationsByPath[path] == nil {
		o.declarationsByPath[path] = &exportedDeclarations{
			path: path, name: pkg.Name(), isRoot: slices.Contains(o.roots, path),
			objects: map[string]types.Object{}, bodies: map[string]string{},
		}
	}
	return o.declarationsByPath[path]
}

// addObject adds the package-level object obj and the types that it refers to.
func (o *declarationCollector) addObject(obj types.Object) {
	if obj.Pkg() == nil || obj.Pkg() == types.Unsafe || o.getDeclarations(obj.Pkg()).objects[obj.Name()] != nil {
		return
	}
	o.getDeclarations(obj.Pkg()).objects[obj.Name()] = obj
	for param := range getTypeParams(obj).TypeParams() {
		o.addReferencedTypes(param.Constraint())
	}
	o.addReferencedTypes(obj.Type())
	if f, ok := obj.(*types.Func); ok && getTypeParams(obj).Len() > 0 {
		o.addBody(f)
	}
	if _, ok := obj.(*types.TypeName); !ok {
		return
	}
	switch t := obj.Type().(type) {
	case *types.Alias:
		o.addReferencedTypes(t.Rhs())
	case *types.Named:
		o.addReferencedTypes(t.Underlying())
		for m := range t.Methods() {
			o.addReferencedTypes(m.Type())
			for param := range getTypeParams(m).TypeParams() {
				o.addReferencedTypes(param.Constraint())
			}
			if t.TypeParams().Len() > 0 || getTypeParams(m).Len() > 0 {
				o.addBody(m)
			}
		}
	}
}

// addReferencedTypes adds the named types and aliases that occur in t.
func (o *declarationCollector) addReferencedTypes(t types.Type) {
	parts := registry.ListComponentTypes(t)
	switch t := t.(type) {
	case *types.Named:
		o.addObject(t.Origin().Obj())
	case *types.Alias:
		o.addObject(t.Origin().Obj())
	case *types.Interface:
		parts = slices.AppendSeq(parts, t.EmbeddedTypes())
	case *types.Union:
		for term := range t.Terms() {
			parts = append(parts, term.Type())
		}
	}
	for _, part := range parts {
		o.addReferencedTypes(part)
	}
}

// getTypeParams returns the type parameters of obj if it is a generic function or type,
// and otherwise nil.
func getTypeParams(obj types.Object) *types.TypeParamList {
	_, isVar := obj.(*types.Var)
	if t, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList }); ok && !isVar {
		return t.TypeParams()
	}
	return nil
}

// importAliases lists import paths. The path at index i has the unique alias p_i.
type importAliases []string

func (n *importAliases) getAlias(path string) string {
	if !slices.Contains(*n, path) {
		*n = append(*n, path)
	}
	return fmt.Sprint("p_", slices.Index(*n, path))
}

func (n importAliases) String() string {
	var b strings.Builder
	for i, path := range n {
		fmt.Fprintf(&b, "\tp_%d %q\n", i, path)
	}
	return b.String()
}

func (p *exportedDeclarations) qualifyPackage(pkg *types.Package) string {
	if pkg.Path() == p.path {
		return ""
	}
	return p.imports.getAlias(pkg.Path())
}

func (p *exportedDeclarations) formatSource() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.objects)) {
		switch obj := p.objects[name].(type) {
		case *types.Const:
			fmt.Fprintln(&b, p.formatConstant(obj))
		case *types.Func:
			fmt.Fprintln(&b, p.formatFunction(obj))
		case *types.Var:
			fmt.Fprintln(&b, types.ObjectString(obj, p.qualifyPackage))
		case *types.TypeName:
			fmt.Fprintln(&b, types.ObjectString(obj, p.qualifyPackage))
			if named, ok := obj.Type().(*types.Named); ok {
				for m := range named.Methods() {
					fmt.Fprintln(&b, p.formatFunction(m))
				}
			}
		}
	}
	return fmt.Sprintf("package %s\nimport (\n%s)\n%s", p.name, p.imports, &b)
}

func (p *exportedDeclarations) formatFunction(f *types.Func) string {
	if body, ok := p.bodies[getMemberKey(f)]; ok {
		return body
	}
	receiver := ""
	if r := f.Signature().Recv(); r != nil {
		receiver = fmt.Sprintf("(%s %s) ", r.Name(), types.TypeString(r.Type(), p.qualifyPackage))
	}
	signature := strings.TrimPrefix(types.TypeString(f.Type(), p.qualifyPackage), "func")
	return "func " + receiver + f.Name() + syntheticResultPattern.ReplaceAllString(signature, "_")
}

// syntheticResultPattern matches the names that the compiler generates for unnamed
// results.
var syntheticResultPattern = regexp.MustCompile(`#rv\d+`)

func (p *exportedDeclarations) formatConstant(c *types.Const) string {
	typ, value := types.TypeString(c.Type(), p.qualifyPackage), c.Val().ExactString()
	switch basic := c.Type().Underlying().(*types.Basic); {
	case basic.Info()&types.IsFloat != 0:
		value = formatFloat(c.Val())
	case basic.Info()&types.IsComplex != 0:
		value = formatFloat(constant.Real(c.Val())) + " + 1i*" + formatFloat(constant.Imag(c.Val()))
	case basic.Kind() == types.UntypedRune:
		value = `'\x00' + ` + value
	}
	if strings.HasPrefix(typ, "untyped ") {
		typ = ""
	}
	return fmt.Sprintf("const %s %s = %s", c.Name(), typ, value)
}

// formatFloat formats v exactly, as an untyped floating-point constant expression.
func formatFloat(v constant.Value) string {
	exact := v.ExactString()
	if strings.Contains(exact, "0x") {
		return exact
	}
	return "(" + strings.Replace(exact, "/", ".0/", 1) + ".0)"
}
