package eval_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/goplus/ixgo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/lab/eval"
	"example.com/broadphase/internal/lab/eval/registry"
)

// A cellCase is a cell's source and its expected output or, after "! ", the expected
// fragments of its error.
type cellCase [2]string

const preamble = `import ("fmt"; "os"; "sort"; "sync"; "time"; "errors"
	"example.com/broadphase/reference/scene"; "example.com/broadphase/internal/lab/eval/testdata/compiled")`

func (n *testSession) checkCells(cases ...cellCase) {
	n.t.Helper()
	for _, s := range cases {
		text, err := n.runCell(s[0])
		fragments, expectsError := strings.CutPrefix(s[1], "! ")
		if !expectsError {
			require.NoError(n.t, err, s[0])
			require.Equal(n.t, s[1], strings.TrimSpace(text), s[0])
			continue
		}
		require.Error(n.t, err, s[0])
		assert.NotContains(n.t, err.Error(), "·")
		for fragment := range strings.SplitSeq(fragments, " … ") {
			require.Contains(n.t, err.Error(), fragment, s[0])
		}
	}
}

func runScenarios(t *testing.T, scenarios map[string][]cellCase) {
	for name, cases := range scenarios {
		t.Run(name, func(t *testing.T) {
			n := newTestSession(t)
			n.mustRunCells(preamble)
			n.checkCells(cases...)
		})
	}
}

