package rules

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// ReservedPrefix occurs in every identifier that the grader adds to an answer.
const ReservedPrefix = "_broadphase"

// The limits on the total size of an answer's package-level variables: in any program, and in a
// program shared with other answers.
const (
	maxGlobalBytes       = 64 << 20
	maxSharedGlobalBytes = 256 << 10
)

// checkIsolation returns a violation for the first identifier that could mutate state shared with the
// cases, introduce nondeterminism or collide with a generated name.
func (u typedFile) checkIsolation() (err error) {
	ast.PreorderStack(u.file, nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || err != nil {
			return err == nil
		}
		position := u.fileSet.Position(id.Pos())
		switch obj := u.info.Uses[id].(type) {
		case *types.Var:
			if obj.Kind() == types.PackageVar && obj.Pkg() != u.pkg && mayMutate(obj, id, stack) {
				err = newViolation(position, "an answer may not change another package's variable, and this could change %s.%s", obj.Pkg().Name(), obj.Name())
			}
		case *types.Func:
			if name := obj.FullName(); strings.HasPrefix(name, "math/rand") && !strings.HasPrefix(obj.Name(), "New") {
				err = newViolation(position, "rand.%s differs in every run, and so would the mark: draw from r := rand.New(rand.NewPCG(1, 2))", obj.Name())
			} else if name == "(*sync.Map).Range" {
				err = newViolation(position, "the order of Range differs in every run, and so could the mark: use a plain map and a mutex")
			}
		}
		if strings.Contains(id.Name, ReservedPrefix) {
			err = newViolation(position, "names with %s in them are the grader's: rename %s", ReservedPrefix, id.Name)
		}
		return true
	})
	return err
}

// mayMutate conservatively reports whether use may write to v. stack holds the ancestors of use.
func mayMutate(v *types.Var, use ast.Expr, stack []ast.Node) bool {
	switch v.Type().Underlying().(type) {
	case *types.Basic, *types.Interface, *types.Signature:
	default:
		return true // through an element, a field or a copy of it
	}
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.SelectorExpr:
			if parent.X == use { // a method, which may take the variable's address
				return !types.IsInterface(v.Type())
			}
			use = parent
		case *ast.ParenExpr:
			use = parent
		case *ast.AssignStmt:
			return slices.Contains(parent.Lhs, use)
		case *ast.RangeStmt:
			return parent.X != use
		case *ast.UnaryExpr:
			return parent.Op == token.AND
		default:
			_, isIncDec := parent.(*ast.IncDecStmt)
			return isIncDec
		}
	}
	return false
}

// checkGlobalSize rejects package-level variables larger than maxGlobalBytes, since the heap limit
// does not cover static data.
func (u typedFile) checkGlobalSize() error {
	if u.estimateGlobalBytes() > maxGlobalBytes {
		return newViolation(u.fileSet.Position(u.file.Package), "the package-level variables take more than %d MB: is an array enormous?", maxGlobalBytes>>20)
	}
	return nil
}

// estimateGlobalBytes estimates the size of the package-level variables, including the literals whose
// addresses their initializers take.
func (u typedFile) estimateGlobalBytes() (total float64) {
	sizes := sizeCache{}
	for _, name := range u.pkg.Scope().Names() {
		if v, ok := u.pkg.Scope().Lookup(name).(*types.Var); ok {
			total += sizes.estimateSize(v.Type())
		}
	}
	for _, initializer := range u.info.InitOrder {
		ast.Inspect(initializer.Rhs, func(node ast.Node) bool {
			if address, ok := node.(*ast.UnaryExpr); ok && address.Op == token.AND {
				total += sizes.estimateSize(u.info.TypeOf(address.X))
			}
			_, isFunc := node.(*ast.FuncLit)
			return !isFunc
		})
	}
	return total
}

// sizeCache memoizes size estimates, because go/types takes exponential time on nested types.
type sizeCache map[types.Type]float64

func (s sizeCache) estimateSize(t types.Type) float64 {
	size, isCached := s[t]
	if isCached {
		return size
	}
	switch t := t.Underlying().(type) {
	case *types.Array:
		size = float64(t.Len()) * s.estimateSize(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			size += s.estimateSize(field.Type())
		}
	default:
		size = float64(types.SizesFor("gc", "amd64").Sizeof(t))
	}
	s[t] = size
	return size
}

// hasTrivialInit reports whether package initialization is fast and cannot fail.
func (u typedFile) hasTrivialInit() bool {
	for _, decl := range u.file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == "init" {
			return false
		}
	}
	return u.estimateGlobalBytes() <= maxSharedGlobalBytes &&
		!slices.ContainsFunc(u.info.InitOrder, func(initializer *types.Initializer) bool { return !u.isStaticData(initializer.Rhs) })
}

// isStaticData reports whether e is a constant, a function literal, a call of errors.New or a small
// composite literal of those.
func (u typedFile) isStaticData(e ast.Expr) bool {
	if u.info.Types[e].Value != nil {
		return true
	}
	switch e := e.(type) {
	case *ast.FuncLit:
		return true
	case *ast.CompositeLit:
		t := u.info.TypeOf(e)
		_, isStruct := t.Underlying().(*types.Struct)
		_, isPointer := t.Underlying().(*types.Pointer)
		return !isPointer && make(sizeCache).estimateSize(t) <= maxSharedGlobalBytes && !slices.ContainsFunc(e.Elts, func(element ast.Expr) bool {
			if field, keyed := element.(*ast.KeyValueExpr); keyed && isStruct {
				element = field.Value
			}
			return !u.isStaticData(element)
		})
	case *ast.CallExpr:
		selector, ok := e.Fun.(*ast.SelectorExpr)
		if !ok {
			return false
		}
		f, ok := u.info.Uses[selector.Sel].(*types.Func)
		return ok && f.FullName() == "errors.New" && u.isStaticData(e.Args[0])
	}
	return false
}
