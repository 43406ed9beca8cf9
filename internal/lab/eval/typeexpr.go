package eval

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// A typeExprBuilder converts the types of earlier programs to AST type expressions for the
// next program.
type typeExprBuilder struct {
	*cellCompiler
	program *program
	pos     token.Pos
}

// containsInterpretedType reports whether t or one of its component types is declared by a
// cell or an answer.
func containsInterpretedType(t types.Type) bool {
	t = types.Unalias(t)
	named, ok := t.(*types.Named)
	return ok && vm.IsInterpreted(named) || slices.ContainsFunc(registry.ListComponentTypes(t), containsInterpretedType)
}

// lookupCurrentType returns the type in p, or in an imported answer, that has the same
// name as old, or nil.
func (b *cellCompiler) lookupCurrentType(old *types.Named, p *program) *types.TypeName {
	pkg := p.Types
	if path := old.Obj().Pkg().Path(); path != "main" {
		var err error
		if pkg, err = b.session.answerLoader.newImporter().Import(path); err != nil {
			return nil
		}
	}
	name, _ := pkg.Scope().Lookup(old.Obj().Name()).(*types.TypeName)
	return name
}

func (w *typeExprBuilder) newIdent(name string) *ast.Ident {
	return &ast.Ident{NamePos: w.pos, Name: name}
}

// declareAlias inserts a synthetic alias for t into the program's scope and returns its
// name, so t need not be exported or in scope.
func (w *typeExprBuilder) declareAlias(t types.Type) ast.Expr {
	pkg := w.program.Types
	name := fmt.Sprint("type", syntheticMarker, pkg.Scope().Len())
	pkg.Scope().Insert(types.NewTypeName(token.NoPos, pkg, name, t))
	return w.newIdent(name)
}

func (w *typeExprBuilder) buildExpr(t types.Type) ast.Expr {
	if !containsInterpretedType(t) {
		return w.declareAlias(t)
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return w.buildNamed(t)
	case *types.Pointer:
		return &ast.StarExpr{Star: w.pos, X: w.buildExpr(t.Elem())}
	case *types.Slice:
		return &ast.ArrayType{Lbrack: w.pos, Elt: w.buildExpr(t.Elem())}
	case *types.Array:
		return &ast.ArrayType{Lbrack: w.pos, Len: newIntLiteral(int(t.Len())), Elt: w.buildExpr(t.Elem())}
	case *types.Map:
		return &ast.MapType{Map: w.pos, Key: w.buildExpr(t.Key()), Value: w.buildExpr(t.Elem())}
	case *types.Chan:
		return &ast.ChanType{Begin: w.pos, Dir: []ast.ChanDir{ast.SEND | ast.RECV, ast.SEND, ast.RECV}[t.Dir()], Value: w.buildExpr(t.Elem())}
	case *types.Signature:
		return w.buildFuncType(t)
	case *types.Interface:
		methods := &ast.FieldList{}
		for m := range t.Methods() {
			methods.List = append(methods.List, &ast.Field{Names: []*ast.Ident{w.newIdent(m.Name())}, Type: w.buildFuncType(m.Signature())})
		}
		return &ast.InterfaceType{Interface: w.pos, Methods: methods}
	case *types.Struct:
		return w.buildStructType(t)
	}
	return w.declareAlias(t)
}

func (w *typeExprBuilder) buildNamed(t *types.Named) ast.Expr {
	origin := t.Origin()
	var e ast.Expr
	switch {
	case !vm.IsInterpreted(origin):
		e = w.declareAlias(origin)
	case w.supersededShapes[w.shapes.GetKey(origin)] || origin.Obj().Parent() != origin.Obj().Pkg().Scope():
		return w.declareAlias(t)
	default:
		w.program.referencedTypes = append(w.program.referencedTypes, origin)
		e = w.newIdent(origin.Obj().Name())
		if origin.Obj().Pkg().Path() != "main" {
			if latest := w.lookupCurrentType(origin, w.program); latest != nil {
				e = w.declareAlias(latest.Type())
			}
		}
	}
	return w.buildInstantiation(e, registry.ListComponentTypes(t))
}

func (w *typeExprBuilder) buildInstantiation(generic ast.Expr, args []types.Type) ast.Expr {
	if len(args) == 0 {
		return generic
	}
	e := &ast.IndexListExpr{X: generic, Lbrack: w.pos, Rbrack: w.pos}
	for _, arg := range args {
		e.Indices = append(e.Indices, w.buildExpr(arg))
	}
	return e
}

func (w *typeExprBuilder) buildFuncType(t *types.Signature) *ast.FuncType {
	f := &ast.FuncType{Func: w.pos, Params: &ast.FieldList{}, Results: &ast.FieldList{}}
	for v := range t.Params().Variables() {
		field := &ast.Field{Names: []*ast.Ident{w.newIdent(v.Name())}, Type: w.buildExpr(v.Type())}
		if v.Name() == "" {
			field.Names = nil
		}
		if t.Variadic() && len(f.Params.List) == t.Params().Len()-1 {
			field.Type = &ast.Ellipsis{Elt: w.buildExpr(v.Type().(*types.Slice).Elem())}
		}
		f.Params.List = append(f.Params.List, field)
	}
	for v := range t.Results().Variables() {
		f.Results.List = append(f.Results.List, &ast.Field{Type: w.buildExpr(v.Type())})
	}
	return f
}

func (w *typeExprBuilder) buildStructType(t *types.Struct) ast.Expr {
	fields := &ast.FieldList{}
	for i := range t.NumFields() {
		v := t.Field(i)
		if !v.Exported() && v.Pkg().Path() != "main" {
			return w.declareAlias(t)
		}
		field := &ast.Field{
			Names: []*ast.Ident{w.newIdent(v.Name())},
			Type:  w.buildExpr(v.Type()),
			Tag:   &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(t.Tag(i))},
		}
		if v.Embedded() {
			field.Names, field.Type = nil, w.buildEmbeddedType(v.Name(), field.Type)
		}
		fields.List = append(fields.List, field)
	}
	return &ast.StructType{Struct: w.pos, Fields: fields}
}

// buildEmbeddedType rewrites e so that an embedded field of that type is called name. A
// synthetic alias is redeclared as name in a synthetic package.
func (w *typeExprBuilder) buildEmbeddedType(name string, e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.StarExpr:
		e.X = w.buildEmbeddedType(name, e.X)
	case *ast.IndexListExpr:
		e.X = w.buildEmbeddedType(name, e.X)
	case *ast.Ident:
		if alias := w.program.Types.Scope().Lookup(e.Name); alias != nil {
			holder := types.NewPackage("main", "main")
			holder.Scope().Insert(types.NewTypeName(token.NoPos, holder, name, alias.Type()))
			w.program.Types.Scope().Insert(types.NewPkgName(token.NoPos, w.program.Types, "in"+e.Name, holder))
			return &ast.SelectorExpr{X: w.newIdent("in" + e.Name), Sel: w.newIdent(name)}
		}
	}
	return e
}

func newIntLiteral(n int) ast.Expr { return &ast.BasicLit{Kind: token.INT, Value: strconv.Itoa(n)} }