func TestRunHandlesRedeclarationsAcrossCells(t *testing.T) {
	runScenarios(t, map[string][]cellCase{
		"redeclare a variable": {
			{"x := 1\nfunc get() any { return x }", ""}, {"x := x + 1; get()", "2"},
			{"x := float64(x) / 4; get()", "0.5"}, {"var x string", ""}, {`fmt.Printf("%q", get())`, `""`},
			{"var x = []int{1}", ""}, {"var x []int", ""}, {"x == nil", "true"},
		},
		"a constant is redeclared as a variable and as a constant again": {
			{"const ( n = iota + 1; m )\nfunc f() int { return n + m }", ""}, {"n := 10; f()", "12"},
			{"const n = 20", ""}, {"f()", "22"},
		},
		"redeclare a function": {
			{"func f() int { return 1 }\nfunc g() int { return f() }\ntype T struct{}\nfunc (T) String() string { return fmt.Sprint(f()) }", ""},
			{"closure, value, boxed := func() int { return g() }, f, any(T{})", ""},
			{"func f() int { return 2 }", ""}, {"fmt.Println(g(), closure(), value(), boxed)", "2 2 2 2"},
		},
		"redeclare a generic function": {
			{"func pick[T any](a, b T) T { return a }\ntype Box[T any] struct{ v T }\nfunc (b Box[T]) String() string { return `old` }", ""},
			{"f, boxed := func() int { return pick(1, 2) }, any(Box[int]{})", ""},
			{"func pick[T any](a, b T) T { return b }\nfunc (b Box[T]) String() string { return `new` }", ""}, {"fmt.Println(f(), boxed)", "2 new"},
		},
		"change a signature": {
			{"func f(n int) int { return n }\nfunc g() int { return f(1) }", ""}, {"func f(a, b int) int { return a + b }\nf(1, 2)", "3"},
			{"g()", "! g, from an earlier cell, no longer compiles … not enough arguments"},
			{"func f(n int) int { return -n }", ""}, {"g()", "-1"},
		},
		"add and redeclare a method": {
			{"type Ship struct{ hp int }\ntype Fleet struct{ all []any; lead Ship }", ""},
			{"s := Ship{1}; p := &s; fleet := Fleet{[]any{s, p}, s}; set := map[any]bool{s: true}; build := func() any { return Ship{3} }; s", "{1}"},
			{"hidden := func() func() any { v := any(s); return func() any { return v } }()", ""},
			{"func (s Ship) String() string { return fmt.Sprint(`ship`, s.hp) }\nfunc (s *Ship) hit() { s.hp-- }", ""},
			{"fmt.Println(s, fleet.all, set[s], fleet.all[0] == s, hidden() == s, hidden().(Ship), build())", "ship1 [ship1 ship1] true true true ship1 ship3"},
			{"fleet.all[1].(interface{ hit() }).hit(); s", "ship0"},
			{"func (s Ship) String() string { return `updated` }", ""}, {"fmt.Println(*p, fleet.all, build())", "updated [updated updated] updated"},
		},
		"a later type implements an interface": {
			{"type shape interface{ area() int }\ntotal := func(s shape) int { return s.area() }", ""},
			{"type square int\nfunc (s square) area() int { return int(s * s) }\ntotal(square(3))", "9"},
		},
		"an interface that refers to a type that gains a method": {
			{"type Ship struct{ hp int }\ntype Hitter interface{ Hit(*Ship) }\ntype Rock struct{}\nfunc (Rock) Hit(s *Ship) { s.hp-- }", ""},
			{"all, s := []Hitter{Rock{}}, &Ship{5}; grow := func() { all = append(all, Rock{}) }", ""},
			{"func (s *Ship) String() string { return fmt.Sprint(`hp `, s.hp) }", ""},
			{"grow(); all = append(all, all[0]); for _, h := range all { h.Hit(s) }; s", "hp 2"},
		},
		"a type argument gains a method": {
			{"import (\"iter\"; \"maps\"; \"slices\")\ntype Ship struct{ hp int }\ntype Box[T any] struct{ V T }\nfunc (b Box[T]) Get() T { return b.V }\nfunc is[T any](v any) bool { _, ok := v.(T); return ok }", ""},
			{"box, seq, byName := Box[Ship]{Ship{1}}, slices.Values([]Ship{{2}}), map[string]Ship{`a`: {3}}; boxed := []any{box, seq, byName, box.Get, struct{ s Ship }{}}", ""},
			{"next, stop := iter.Pull(seq); once := sync.OnceValue(box.Get)", ""},
			{"func (s Ship) String() string { return fmt.Sprint(`ship`, s.hp) }", ""},
			{"fmt.Println(box, slices.Collect(seq), slices.Collect(maps.Values(byName)), once(), boxed[0])", "{ship1} [ship2] [ship3] ship1 {ship1}"},
			{"next()", "ship2 true"}, {"stop()", ""},
			{"fmt.Println(is[Box[Ship]](boxed[0]), is[iter.Seq[Ship]](boxed[1]), is[map[string]Ship](boxed[2]), is[func() Ship](boxed[3]), is[struct{ s Ship }](boxed[4]))", "true true true true true"},
			{"fmt.Println(is[interface{ Get() Ship }](boxed[0]), boxed[0] == box, slices.Index(boxed[:1], any(box)))", "true true 0"},
		},
		"functions of a type that gains a method": {
			{"import \"slices\"\ntype Ship struct{ hp int }\nfunc weak(s ...Ship) bool { return s[0].hp < 2 }\ntype Rule func(Ship) Ship\nfunc (r Rule) Twice(s Ship) Ship { return r(r(s)) }", ""},
			{"n := 1; less := func(a, b Ship) int { return n * (a.hp - b.hp) }; heal := Rule(func(s Ship) Ship { s.hp += n; return s })", ""},
			{"boxed := []any{less, weak, []func(a, b Ship) int{less}, heal}; twice := heal.Twice; call := func(f func(Ship) Ship) any { return f(Ship{}) }", ""},
			{"func (s Ship) String() string { return fmt.Sprint(`ship`, s.hp) }", ""},
			{"slices.SortedFunc(slices.Values([]Ship{{2}, {1}}), boxed[0].(func(a, b Ship) int))", "[ship1 ship2]"},
			{"fmt.Println(boxed[1].(func(...Ship) bool)(Ship{1}), boxed[2].([]func(a, b Ship) int)[0](Ship{3}, Ship{1}), boxed[3].(Rule).Twice(Ship{}))", "true 2 ship2"},
			{"fmt.Println(twice(Ship{1}), call(twice), call(func(s Ship) Ship { return Ship{len(s.String())} }))", "ship3 ship2 ship5"},
		},
		"containers of a type that gains a method": {
			{"import (\"container/list\"; \"maps\"; \"slices\"; \"sync/atomic\")\ntype Ship struct{ hp int }\ntype Set[T comparable] map[T]bool\nfunc (s Set[T]) Has(v T) bool { return s[v] }", ""},
			{"l, set, c := list.New(), Set[Ship]{{1}: true}, make(chan Ship, 2); l.PushBack(&Ship{2}); c <- Ship{3}; var best atomic.Pointer[Ship]; best.Store(&Ship{4})", ""},
			{"pool := &sync.Pool{New: func() any { return new(Ship) }}; has, keys := set.Has, maps.Keys(set); var q compiled.Queue[Ship]; q.Push(Ship{5}); var last atomic.Value; last.Store(Ship{6})", ""},
			{"func (s Ship) String() string { return fmt.Sprint(`ship`, s.hp) }", ""},
			{"set[Ship{7}] = false; fmt.Println(set, has(Ship{1}), len(slices.Collect(keys)), l.Front().Value.(*Ship), <-c, best.Load(), slices.Collect(q.All()))", "map[ship1:true ship7:false] true 2 ship2 ship3 ship4 [ship5]"},
			{"fmt.Println(pool.Get().(*Ship), last.Swap(Ship{8}), last.Load())", "ship0 ship6 ship8"},
		},
		"compiled generics, in cells that do not import their package": {
			{"import (\"slices\"; \"sync/atomic\")\ntype Ship struct{ hp int }\nvar best atomic.Pointer[Ship]\nvar n atomic.Pointer[int]\nq := compiled.Numbers(); var own compiled.Queue[string]", ""},
			{"func f() {}", ""}, {"best.Store(&Ship{1}); n.Store(new(2)); q.Push(3); own.Push(`a`)", ""},
			{"fmt.Println(*best.Load(), *n.Load(), slices.Collect(q.All()), slices.Collect(own.All()))", "{1} 2 [1 2 3] [a]"},
		},
		"an instance for a local type": {
			{"type Box[T any] struct{ v T }\nfunc (b Box[T]) Get() T { return b.v }\nfunc (b Box[T]) String() string { return fmt.Sprint(`box `, b.v) }\nfunc wrap[T any](v T) any { type in struct{ v T }; return Box[in]{in{v}} }", ""},
			{"a := wrap(1)", ""}, {"fmt.Println(a, a == wrap(1), a == wrap(2), wrap(`a`))", "box {1} true false box {a}"},
			{"func other() {}", ""}, {"fmt.Println(a, a == wrap(1))", "box {1} true"},
		},
		"an instance that only generic code refers to": {
			{"type Box[T any] struct{ v T }\nfunc (b Box[T]) String() string { return `old` }\nfunc inner[T any]() int { return 1 }\nfunc outer[T any](v T) (any, func() int) { return Box[[]T]{}, func() int { return inner[*T]() } }", ""},
			{"boxed, f := outer(1)", ""},
			{"func (b Box[T]) String() string { return `new` }\nfunc inner[T any]() int { return 2 }", ""}, {"fmt.Println(boxed, f())", "new 2"},
		},
		"compiled code holds a type that gains a method": {
			{"import (\"container/list\"; \"slices\"; \"example.com/broadphase/reference/geom\")\ntype Ship struct{ geom.AABB; hp int }\ntype ByHP []Ship\nfunc (b ByHP) Len() int { return len(b) }\nfunc (b ByHP) Less(i, j int) bool { return b[i].hp < b[j].hp }\nfunc (b ByHP) Swap(i, j int) { b[i], b[j] = b[j], b[i] }", ""},
			{"ships := []Ship{{hp: 1}, {hp: 2}}; down := sort.Reverse(ByHP(ships)); l := list.New(); l.PushBack(ships[0]); pairs := map[[2]any]int{{ships[0], 1}: 7}", ""},
			{"func (s Ship) String() string { return fmt.Sprint(`ship`, s.hp) }", ""},
			{"sort.Sort(down); fmt.Println(ships, l.Front().Value, pairs[[2]any{ships[1], 1}], slices.Contains([]any{ships[1]}, l.Front().Value))", "[ship2 ship1] ship1 7 true"},
		},
		"a constraint changes": {
			{"type Num interface{ ~int }\nfunc double[T Num](v T) T { return 2 * v }\nfunc four() int { return double(2) }", ""}, {"double(1.5)", "! does not satisfy"},
			{"type Num interface{ ~int | ~float64 }", ""}, {"fmt.Println(double(1.5), four())", "3 4"},
			{"type Num interface{ ~float64 }", ""}, {"double(2.5)", "5"}, {"four()", "! no longer compiles"},
		},
		"a function is redeclared as generic and as non-generic again": {
			{"func size(s []int) int { return len(s) }\ntype Stack struct{ all []int }\nfunc use() int { return size([]int{1}) }\nold := Stack{[]int{1}}", ""},
			{"func size[T any](s []T) int { return -len(s) }\ntype Stack[T any] struct{ all []T }", ""},
			{"s := Stack[string]{[]string{`a`}}; fmt.Println(use(), old, s, size(old.all), size(s.all))", "-1 {[1]} {[a]} -1 -1"},
			{"func size(s []int) int { return 9 }\ntype Stack struct{ all []int }", ""}, {"fmt.Println(use(), old, s, Stack{})", "9 {[1]} {[a]} {[]}"},
		},
		"redeclare a type argument": {
			{"type P struct{ x int }\ntype Box[T any] struct{ v T }\nfunc (b Box[T]) Get() T { return b.v }\nfunc is[T any](v any) bool { _, ok := v.(T); return ok }", ""},
			{"old := Box[P]{P{1}}; var getter interface{ Get() P } = old; is[Box[P]](old)", "true"},
			{"type P struct{ x, y string }", ""},
			{"box := Box[P]{P{`a`, `b`}}; var again interface{ Get() P } = box; fmt.Println(old.Get(), getter.Get(), again.Get())", "{1} {1} {a b}"},
			{"fmt.Println(is[Box[P]](old), is[Box[P]](box), is[interface{ Get() P }](getter), is[interface{ Get() P }](again))", "false true false true"},
			{"type Box[T any] struct{ n int; v T }\nfunc (b Box[T]) Get() T { return b.v }", ""},
			{"fmt.Println(box.Get(), old.Get(), Box[P]{1, P{`c`, `d`}}.Get())", "{a b} {1} {c d}"},
		},
		"a generic type gains a method": {
			{"import \"container/heap\"\ntype Heap[T ~int] []T\nfunc (h Heap[T]) Len() int { return len(h) }\nfunc (h Heap[T]) Swap(i, j int) { h[i], h[j] = h[j], h[i] }\nfunc (h Heap[T]) Less(i, j int) bool { return h[i] < h[j] }", ""},
			{"h := &Heap[int]{3, 1, 2}; var sorter sort.Interface = h; sort.Sort(sorter); h", "&[1 2 3]"},
			{"func (h *Heap[T]) Push(x any) { *h = append(*h, x.(T)) }\nfunc (h *Heap[T]) Pop() any { x := (*h)[h.Len()-1]; *h = (*h)[:h.Len()-1]; return x }", ""},
			{"heap.Push(sorter.(heap.Interface), 0); heap.Pop(h)", "0"},
			{"func (h Heap[T]) Less(i, j int) bool { return h[i] > h[j] }", ""}, {"sort.Sort(sorter); h", "&[3 2 1]"},
		},
		"an error type gains a method": {
			{"type Lost[T any] struct{ id T }\nfunc (Lost[T]) Error() string { return `lost` }\nfunc must[T any](v T, err error) T { return v }", ""},
			{"err := fmt.Errorf(`query: %w`, Lost[int]{must(4, nil)}); joined := errors.Join(err)", ""},
			{"func (Lost[T]) Unwrap() error { return os.ErrNotExist }", ""},
			{"var lost Lost[int]; fmt.Println(errors.As(joined, &lost), lost.id, errors.Is(err, Lost[int]{4}), errors.Is(joined, os.ErrNotExist))", "true 4 true true"},
			{"errors.AsType[Lost[int]](err)", "lost true"},
		},
		"redeclare a generic function's helper": {
			{"func scale() int { return 1 }\nfunc times[T ~int](v T) func() T { return func() T { return v * T(scale()) } }\nfunc id[T any](v T) T { return v }", ""},
			{"f, g := times(time.February), id[error]", ""}, {"func scale() int { return 2 }\nfunc id[T any](T) (zero T) { return }", ""},
			{"fmt.Println(f(), g(os.ErrClosed))", "April <nil>"},
		},
		"redeclare a type": {
			{"type P struct{ x int }\nfunc (p P) Old() int { return p.x }", ""}, {"func (p P) Later() int { return -p.x }\nfunc origin() P { return P{} }\np := P{1}", ""},
			{"type P struct{ x, y int }", ""}, {"fmt.Println(p, p.Old(), origin(), P{2, 3}.Later())", "{1} 1 {0 0} -2"},
			{"P{}.Old()", "! has no field or method Old"}, {"p = origin()", "! p was created before its type was redeclared"},
			{"q := p; any(q) == any(p)", "true"}, {"p := origin(); p", "{0 0}"},
		},
		"redeclare a type with the same definition": {
			{"type P struct{ x int }", ""}, {"ps := []P{{1}}", ""}, {"type P struct{ x int }", ""}, {"append(ps, P{2})", "[{1} {2}]"},
		},
		"a method that no longer compiles": {
			{"type P struct{ x int }", ""}, {"func (p P) String() string { return fmt.Sprint(p.x) }", ""},
			{"type P struct{ y int }", "P.String, from an earlier cell, no longer compiles and is excluded: p.x undefined (type P has no field or method x)"},
		},
		"a constant uses the length of a variable": {{"var names = [...]string{`a`, `b`}\nconst n = len(names)\nvar counts [n]int\ncounts", "[0 0]"}},
		"init before the statements":               {{"var n int\nfunc init() { n = 5 }\nn", "5"}},
		"a new method applies to values in channels and closures": {
			{"type Ship struct{}\nc := make(chan any, 2); c <- Ship{}; c <- Ship{}", ""},
			{"kept := func() func() map[any]any { m := map[any]any{Ship{}: Ship{}}; return func() map[any]any { return m } }()", ""},
			{"func (Ship) String() string { return `ship` }", ""},
			{"select { case v := <-c: fmt.Println(v, <-c, kept()[Ship{}]); case <-time.After(time.Hour): }", "ship ship ship"},
		},
		"a complete main package": {
			{"package main\nimport \"fmt\"\nvar a, b = b + 1, f()\nfunc f() int { return 1 }\nfunc init() { a *= 10 }\nfunc main() { fmt.Println(a, b) }", "20 1"},
			{"a", "20"}, {"main()", "20 1"}, {"func main() { os.Exit(0) }", ""},
		},
		"unused imports and variables":              {{"import \"strings\"\nfunc f() { x := 1 }\nfor i, v := range `a` { y := 2 }", ""}},
		"import another package with the same name": {{"import \"math/rand\"\nfunc old() int { return rand.Intn(1) }", ""}, {"import \"math/rand/v2\"\nrand.IntN(1) + old()", "0"}},
		"a dot import":      {{`import . "math"`, ""}, {"Sqrt(4)", "2"}},
		"CRLF line endings": {{"func f() string {\r\n\treturn `a\r\nb`\r\n}\r\nconst s = `x\r\ny`\r\nlen(f() + s) // six\r\n", "6"}},
		"the last expression": {
			{"", ""}, {"// nothing", ""}, {"1 + 2", "3"}, {"fmt.Println(`a`)", "a"}, {"nil", ""},
			{"func two(err error) (int, string, error) { return 1, `b`, err }\ntwo(nil)", "1 b"}, {"two(errors.New(`no`))", "! no"},
			{"err := errors.New(`a value`); err", "a value"}, {"func() int { return 4 }()", "4"}, {"m := map[int]int{}; m[1]", "0"},
			{"len(m)", "0"}, {"Display(1, 2)", ""}, {"int", "! is not an expression"}, {"defer fmt.Print(`last`); fmt.Print(`first `)", "first last"},
		},
	})
}

