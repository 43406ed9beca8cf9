package stepping

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/broadphase/figures/steptrace"
)

// The limits of a heap graph.
const (
	maxHeapNodes     = 24
	maxDataRows      = 4 // of one node
	maxPointerRows   = 8
	maxRowLength     = 22 // in runes
	maxLabelsPerNode = 3
)

// A heapGraph holds the linked objects of one step.
type heapGraph struct {
	nodes        []heapNode // by ascending id
	nilVariables []string
	omittedCount int
}

type heapNode struct {
	id        steptrace.ObjectID
	name      string
	dataRows  []string
	pointers  []heapPointer
	variables []string // those of the innermost frame that point to the node
}

// A heapPointer is a pointer inside a value, at a path such as "next" or "children[0]". A nil has target 0.
type heapPointer struct {
	path       string
	target     steptrace.ObjectID
	targetName string // or "nil"
}

// A heapAnalysis holds the facts about a whole trace that its heap graphs depend on.
type heapAnalysis struct {
	trace         *steptrace.Trace
	pointerCache  map[steptrace.ValueID][]heapPointer
	linkedTypes   map[string]bool    // the types of the objects that contain a pointer, or are the target of one in an object
	pointerFields map[[2]string]bool // the pairs of a type and a field or variable name that hold a pointer at some step
}

// DrawHeapGraphs returns a recording of trace whose pictures show the objects that are linked by pointers.
// It has no pictures if no object points to another.
func DrawHeapGraphs(trace *steptrace.Trace) Recording {
	recording := Recording{trace, &PictureSet{}, make([]int, len(trace.Steps))}
	analysis := analyseHeap(trace)
	if len(analysis.linkedTypes) == 0 {
		return recording
	}
	idByGraph := map[string]int{}
	for index, state := range trace.States() {
		step := trace.Steps[index]
		if step.IsPartial {
			continue
		}
		if index > 0 && len(step.Scopes)+len(step.Objects) == 0 && step.Frame == trace.Steps[index-1].Frame && step.Results == 0 {
			recording.PictureIDs[index] = recording.PictureIDs[index-1]
			continue
		}
		graph := analysis.buildGraph(step, state)
		key := graph.describe()
		if idByGraph[key] == 0 && recording.Pictures.HasSpace(len(trace.Steps)-index <= 200) {
			drawing := graph.draw()
			drawing.Alt = key
			idByGraph[key] = recording.Pictures.Add(drawing)
		}
		recording.PictureIDs[index] = idByGraph[key]
	}
	return recording
}

func analyseHeap(trace *steptrace.Trace) *heapAnalysis {
	a := &heapAnalysis{trace, map[steptrace.ValueID][]heapPointer{}, map[string]bool{}, map[[2]string]bool{}}
	for id, value := range trace.Values {
		for _, pointer := range a.listPointers(steptrace.ValueID(id)) {
			if pointer.target != 0 && value.Kind == steptrace.StructValue {
				a.pointerFields[[2]string{value.Type, getFieldName(pointer.path)}] = true
			}
		}
	}
	for index, state := range trace.States() {
		for _, id := range trace.Steps[index].Objects {
			for _, pointer := range a.listPointers(id) {
				if target := trace.Values[state.Objects[pointer.target]]; target.Kind == steptrace.StructValue {
					a.linkedTypes[trace.Values[id].Type], a.linkedTypes[target.Type] = true, true
				}
			}
		}
	}
	delete(a.linkedTypes, "") // a pointer to a pointer
	return a
}

// getFieldName returns the first name in path.
func getFieldName(path string) string {
	return path[:strings.IndexAny(path+".", ".[")]
}

// listPointers returns the pointers and nils inside the value id, without following pointers.
func (a *heapAnalysis) listPointers(id steptrace.ValueID) []heapPointer {
	pointers, exists := a.pointerCache[id]
	if exists {
		return pointers
	}
	value := a.trace.Values[id]
	if value.Kind == steptrace.PointerValue || value.Text == "nil" {
		pointers = []heapPointer{{"", value.Object, value.Text}}
	}
	for index, child := range value.Children {
		for _, pointer := range a.listPointers(child) {
			if pointer.path != "" && pointer.path[0] != '[' {
				pointer.path = "." + pointer.path
			}
			pointers = append(pointers, heapPointer{formatMemberName(value, index) + pointer.path, pointer.target, pointer.targetName})
		}
	}
	a.pointerCache[id] = pointers
	return pointers
}

