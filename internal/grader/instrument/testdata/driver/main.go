// The driver records each program, and prints the results and the traces as JSON. The test runs it
// with and without instrumentation.
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"example.com/broadphase/figures/steptrace"
	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

type run struct {
	Result string
	Trace  *steptrace.Trace
}

func main() {
	programs := map[string]func() string{
		"loops":      func() string { return fmt.Sprint(loops()) },
		"recursion":  func() string { return fmt.Sprint(factorial(2)) },
		"closures":   func() string { return fmt.Sprint(closures()) },
		"defer":      func() string { return fmt.Sprint(deferred()) },
		"panic":      func() string { return fmt.Sprint(fail(nil)) },
		"recover":    func() string { return fmt.Sprint(recovered()) },
		"else if":    func() string { return fmt.Sprint(classify(2)) },
		"switch":     func() string { return fmt.Sprint(switches(3)) },
		"select":     func() string { return fmt.Sprint(selects()) },
		"labels":     func() string { return fmt.Sprint(jumps()) },
		"shadowing":  func() string { return fmt.Sprint(shadowing(1)) },
		"generics":   func() string { return fmt.Sprint(generics("a")) },
		"iterators":  func() string { return fmt.Sprint(iterators()) },
		"named bool": func() string { return fmt.Sprint(parseFlag(true)) },
		"stringers":  func() string { return fmt.Sprint(int(stringers(1))) },
		"goroutines": func() string { return fmt.Sprint(goroutines()) },
	}
	for _, name := range algorithms.Names() {
		programs["reference "+name] = func() string { return findPairs(name) }
	}
	runs := map[string]run{}
	for name, program := range programs {
		var result string
		trace := steptrace.Record(func() { result = program() }, steptrace.Options{HeadSteps: 100, TailSteps: 10})
		runs[name] = run{result, trace}
	}
	if err := json.NewEncoder(os.Stdout).Encode(runs); err != nil {
		panic(err)
	}
}

// findPairs returns the pairs and the work counts of an algorithm after insertions, updates and a removal.
func findPairs(algorithmName string) string {
	phase, err := algorithms.New(algorithmName, 2)
	if err != nil {
		panic(err)
	}
	var errs []error
	for id, box := range scene.Boxes(scene.Heap, 20, 1) {
		errs = append(errs, phase.Insert(id, box))
	}
	pairs := phase.Pairs(nil)
	for id, box := range scene.Boxes(scene.Heap, 20, 2) {
		errs = append(errs, phase.Update(id, box))
	}
	errs = append(errs, phase.Remove(3))
	pairs = phase.Pairs(pairs)
	geom.SortPairs(pairs)
	return fmt.Sprint(pairs, phase.Work(), errs, phase.Validate())
}
