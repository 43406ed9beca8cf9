package eval

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/broadphase/internal/course/suggest"
	"example.com/broadphase/internal/lab/eval/registry"
	"example.com/broadphase/internal/lab/eval/vm"
)

// A diagnostic is a compile error and its source position.
type diagnostic struct {
	position token.Position
	message  string
}

type diagnostics []diagnostic

// maxDiagnostics is the number of errors reported, and equals the Go compiler's limit.
const maxDiagnostics = 10

func (list diagnostics) Error() string {
	var lines []string
	for _, d := range list[:min(len(list), maxDiagnostics)] {
		lines = append(lines, fmt.Sprintf("%v: %s", d.position, d.message))
	}
	return strings.Join(lines, "\n")
}

// collectDiagnostics returns the cell's type errors with hints, sorted by line, or nil.
func (b *cellCompiler) collectDiagnostics(isDraft bool) error {
	errs := slices.DeleteFunc(slices.Clone(b.program.errors), func(e types.Error) bool { return isDraft && b.isDraftArtifact(e) })
	if primary := slices.DeleteFunc(slices.Clone(errs), b.mayBeFollowOnError); len(primary) > 0 {
		errs = primary
	}
	slices.SortStableFunc(errs, func(x, y types.Error) int {
		return cmp.Compare(registry.FileSet.Position(x.Pos).Line, registry.FileSet.Position(y.Pos).Line)
	})
	var list diagnostics
	for _, e := range errs {
		list = append(list, diagnostic{registry.FileSet.Position(e.Pos), e.Msg + b.formatHint(e)})
	}
	if list == nil {
		return nil
	}
	return list
}

// mayBeFollowOnError reports whether e is in a declaration that uses a variable
// whose type is unknown, because the variable's own statement has an error.
func (b *cellCompiler) mayBeFollowOnError(e types.Error) bool {
	return slices.ContainsFunc(b.cell.declarations, func(d *declaration) bool { return d.containsPos(e.Pos) && b.usesUntypedVariable(d) })
}

var (
	undefinedNamePattern = regexp.MustCompile(`^undefined: (?:\S+\.)?(\S+)|has no field or method ([^\s,)]+)|missing method ([^\s)]+)|^unknown field (\S+)`)
)

func (b *cellCompiler) formatHint(e types.Error) string {
	match := undefinedNamePattern.FindStringSubmatch(e.Msg)
	if match == nil {
		for _, r := range b.cell.statements.references {
			sameLine := registry.FileSet.Position(r.ident.Pos()).Line == registry.FileSet.Position(e.Pos).Line
			if v := b.previousVariables[r.name]; v != nil && sameLine && b.isSuperseded(v.typ) {
				return "\n" + v.name + " was created before its type was redeclared. Run the cell that creates it again."
			}
		}
		return ""
	}
	name := strings.Join(match[1:], "")
	for _, key := range slices.Sorted(maps.Keys(b.declarationByName)) {
		if d := b.declarationByName[key]; b.staleReasons[d] != "" && (key == name || strings.HasSuffix(key, "."+name)) {
			return "\n" + b.formatStaleMessage(d)
		}
	}
	if e.Msg == "undefined: "+name {
		if hint := b.formatImportHint(e.Pos); hint != "" {
			return hint
		}
		if line := b.findDeclarationLine(name); line > registry.FileSet.Position(e.Pos).Line {
			return fmt.Sprintf("\nLine %d declares %s. Move that line above the first use of %[2]s.", line, name)
		} else if line > 0 && slices.ContainsFunc(b.cell.statements.references, func(r *reference) bool { return r.ident.Pos() == e.Pos && r.isCallee }) {
			return fmt.Sprintf("\nA variable is not visible in its own declaration. To make %s recursive, declare it with `func %[1]s`.", name)
		}
	}
	if suggestion := suggest.FindClosest(name, b.listCandidateNames(e.Pos)); suggestion != "" && match[3] == "" && !strings.Contains(e.Msg, "but does have") {
		return "\nDid you mean " + suggestion + "?"
	}
	if e.Msg == "undefined: "+name {
		return "\nIf an earlier cell declares or imports it, run that first: Run > Run All Above Selected Cell."
	}
	return ""
}

func (b *cellCompiler) isSuperseded(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && b.supersededShapes[b.shapes.GetKey(named.Origin())] || slices.ContainsFunc(registry.ListComponentTypes(types.Unalias(t)), b.isSuperseded)
}

func (b *cellCompiler) formatStaleMessage(d *declaration) string {
	return demangleNames(fmt.Sprintf("%s, from an earlier cell, no longer compiles and is excluded: %s", slices.Min(slices.Collect(maps.Keys(d.names))), b.staleReasons[d]))
}

