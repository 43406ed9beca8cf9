package vm

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"strings"

	"example.com/broadphase/internal/lab/eval/registry"
)

// A typeKeyCache memoizes structural type keys: strings that encode a type's full
// definition. Each cell is type-checked from scratch, so types of different cells are
// compared by key, not by identity.
type typeKeyCache struct {
	includesMethods bool // whether a key includes the signatures of the type's methods
	keyByType       map[*types.Named]string
}

// A ShapeCache memoizes shape keys. Two types have the same shape if they are identical
// except for their methods, so a value of one is a valid value of the other.
type ShapeCache struct{ keys typeKeyCache }

// GetKey returns the shape key of t, which is equal for types of the same shape.
func (s *ShapeCache) GetKey(t types.Type) string { return s.keys.getKey(t) }

// IsInterpreted reports whether a cell or an answer declared t.
func IsInterpreted(t *types.Named) bool {
	pkg := t.Obj().Pkg()
	return pkg != nil && (!registry.HasPackage(pkg.Path()) || isLocalType(t))
}

func isLocalType(t *types.Named) bool { return t.Obj().Parent() != t.Obj().Pkg().Scope() }

func (k *typeKeyCache) getKey(t types.Type) string {
	return formatType(t, func(n *types.Named) string {
		if !IsInterpreted(n) {
			return getQualifiedName(n)
		}
		if k.keyByType == nil {
			k.keyByType = map[*types.Named]string{}
		}
		if k.keyByType[n] == "" {
			k.keyByType[n] = fmt.Sprintf("%s#%.12x", getQualifiedName(n), k.hashDefinition(n))
		}
		return k.keyByType[n]
	})
}

// hashDefinition returns the SHA-256 hash of the declaration of t and of all interpreted
// types that t refers to transitively.
func (k *typeKeyCache) hashDefinition(t *types.Named) []byte {
	h := sha256.New()
	queue, index := []*types.Named{t}, map[*types.Named]int{t: 0}
	formatName := func(n *types.Named) string {
		if !IsInterpreted(n) {
			return getQualifiedName(n)
		}
		if _, ok := index[n]; !ok {
			index[n] = len(queue)
			queue = append(queue, n)
		}
		return fmt.Sprint(index[n])
	}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		fmt.Fprintln(h, getQualifiedName(n), n.TypeParams().Len(), formatType(n.Underlying(), formatName))
		if isLocalType(n) {
			fmt.Fprintln(h, n.Obj().Pos())
		}
		if k.includesMethods {
			for m := range types.NewMethodSet(types.NewPointer(n)).Methods() {
				if sig := m.Obj().Type().(*types.Signature); len(m.Index()) == 1 {
					fmt.Fprintln(h, m.Obj().Name(), formatType(sig.Recv().Type(), getQualifiedName), formatType(sig, formatName))
				}
			}
		}
	}
	return h.Sum(nil)
}

func getQualifiedName(n *types.Named) string {
	if n.Obj().Pkg() == nil {
		return n.Obj().Name()
	}
	return n.Obj().Pkg().Path() + "." + n.Obj().Name()
}

// formatType formats t as reflect formats a type argument. It calls formatName for each
// named type or, for an instantiated type, for its generic origin.
func formatType(t types.Type, formatName func(*types.Named) string) string {
	t = types.Unalias(t)
	var parts []string
	for _, part := range registry.ListComponentTypes(t) {
		parts = append(parts, formatType(part, formatName))
	}
	switch t := t.(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].String()
	case *types.Named:
		if len(parts) > 0 {
			return formatName(t.Origin()) + "[" + strings.Join(parts, ",") + "]"
		}
		return formatName(t)
	case *types.TypeParam:
		return fmt.Sprint("$", t.Index())
	case *types.Pointer:
		return "*" + parts[0]
	case *types.Slice:
		return "[]" + parts[0]
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), parts[0])
	case *types.Map:
		return "map[" + parts[0] + "]" + parts[1]
	case *types.Chan:
		return []string{"chan ", "chan<- ", "<-chan "}[t.Dir()] + parts[0]
	case *types.Signature:
		return formatSignature(t, parts[:t.Params().Len()], parts[t.Params().Len():])
	case *types.Struct:
		for i := range parts {
			parts[i] = formatField(t.Field(i), parts[i])
			if t.Tag(i) != "" {
				parts[i] += fmt.Sprintf(" %q", t.Tag(i))
			}
		}
		return "struct " + joinInBraces(parts)
	case *types.Interface:
		for i := range parts {
			parts[i] = t.Method(i).Id() + strings.TrimPrefix(parts[i], "func")
		}
		return "interface " + joinInBraces(parts)
	}
	return t.String()
}

func formatField(f *types.Var, typ string) string {
	if !f.Embedded() {
		return f.Id() + " " + typ
	}
	t := types.Unalias(f.Type())
	if p, ok := t.(*types.Pointer); ok {
		t = types.Unalias(p.Elem())
	}
	if n, ok := t.(*types.Named); ok && n.TypeArgs().Len() == 0 && n.Obj().Id() == f.Id() {
		return typ
	}
	return f.Id() + " = " + typ
}

func formatSignature(t *types.Signature, in, out []string) string {
	if t.Variadic() {
		in[len(in)-1] = "..." + strings.TrimPrefix(in[len(in)-1], "[]")
	}
	results := strings.Join(out, ", ")
	if len(out) > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("func(" + strings.Join(in, ", ") + ") " + results)
}

func joinInBraces(parts []string) string {
	if len(parts) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(parts, "; ") + " }"
}
