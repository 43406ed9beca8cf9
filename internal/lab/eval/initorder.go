package eval

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"example.com/broadphase/internal/lab/eval/registry"
)

// An initStep is a top-level statement or var spec of a cell, after rewriting.
// Statements run in source order. A var spec runs earlier if an initStep above it
// depends on it, so that it behaves as at package level.
type initStep struct {
	statementIndex int // the statement's index in the cell's body; -1 for the calls of init and main
	statements     []ast.Stmt
	isVar          bool
	variables      []*variable // the variables that the step declares
}

// An initScheduler computes the execution order of a cell's steps.
type initScheduler struct {
	*cellCompiler
	graph              *referenceGraph
	declaringStepIndex map[string]int // index in steps, by mangled variable name
	isScheduled        map[int]bool   // indexed like steps
	orderedSteps       []*initStep
}

// orderSteps sorts b.steps, and the body of the checked program, into execution order.
func (b *cellCompiler) orderSteps() error {
	s := &initScheduler{cellCompiler: b, graph: newReferenceGraph(b.program.Source, b.cell.fileName), declaringStepIndex: map[string]int{}, isScheduled: map[int]bool{}}
	for i, step := range b.steps {
		for _, v := range step.variables {
			s.declaringStepIndex[v.mangledName] = i
		}
	}
	if len(s.declaringStepIndex) == 0 {
		return nil
	}
	var pendingVars []int
	for i, step := range b.steps {
		if step.isVar {
			pendingVars = append(pendingVars, i)
			continue
		}
		s.scheduleVars(pendingVars, i)
		pendingVars = nil
		s.scheduleVars(s.findHoistableSteps(s.findStatementDependencies(step), i+1), i+1)
		s.scheduleStep(i)
	}
	s.scheduleVars(pendingVars, len(b.steps))
	if err := s.checkUseBeforeInit(); err != nil {
		return err
	}
	b.steps = s.orderedSteps
	b.setBodyFromSteps()
	return nil
}

func (s *initScheduler) scheduleStep(i int) {
	s.isScheduled[i], s.orderedSteps = true, append(s.orderedSteps, s.steps[i])
}

// findPendingSteps returns the indices of the unscheduled steps that declare the variables
// in mangledNames.
func (s *initScheduler) findPendingSteps(mangledNames variableSet) (indices []int) {
	for id := range mangledNames {
		if i, ok := s.declaringStepIndex[id]; ok && !s.isScheduled[i] {
			indices = append(indices, i)
		}
	}
	return indices
}

// findVarDependencies returns the other unscheduled steps that step i depends on.
func (s *initScheduler) findVarDependencies(i int) []int {
	return slices.DeleteFunc(s.findPendingSteps(s.graph.findVariables(s.steps[i], traverseAllFunctions)), func(j int) bool { return j == i })
}

// findStatementDependencies returns the unscheduled steps that statement depends on. A use
// of a redeclared variable through an earlier cell's function is not a dependency if the
// variable has a previous value.
func (s *initScheduler) findStatementDependencies(statement *initStep) []int {
	mangledNames := maps.Clone(s.graph.findVariables(statement, traverseAllFunctions))
	throughThisCell := s.graph.findVariables(statement, traverseCellFunctions)
	for _, v := range s.cellVariables {
		if s.hasPreviousValue(v) && !throughThisCell[v.mangledName] {
			delete(mangledNames, v.mangledName)
		}
	}
	return s.findPendingSteps(mangledNames)
}

// hasPreviousValue reports whether v shares its storage with an earlier cell's variable.
func (b *cellCompiler) hasPreviousValue(v *variable) bool {
	return b.previousVariables[v.name] != nil && b.previousVariables[v.name].storage == v.storage
}

// findHoistableSteps returns the candidates that can run before the step at index target,
// with their transitive dependencies.
func (s *initScheduler) findHoistableSteps(candidates []int, target int) (hoistable []int) {
	for _, candidate := range candidates {
		closure := []int{candidate}
		for n := 0; n < len(closure); n++ {
			for _, i := range s.findVarDependencies(closure[n]) {
				if !slices.Contains(closure, i) {
					closure = append(closure, i)
				}
			}
		}
		if !slices.ContainsFunc(closure, func(i int) bool { return !s.canHoist(i, target) }) {
			hoistable = append(hoistable, closure...)
		}
	}
	return hoistable
}

