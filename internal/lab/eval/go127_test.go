//go:build go1.27

package eval_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/lab/eval"
)

func TestRunSupportsGenericMethodsAcrossCells(t *testing.T) {
	for _, test := range []struct {
		name     string
		cells    []string
		expected string
	}{
		{"added in a later cell", []string{
			"type list []int\nl := list{1, 2}",
			"func (l list) Last[T ~int | ~float64]() T { return T(l[len(l)-1]) }",
			"l.Last[float64]() / 4",
		}, "0.5\n"},
		{"redeclared after a closure used it", []string{
			"type list []int\nfunc (l *list) Pick[T ~int]() T { return T((*l)[0]) }",
			"l := list{1, 2}\npick := func() int { return l.Pick[int]() }\npick()",
			"func (l *list) Pick[T ~int]() T { return T((*l)[1]) }",
			"pick()",
		}, "1\n2\n"},
		{"redeclared on a generic type", []string{
			"type box[T any] struct{ v T }\nfunc (b box[T]) Tag[U any](u U) any { return b.v }",
			"tag := box[int]{1}.Tag[string]\ntag(\"a\")",
			"func (b box[T]) Tag[U any](u U) any { return u }",
			"tag(\"a\")",
		}, "1\na\n"},
		{"removed with its type", []string{
			"type list []int\nfunc (l list) Size[T ~int]() T { return T(len(l)) }\nlist{1}.Size[int]()",
			"type list []string",
			"len(list{})",
		}, "1\n0\n"},
		{"compiled receiver from an earlier cell", []string{
			"import \"math/rand/v2\"\nrng := rand.New(rand.NewPCG(1, 2))",
			"rng.N(1)",
		}, "0\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			assert.Equal(t, test.expected, newTestSession(t).mustRunCells(test.cells...))
		})
	}
}

// The grader compiles answers as Go 1.26, so the evaluator must reject newer syntax in
// them.
func TestImportedAnswerRejectsGenericMethod(t *testing.T) {
	const directory = "exercises/01-boxes/overlap"
	session := eval.New(fstest.MapFS{directory + "/overlap.go": {Data: []byte("package overlap\ntype T int\nfunc (T) M[U any]() {}")}})
	defer session.Close()
	_, err := session.Run(t.Context(), `import "`+course.ModulePath+"/"+directory+`"`)
	assert.ErrorContains(t, err, "requires go1.27")
}