func TestRunReportsErrorsWithHints(t *testing.T) {
	runScenarios(t, map[string][]cellCase{
		"a failed compile changes nothing": {
			{"h := 1\nfunc f() int { return 1 }\ntype T int", ""},
			{"h := `abc`\nfunc f() int { return 2 }\ntype T string\nimport \"strings\"\nfor range 3 { fmt.Printn(h) }", "! cell:5:19: undefined: fmt.Printn … Did you mean Print"},
			{"fmt.Println(h, f(), T(3))", "1 1 3"}, {"strings.ToUpper(``)", "! undefined: strings … import \"strings\""},
		},
		"compile errors": {
			{"x := 1\nvar s string = x", "! cell:2:16: cannot use x (variable of type int) as string value … var s string = x"},
			{"func f() int {\n}", "! cell:2:1: missing return"}, {"func g()", "! missing function body"},
			{"for {\n\tx := 1", "! cell:2: … expected '}'"}, {"x := 1\n}\ny := 2", "! cell:2:"}, {"x := ", "! cell:1:"},
			{"fmt.Println(y)\ny := 1", "! cell:1:13: undefined: y"}, {"x := nil", "! untyped nil"},
			{"func f() {}\nfunc f() {}", "! cell:2:6: f redeclared"}, {"func f() int { return z }\nz := ``", "! cell:1: … cannot use z"},
		},
		"suggestions and unsupported features": {
			{"boxes := scene.Letters()", ""}, {"boxes[0].Center()", "! Did you mean Centre?"}, {"boxs", "! Did you mean boxes?"},
			{"scene.letters()", "! Letters"}, {`import "example.com/broadphase/geom"`, `! Did you mean "example.com/broadphase/reference/geom"?`},
			{`import "github.com/some/thing"`, "! is not compiled in"}, {"package overlap\nfunc Overlap() {}", "! lost its first line … %%exercise"},
			{"func f[T any]() any { type G[U any] struct{}; return G[T]{} }\nf[int]()", "! cells can't declare a generic type inside"},
			{"import (old \"math/rand\"; \"math/rand/v2\")\nvar both struct{ a interface{ F(old.Rand) }; b interface{ F(rand.Rand) } }\nboth", "! cells can't distinguish two types"},
			{"import \"image\"\nplain := struct{ Point image.Point }{}", ""}, {"struct{ image.Point }{}", "! cells can't distinguish … without embedding"},
			{"import \"hash/maphash\"\nmaphash.Comparable(maphash.MakeSeed(), 1)", "! cells can't call"},
		},
		"panics": {
			{"func at(s []int, i int) int {\n\treturn s[i]\n}", ""},
			{"kept := 1\nat([]int{1, 2}, 5)\nlost := 2", "! index out of range [5] with length 2 … earlier cell:2, in at … return s[i] … \ncell:2"},
			{"kept", "1"}, {"lost", "! undefined: lost"},
			{"zero := 0\n\nkept / zero", "! integer divide by zero … cell:3"},
			{"s := []int{2, 1}\nsort.Slice(s, func(i, j int) bool {\n\treturn i/zero > 0\n})", "! divide by zero … cell:3 … cell:2"},
			{"func() {\n\tdefer func() {}()\n\tpanic(`mine`)\n}()", "! panic: mine … cell:3"},
			{"make([]int, 1<<40)", "! out of memory"},
		},
		"fatal errors and process exit": {
			{"x := 1\nfunc f(n int) int { return f(n+1) + 1 }", ""}, {"f(0)", "! base case … in f"},
			{"func g() { defer func() { recover() }(); g() }\ng()", "! base case"},
			{"type T int\nfunc (t T) String() string { return fmt.Sprint(t) }\nfmt.Sprint(T(1))", "! base case"},
			{"os.Exit(3)", "! exit status 3"}, {"import \"log\"\nlog.Fatal()", "! exit status 1"}, {"exit := os.Exit; exit(4)", "! exit status 4"},
			{"go func() {\n\tpanic(`elsewhere`)\n}()\nselect {}", "! panic: elsewhere … cell:2"},
			{"var wg sync.WaitGroup\nwg.Go(func() { f(0) })\nwg.Wait()", "! base case"},
			{"compiled.RunOnGoroutine(func() { panic(`worker`) })", "! panic: worker"},
			{"time.AfterFunc(0, func() { panic(`timer`) }); select {}", "! panic: timer"},
			{"var mu sync.Mutex\nmu.Unlock()", "! unlock of unlocked mutex"},
			{"m := map[int]int{}\nfor range 4 { go func() { for i := 0; ; i++ { m[i%999]++ } }() }\nselect {}", "! concurrent map writes … cell:2"},
			{"x", "1"},
		},
	})
}