// canHoist reports whether step i is a var spec whose initialiser uses no
// variable that a statement in steps[target:i] uses, and so may modify.
func (s *initScheduler) canHoist(i, target int) bool {
	if !s.steps[i].isVar {
		return false
	}
	for id := range s.graph.findVariables(s.steps[i], traverseAllFunctions) {
		if j, ok := s.declaringStepIndex[id]; ok && j >= target && s.steps[j].isVar {
			continue // step j is hoisted too
		}
		for _, skipped := range s.steps[min(target, i):i] {
			if !skipped.isVar && s.graph.findVariables(skipped, traverseAllFunctions)[id] {
				return false
			}
		}
	}
	return true
}

// scheduleVars schedules the var specs at indices, and their dependencies, before the step
// at index target.
func (s *initScheduler) scheduleVars(indices []int, target int) {
	batch := map[int]bool{}
	for _, i := range indices {
		if !s.isScheduled[i] {
			batch[i] = true
			for _, j := range s.findHoistableSteps(s.findVarDependencies(i), target) {
				batch[j] = true
			}
		}
	}
	for _, i := range sortByDependency(slices.Sorted(maps.Keys(batch)), s.findVarDependencies) {
		s.scheduleStep(i)
	}
}

// sortByDependency sorts nodes topologically, as the Go specification orders variables:
// the next node is always the earliest that depends on no remaining node. Nodes in a cycle
// keep their order.
func sortByDependency[T comparable](nodes []T, getDependencies func(T) []T) (sorted []T) {
	remaining := map[T]bool{}
	for _, node := range nodes {
		remaining[node] = true
	}
	isReady := func(node T) bool {
		return !slices.ContainsFunc(getDependencies(node), func(other T) bool { return other != node && remaining[other] })
	}
	for nodes = slices.Clone(nodes); len(nodes) > 0; {
		next := max(slices.IndexFunc(nodes, isReady), 0)
		sorted, remaining[nodes[next]] = append(sorted, nodes[next]), false
		nodes = slices.Delete(nodes, next, next+1)
	}
	return sorted
}

// fixInitOrder corrects the order of source's package-level initialisers.
// Unlike the compiler, go/types misses dependencies through the methods of a generic type.
func fixInitOrder(source registry.Source) {
	if len(source.Info.InitOrder) < 2 {
		return
	}
	initializerOf := map[string]*types.Initializer{}
	for _, initializer := range source.Info.InitOrder {
		for _, v := range initializer.Lhs {
			initializerOf[v.Name()] = initializer
		}
	}
	graph := newReferenceGraph(source, "")
	dependencies := map[*types.Initializer][]*types.Initializer{}
	for _, initializer := range source.Info.InitOrder {
		for id := range graph.findVariables(&initStep{isVar: true, statements: []ast.Stmt{&ast.ExprStmt{X: initializer.Rhs}}}, traverseAllFunctions) {
			dependencies[initializer] = append(dependencies[initializer], initializerOf[id])
		}
	}
	source.Info.InitOrder = sortByDependency(source.Info.InitOrder, func(i *types.Initializer) []*types.Initializer { return dependencies[i] })
}

// checkUseBeforeInit rejects a step that uses a variable, directly or in a
// function that it calls, before the variable has a value.
func (s *initScheduler) checkUseBeforeInit() error {
	uninitialised := map[string]*initStep{}
	for _, step := range s.orderedSteps {
		for _, v := range step.variables {
			if !s.hasPreviousValue(v) {
				uninitialised[v.mangledName] = step
			}
		}
	}
	for _, step := range s.orderedSteps {
		for _, use := range s.graph.findImmediateUses(step) {
			declaring := uninitialised[use.mangledName]
			if declaring == nil || declaring == step && use.function == "" {
				continue
			}
			return diagnostics{{registry.FileSet.Position(use.pos), s.formatEarlyUse(use, declaring == step)}}
		}
		for _, v := range step.variables {
			delete(uninitialised, v.mangledName)
		}
	}
	return nil
}

func (s *initScheduler) formatEarlyUse(use variableUse, isCycle bool) string {
	name := demangleNames(use.mangledName)
	if isCycle {
		return fmt.Sprintf("initialization cycle: %s uses %s, which this line initialises", use.function, name)
	}
	subject := name + " is used"
	if use.function != "" {
		subject = use.function + " uses " + name
	}
	return fmt.Sprintf("%s before line %d initialises it\nStatements run from top to bottom. Move line %[2]d above the first use of %s.",
		subject, s.findDeclarationLine(name), name)
}

// findDeclarationLine returns the line on which the cell's statements declare
// the variable called name, or 0.
func (b *cellCompiler) findDeclarationLine(name string) int {
	for _, r := range b.cell.statements.references {
		if r.name == name && r.ident.Obj != nil && r.ident.Obj.Kind == ast.Var {
			return registry.FileSet.Position(r.ident.Pos()).Line
		}
	}
	return 0
}