func formatMemberName(value steptrace.Value, index int) string {
	switch value.Kind {
	case steptrace.ListValue:
		return "[" + strconv.Itoa(index) + "]"
	case steptrace.MapValue:
		return "[" + value.Names[index] + "]"
	}
	return value.Names[index]
}

// buildGraph returns the linked objects of state. If there are too many, it keeps those nearest to the
// variables of the innermost frame, by breadth-first search.
func (a *heapAnalysis) buildGraph(step steptrace.Step, state steptrace.State) (graph heapGraph) {
	isNode := func(id steptrace.ObjectID) bool { return a.linkedTypes[a.trace.Values[state.Objects[id]].Type] }
	var queue []steptrace.ObjectID
	variables := map[steptrace.ObjectID][]string{}
	scope := state.Scopes[step.Frame]
	for _, pointer := range a.listPointers(scope) {
		if pointer.target == 0 && pointer.path == getFieldName(pointer.path) && a.pointerFields[[2]string{a.trace.Values[scope].Type, pointer.path}] {
			graph.nilVariables = append(graph.nilVariables, pointer.path)
		}
		variables[pointer.target], queue = append(variables[pointer.target], pointer.path), append(queue, pointer.target)
	}
	for _, pointer := range a.listPointers(step.Results) {
		variables[pointer.target] = append(variables[pointer.target], "result")
	}
	others, isVisited := slices.Sorted(maps.Keys(state.Objects)), map[steptrace.ObjectID]bool{}
	for len(queue)+len(others) > 0 {
		if len(queue) == 0 {
			queue, others = append(queue, others[0]), others[1:]
		}
		id := queue[0]
		if queue = queue[1:]; isVisited[id] || !isNode(id) {
			continue
		}
		if isVisited[id] = true; len(graph.nodes) == maxHeapNodes {
			graph.omittedCount++
			continue
		}
		node := a.buildNode(id, state.Objects[id])
		node.variables = variables[id]
		graph.nodes = append(graph.nodes, node)
		for _, pointer := range node.pointers {
			queue = append(queue, pointer.target)
		}
	}
	slices.SortFunc(graph.nodes, func(a, b heapNode) int { return int(a.id - b.id) })
	return graph
}

func (a *heapAnalysis) buildNode(id steptrace.ObjectID, content steptrace.ValueID) heapNode {
	value := a.trace.Values[content]
	node := heapNode{id: id, name: cmp.Or(value.Text, value.Type)}
	isPointerField := func(name string) bool {
		return value.Kind != steptrace.StructValue || a.pointerFields[[2]string{value.Type, name}]
	}
	for _, pointer := range a.listPointers(content) {
		if isPointerField(getFieldName(pointer.path)) {
			node.pointers = append(node.pointers, pointer)
		}
	}
	for index, name := range value.Names {
		if !isPointerField(name) && len(node.dataRows) < maxDataRows {
			node.dataRows = append(node.dataRows, shortenText(name+": "+a.trace.FormatValue(value.Children[index]), maxRowLength))
		}
	}
	if count := len(node.pointers); count > maxPointerRows {
		node.pointers = slices.DeleteFunc(node.pointers, func(pointer heapPointer) bool { return pointer.target == 0 })
		if len(node.pointers) > maxPointerRows {
			node.pointers = node.pointers[:maxPointerRows]
			node.dataRows = append(node.dataRows, fmt.Sprintf("(%d pointers not shown)", count-maxPointerRows))
		} else {
			node.dataRows = append(node.dataRows, fmt.Sprintf("(%d nil pointers not shown)", count-len(node.pointers)))
		}
	}
	return node
}

// describe returns the alt text of g, which determines its drawing.
func (g heapGraph) describe() string {
	var b strings.Builder
	for _, node := range g.nodes {
		b.WriteString(node.name)
		for _, row := range node.dataRows {
			b.WriteString(", " + row)
		}
		for _, pointer := range node.pointers {
			b.WriteString(", " + pointer.path + ": " + pointer.targetName)
		}
		if b.WriteString(". "); len(node.variables) > 0 {
			fmt.Fprintf(&b, "Pointed to by %s. ", strings.Join(node.variables, ", "))
		}
	}
	return b.String() + g.formatFootnote()
}

func (g heapGraph) formatFootnote() string {
	var sentences []string
	if len(g.nodes) == 0 {
		sentences = append(sentences, "No linked object is reachable from the call stack.")
	}
	for _, name := range g.nilVariables {
		sentences = append(sentences, name+" is nil.")
	}
	if g.omittedCount > 0 {
		sentences = append(sentences, fmt.Sprintf("Objects that are not drawn: at least %d.", g.omittedCount))
	}
	return strings.Join(sentences, " ")
}