func TestRunReloadsSavedAnswer(t *testing.T) {
	root := t.TempDir()
	saveFile := func(name, text string) {
		path := filepath.Join(root, "exercises/01-boxes/pick", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	saveAnswer := func(body string) {
		saveFile("pick.go", "package pick\nimport \"example.com/broadphase/exercises/01-boxes/pick/given\"\ntype List struct{ N int }\nvar calls int\nfunc Pick(g given.Pair) int {\n"+body+"\n}\nfunc (l *List) Add(g given.Pair) { l.N += Pick(g) }")
	}
	saveFile("given/given.go", "package given\ntype Pair struct{ A, B int }\nvar Table = []int{7}")
	saveFile("pick_test.go", "package pick\nnot Go")
	saveAnswer("calls++; return g.A * calls")
	n := newTestSessionAt(t, root)
	n.checkCells(
		cellCase{"import (\"example.com/broadphase/exercises/01-boxes/pick\"; \"example.com/broadphase/exercises/01-boxes/pick/given\")", ""},
		cellCase{"g, list := given.Pair{1, 2}, &pick.List{}\nfunc named() int { return pick.Pick(g) }\nclosure, value := func() int { return pick.Pick(g) }, pick.Pick", ""},
		cellCase{"pick.Pick(g)", "1"}, cellCase{"pick.Pick(g)", "2"},
	)
	saveAnswer("return g.B + given.Table[0]")
	n.checkCells(cellCase{"list.Add(g); []int{pick.Pick(g), named(), closure(), value(g), list.N}", "[9 9 9 9 9]"})
	saveAnswer("return g.C")
	n.checkCells(
		cellCase{"pick.Pick(g)", "! exercises/01-boxes/pick/pick.go:6:10: g.C undefined"}, cellCase{"named()", "! g.C undefined"},
		cellCase{"g.A + list.N", "10"}, cellCase{"closure()", "! g.C undefined"},
	)
	saveAnswer("return given.Table[g.B]")
	n.checkCells(cellCase{"named()", "! index out of range [2] with length 1 … exercises/01-boxes/pick/pick.go:6, in pick.Pick"})
	saveAnswer("return -1")
	n.checkCells(cellCase{"list.Add(g); []int{named(), closure(), list.N}", "[-1 -1 8]"})
	saveAnswer("return table[0]\n}\nvar table = []int{5}\nfunc init() { table[0]++")
	n.checkCells(cellCase{"closure()", "6"})
	saveFile("more.go", "package pick\nvar broken = []int{}[calls]")
	n.checkCells(cellCase{"pick.Pick(g)", "! index out of range"}, cellCase{"g.A", "1"}, cellCase{"pick.Pick(g)", "! index out of range"})
}

func TestRepeatedRunLeaksNoResources(t *testing.T) {
	n := newTestSession(t)
	cells := []string{preamble, "type Pair[T any] struct{ a, b T }\nfunc (p Pair[T]) String() string { return `pair` }", "type S struct{ sync.Mutex; n int }", "s := &S{}; boxed := []any{s, Pair[int]{}}"}
	for i := range 12 {
		cells = append(cells, fmt.Sprintf("func (s *S) M%d() { s.n++ }\ns.M%[1]d(); big%[1]d := make([]byte, 1<<20)", i))
	}
	cells = append(cells, "fmt.Println(boxed[0].(*S).n, boxed[1])")
	measureUsage := func() (stubs int, heap uint64, goroutines int) {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		_, stubs, _ = ixgo.IcallStat()
		return stubs, m.HeapAlloc, runtime.NumGoroutine()
	}
	n.mustRunCells(cells...)
	stubs, heap, goroutines := measureUsage()
	for range 50 {
		require.Equal(t, "12 pair\n", n.mustRunCells(cells...))
	}
	stubsAfter, heapAfter, goroutinesAfter := measureUsage()
	assert.Equal(t, stubs, stubsAfter)
	assert.Less(t, heapAfter, heap+20<<20)
	assert.LessOrEqual(t, goroutinesAfter, goroutines+1)
}

func TestBuildScopeUsesUnmangledNames(t *testing.T) {
	n := newTestSession(t)
	n.mustRunCells("import \"example.com/broadphase/reference/geom\"\ntype T struct{ geom.AABB }\nfunc f(n int) {}\nx := T{}")
	scope := n.BuildScope().Scope()
	assert.Equal(t, []string{"Display", "T", "f", "geom", "x"}, scope.Names())
	assert.Same(t, scope.Lookup("T").Type(), scope.Lookup("x").Type())
}

func TestImporterLoadsEveryRegisteredPackage(t *testing.T) {
	imports := eval.New(nil).NewImporter()
	require.Greater(t, len(registry.ListImportPaths()), 150)
	for _, path := range registry.ListImportPaths() {
		_, err := imports.Import(path)
		assert.NoError(t, err, path)
	}
}
