package eval

import (
	"go/ast"
	"go/token"
	"slices"
)

// splitVarDeclarations moves each var spec of the cell's body to a separate statement, so that the specs
// can be initialised in dependency order.
func (c *cell) splitVarDeclarations() {
	var list []ast.Stmt
	for _, stmt := range c.getBody().List {
		declaration, ok := stmt.(*ast.DeclStmt)
		if !ok {
			list = append(list, stmt)
			continue
		}
		for _, spec := range declaration.Decl.(*ast.GenDecl).Specs {
			for _, part := range c.splitValueSpec(spec.(*ast.ValueSpec)) {
				list = append(list, &ast.DeclStmt{Decl: &ast.GenDecl{TokPos: part.Pos(), Tok: token.VAR, Specs: []ast.Spec{part}}})
			}
		}
	}
	c.getBody().List = list
}

// splitValueSpec turns `a, b = x, y` into `a = x` and `b = y`. It keeps a spec
// such as `a, b = b, a`, which must read both previous values before it assigns.
func (c *cell) splitValueSpec(spec *ast.ValueSpec) (parts []*ast.ValueSpec) {
	selfReferenceCount := 0
	for _, value := range spec.Values {
		if slices.ContainsFunc(c.findNodeReferences(value), func(r *reference) bool {
			return slices.ContainsFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == r.name })
		}) {
			selfReferenceCount++
		}
	}
	if len(spec.Names) != len(spec.Values) || selfReferenceCount > 1 {
		return []*ast.ValueSpec{spec}
	}
	for i := range spec.Names {
		parts = append(parts, &ast.ValueSpec{Names: spec.Names[i : i+1], Type: spec.Type, Values: spec.Values[i : i+1]})
	}
	return parts
}

// findNodeReferences returns the references of the cell's statements that are inside node.
func (c *cell) findNodeReferences(node ast.Node) (found []*reference) {
	all := c.statements.references // in source order
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok {
			if i, ok := slices.BinarySearchFunc(all, id.Pos(), func(r *reference, pos token.Pos) int { return int(r.ident.Pos() - pos) }); ok {
				found = append(found, all[i])
			}
		}
	}
	return found
}

// bindForwardReferences binds a name in a var spec to the variable of a later var spec, as
// at package level. The name keeps its binding from earlier cells if a statement above
// that spec also uses it, or if the new binding would create a cycle.
func (b *cellCompiler) bindForwardReferences() {
	body := b.cell.getBody().List
	references := make([][]*reference, len(body))
	specIndex := map[string]int{} // by the variable's name
	usedByStatement := map[string]bool{}
	for i, stmt := range body {
		references[i] = b.cell.findNodeReferences(stmt)
		if _, isVar := stmt.(*ast.DeclStmt); !isVar {
			for _, r := range references[i] {
				usedByStatement[r.name] = usedByStatement[r.name] || r.compositeLiteral == nil && b.previousVariables[r.name] != nil
			}
			continue
		}
		for _, v := range b.variablesByStatement[i] {
			if !usedByStatement[v.name] {
				specIndex[v.name] = i
			}
		}
	}
	var dependsOn func(from, to int, visited map[int]bool) bool
	dependsOn = func(from, to int, visited map[int]bool) bool {
		visited[from] = true
		return from == to || slices.ContainsFunc(references[from], func(r *reference) bool {
			next, ok := specIndex[r.name]
			return ok && r.isCellVariable && r.compositeLiteral == nil && !visited[next] && dependsOn(next, to, visited)
		})
	}
	// In `var a, b = 1, a`, the parser leaves the second a unresolved too, although its spec
	// comes first.
	for i, stmt := range body {
		if _, isVar := stmt.(*ast.DeclStmt); !isVar {
			continue
		}
		for _, r := range references[i] {
			if j, ok := specIndex[r.name]; ok && !r.isCellVariable && !b.bypassesShadowing(b.cell.statements, r, b.cellVariables[r.name]) {
				r.isCellVariable = !dependsOn(j, i, map[int]bool{})
			}
		}
	}
}
