package eval_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRunInitialisesVariablesInDependencyOrder(t *testing.T) {
	const sum = "func sum() (n int) { for _, w := range weights { n += w }; return }\n"
	runScenarios(t, map[string][]cellCase{
		"an edited cell uses its new values": {
			{"var area = side * side\nvar side = 2\narea", "4"}, {"var area = side * side\nvar side = 3\narea", "9"},
			{"var area = side * side\nvar side = 0.5\narea", "0.25"},
		},
		"a var below a statement": {
			{sum + "var total = sum()\nfmt.Print(total, ` `)\nvar weights = []int{1, 2}\ntotal", "3 3"},
			{sum + "fmt.Println(sum(), len(`a`))\nvar weights = []int{scale}\nvar scale = 7", "7 1"},
		},
		"a function of an earlier cell": {
			{sum + "var weights = []int{1}", ""}, {"var total = sum()\nvar weights = []int{2}\ntotal", "2"},
			{"fmt.Print(sum())\nvar weights = []int{3}\nsum()", "23"}, {"fmt.Print(sum())\nvar weights = [1]int{4}", "4"},
		},
		"a method that a statement calls through an interface": {
			{"type S struct{}\nfunc (S) String() string { return name }\nfmt.Println([]S{{}})\nvar name = `x`", "[x]"},
			{"type A struct{}\nfunc (A) Size() int { return size }\nvar v interface{ Size() int } = A{}\nfmt.Print(v.Size())\nvar size = 4", "4"},
		},
		"a type uses the length of a later variable": {
			{"type T struct{ a [len(names)]int }\nvar t T\nvar names = [...]int{1, 2}\nfunc f() T { return t }\nf()", "{[0 0]}"},
		},
		"init function": {{"func init() { table[0]++ }\nfmt.Print()\nvar table = []int{1}\ntable", "[2]"}},
		"a var is initialised after the statements above it": {
			{"var a = 1\na = 5\nvar b = a\nn := b + 1\nvar c = n\nc", "6"},
			{"func report() { fmt.Print(result) }\nk := 1\ndefer report()\nk++\nvar result = k", "2"},
			{"func get() int { return late }\nf := get\nm := 4\nvar late = m\nf()", "4"},
		},
		"a var is computed from the variable that it replaces": {
			{"x, y := 1, 2", ""}, {"var x = x + 10\nx", "11"}, {"var x, y = y, x\nfmt.Print(x, y)", "2 11"},
			{"var old = x\nvar x = old + 1\nx", "3"}, {"var saved = x\nx++\nvar x = 9\nfmt.Print(saved, x)", "3 9"},
		},
		"a later var shadows a built-in or a package": {
			{"var top = max(1, 2)\nvar boxes = scene.Letters()\nvar max, scene = 3, 4\nfmt.Print(top, max, scene)", "2 3 4"},
		},
		"use before initialization": {
			{sum + "var total = sum()\nweights := []int{1}", "! cell:2:13: sum uses weights before line 3 initialises it"},
			{sum + "fmt.Println(sum())\nn := 2\nvar weights = []int{n}", "! cell:2:13: sum uses weights before line 4"},
			{"var area = side * side\nn := 2\nvar side = n", "! cell:1:12: side is used before line 3"},
			{"func f() int { return a }\nvar a = f()\na", "! cell:2:9: initialization cycle: f uses a"},
			{"fmt.Println(side)\nvar side = 2", "! undefined: side … Line 2 declares side"},
			{"fib := func(n int) int { return fib(n - 1) }", "! undefined: fib … declare it with `func fib`"},
			{"var p = q\nvar q = p\np", "! undefined: q … Line 2 declares q"},
		},
		"a panic keeps only the initialised variables": {
			{"var lost = 1 / zero\nvar zero = 0\nlost", "! divide by zero"}, {"zero", "0"}, {"lost", "! undefined: lost"},
		},
	})
}

func TestRunResolvesSameCellVariableInFunction(t *testing.T) {
	const imports = `import ("example.com/broadphase/reference/fast"; "example.com/broadphase/reference/geom")
func ids(found []int, err error) []int { return found }`
	const query = "\nfunc near(b geom.AABB) []int { return ids(world.Query(b, nil)) }\n"
	runScenarios(t, map[string][]cellCase{
		"multiple results as arguments": {
			{imports, ""}, {"world := fast.New(1)" + query + "b := geom.Box(0, 0, 0, 1, 1, 1); world.Insert(4, b); near(b)", "[4]"},
		},
		"other uses of multiple results": {
			{"two := func() (int, int) { return 1, 2 }\nfunc pair() (int, int) { return two() }\nfunc add(a, b int) int { return a + b }\n" +
				"func all() int { a, b := two(); var c, d = two(); return a + b + c + d + add(two()) + max(two()) }\nall()", "11"},
			{"var total = add(later())\nvar later = pair\ntotal", "3"},
		},
		"with a reused variable": {
			{imports + "\nvar err error", ""},
			{"world, err := fast.New(1), error(nil)" + query + "err", ""},
			{"var n any", ""}, {"w, n := fast.New(1), 1\nfunc f() []int { return ids(w.Query(geom.AABB{}, nil)) }\nn = `any`; n", "any"},
		},
		"an invalid call is still reported": {
			{imports, ""}, {"world := fast.New(1)\nfunc f() []int { return ids(world.Pairs(nil)) }", "! cell:2: … not enough arguments"},
		},
	})
	n := newTestSession(t)
	n.mustRunCells(imports)
	_, err := n.runCell("world := fast.Nw(1)" + query)
	require.ErrorContains(t, err, "undefined: fast.Nw")
	assert.NotContains(t, err.Error(), "not enough arguments")
}

func TestRunSuggestsMissingImport(t *testing.T) {
	const exercises = "example.com/broadphase/exercises/"
	newTestSession(t).checkCells(
		cellCase{"xs := []int{2, 1}; sorts := 0", ""},
		cellCase{"sort.Ints(xs)", "! undefined: sort … Add this line to the cell: import \"sort\""},
		cellCase{"sort.Intz(xs)", `! import "sort"`},
		cellCase{"func f(b geom.AABB) {}", `! import "example.com/broadphase/reference/geom"`},
		cellCase{"rand.IntN(3)", `! cell: import "math/rand/v2"`},
		cellCase{"rand.Float64()", `! import "math/rand" or import "math/rand/v2"`},
		cellCase{"overlap.Overlap", `! import "` + exercises + `01-boxes/overlap"`},
		cellCase{"list.Len()", "! undefined: list … run that first"},
	)
}