// listCandidateNames returns the identifiers that are valid at pos, for spelling
// suggestions.
func (b *cellCompiler) listCandidateNames(pos token.Pos) (names []string) {
	info := b.program.Info
	for _, d := range b.program.declarations {
		for n := range ast.Preorder(d.node) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				if n.Sel.Pos() != pos {
					continue
				}
				id, _ := n.X.(*ast.Ident)
				if pkg, ok := info.Uses[id].(*types.PkgName); ok {
					return slices.DeleteFunc(slices.Clone(pkg.Imported().Scope().Names()), isUnexported)
				}
				return listMemberNames(info.TypeOf(n.X), map[types.Type]bool{})
			case *ast.CompositeLit:
				if slices.ContainsFunc(n.Elts, func(e ast.Expr) bool { _, keyed := e.(*ast.KeyValueExpr); return keyed && e.Pos() == pos }) {
					return listMemberNames(info.TypeOf(n), map[types.Type]bool{})
				}
			}
		}
	}
	for id, obj := range info.Defs {
		if obj != nil && obj.Parent() != nil && obj.Parent().Contains(pos) && obj.Pos() < pos {
			names = append(names, demangleNames(id.Name))
		}
	}
	return slices.Concat(names, slices.Collect(maps.Keys(b.previousVariables)), slices.Collect(maps.Keys(b.declarationByName)), slices.Collect(maps.Keys(b.imports)))
}

// listMemberNames returns the names of the fields and methods of t that are accessible
// from a cell.
func listMemberNames(t types.Type, seen map[types.Type]bool) (names []string) {
	if t == nil || seen[t] {
		return nil
	}
	seen[t] = true
	if p, ok := t.Underlying().(*types.Pointer); ok {
		return listMemberNames(p.Elem(), seen)
	}
	add := func(obj types.Object) {
		if obj.Exported() || obj.Pkg().Path() == "main" {
			names = append(names, obj.Name())
		}
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for m := range types.NewMethodSet(receiver).Methods() {
			add(m.Obj())
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for f := range s.Fields() {
			if add(f); f.Embedded() {
				names = append(names, listMemberNames(f.Type(), seen)...)
			}
		}
	}
	return names
}

var syntheticSuffixPattern = regexp.MustCompile(syntheticMarker + `\d*c?` + syntheticMarker + `?`)

// demangleNames removes the evaluator's synthetic suffixes from the names in text.
func demangleNames(text string) string { return syntheticSuffixPattern.ReplaceAllString(text, "") }

// A formattedError wraps an error in a message with source locations and excerpts.
type formattedError struct {
	message string
	cause   error
}

func (e *formattedError) Error() string { return e.message }
func (e *formattedError) Unwrap() error { return e.cause }

// formatError adds to err the source lines that it refers to. currentFile is the file name
// of the running cell.
func (s *Session) formatError(err error, currentFile string) error {
	var lines []string
	if syntax, ok := errors.AsType[*scanner.Error](err); ok {
		err = diagnostics{{syntax.Pos, syntax.Msg}}
	}
	if list, ok := errors.AsType[diagnostics](err); ok {
		for _, d := range list[:min(len(list), maxDiagnostics)] {
			message, hint, _ := strings.Cut(demangleNames(d.message), "\n")
			location, excerpt := s.formatLocation(d.position, currentFile)
			lines = append(lines, fmt.Sprintf("%s:%d: %s%s", location, d.position.Column, message, excerpt))
			if hint != "" && !slices.Contains(lines, hint) {
				lines = append(lines, hint)
			}
		}
	} else if p, ok := errors.AsType[*vm.Panic](err); ok {
		lines = append(lines, p.Message)
		for _, call := range p.Stack {
			if location, excerpt := s.formatLocation(call.Position, currentFile); strings.HasPrefix(call.Position.Filename, entryPointName) || strings.HasSuffix(call.Position.Filename, ".go") {
				if line := location + formatFunctionSuffix(call.Function) + excerpt; !slices.Contains(lines, line) {
					lines = append(lines, line)
				}
			}
		}
	} else {
		return err
	}
	return &formattedError{strings.Join(lines, "\n"), err}
}

// formatLocation returns a location such as "cell:3" for p, and that source line, indented
// for printing below the location.
func (s *Session) formatLocation(p token.Position, currentFile string) (location, excerpt string) {
	code, ok := s.cellSources.Load(p.Filename)
	if !ok {
		return fmt.Sprintf("%s:%d", p.Filename, p.Line), ""
	}
	lines := strings.Split(strings.TrimRight(code.(string), "\r\n\t "), "\n")
	line := min(max(p.Line, 1), len(lines))
	if location = fmt.Sprint("cell:", line); p.Filename != currentFile && currentFile != "" {
		location = "earlier " + location
	}
	return location, "\n    " + strings.TrimSpace(lines[line-1])
}

var packageQualifierPattern = regexp.MustCompile(`[\w./-]+/|\bmain\.`)

func formatFunctionSuffix(qualifiedName string) string {
	name, _, isLiteral := strings.Cut(packageQualifierPattern.ReplaceAllString(qualifiedName, ""), "$")
	switch {
	case name == entryPointName || demangleNames(name) == "init":
		return ""
	case isLiteral:
		return ", inside " + name
	}
	return ", in " + name
}
