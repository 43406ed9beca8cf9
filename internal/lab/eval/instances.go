package eval

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A genericInstance is an instantiation of a cell's generic function, method or type.
// Later programs repeat the instantiation, so that it is recompiled from the newest
// generic code.
type genericInstance struct {
	name     string
	isType   bool
	receiver types.Type // nil except for a method
	typeArgs []types.Type
	pos      token.Pos // a synthetic position that identifies its type errors
}

func (b *cellCompiler) addInstances() {
	for id, in := range b.program.Info.Instances {
		obj := b.program.Info.Uses[id]
		args := slices.Collect(in.TypeArgs.Types())
		key, receiver := obj.Name(), getReceiverType(obj)
		isDeclaredByCell := obj.Parent() == b.program.Types.Scope() && b.declarationByName[key] != nil
		if receiver != nil {
			isDeclaredByCell = obj.Pkg() == b.program.Types && !isFunctionLocal(receiver)
			key += " of " + b.shapes.GetKey(receiver)
		}
		if !isDeclaredByCell || slices.ContainsFunc(args, isFunctionLocal) {
			continue
		}
		for _, arg := range args {
			key += " " + b.shapes.GetKey(arg)
		}
		pos := b.instances[key].pos
		if !pos.IsValid() {
			pos = registry.FileSet.AddFile("", -1, 100).Pos(0)
		}
		_, isType := obj.(*types.TypeName)
		b.instances[key] = genericInstance{obj.Name(), isType, receiver, args, pos}
	}
}

// getReceiverType returns nil unless obj is a method.
func getReceiverType(obj types.Object) types.Type {
	if method, ok := obj.(*types.Func); ok && method.Signature().Recv() != nil {
		return method.Signature().Recv().Type()
	}
	return nil
}

// isFunctionLocal reports whether t contains a type parameter or a local type, and so
// cannot be named at package level.
func isFunctionLocal(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		if obj := t.Obj(); obj.Pkg() != nil && obj.Parent() != obj.Pkg().Scope() {
			return true
		}
	}
	return slices.ContainsFunc(registry.ListComponentTypes(types.Unalias(t)), isFunctionLocal)
}

// declareInstances generates one function per generic instance, which returns the
// instantiated function or a slice of the instantiated type.
func (b *cellCompiler) declareInstances(w *typeExprBuilder) (files []*ast.File) {
	for _, in := range b.instances {
		if in.receiver != nil && b.isSuperseded(in.receiver) {
			continue // the method's source was removed with the superseded type
		}
		w.pos = in.pos
		var generic ast.Expr = w.newIdent(in.name)
		if in.receiver != nil {
			generic = &ast.SelectorExpr{X: &ast.ParenExpr{Lparen: in.pos, X: w.buildExpr(in.receiver), Rparen: in.pos}, Sel: w.newIdent(in.name)}
		}
		e := w.buildInstantiation(generic, in.typeArgs)
		if in.isType {
			e = &ast.CompositeLit{Type: &ast.ArrayType{Lbrack: in.pos, Elt: e}}
		}
		files = append(files, newFile(&ast.FuncDecl{
			Name: w.newIdent(fmt.Sprint("instance", syntheticMarker, in.pos)),
			Type: w.buildFuncType(types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(types.NewParam(0, nil, "", anyType)), false)),
			Body: &ast.BlockStmt{List: []ast.Stmt{&ast.ReturnStmt{Results: []ast.Expr{e}}}},
		}, nil))
	}
	return files
}

var anyType = types.Universe.Lookup("any").Type()
