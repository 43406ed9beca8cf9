package similarity

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course/exercise"
	"example.com/broadphase/internal/testkit/coursetest"
)

const originalSource = `package contacts

import "example.com/broadphase/reference/geom"

func Contacts(last, now []geom.Pair) (began, ended []geom.Pair) {
	state := map[geom.Pair]int{}
	for _, p := range last {
		state[geom.MakePair(p.A, p.B)] |= 1
	}
	for i := 0; i < len(now); i++ {
		state[geom.MakePair(now[i].A, now[i].B)] |= 2
	}
	count := 0
	for pair, bits := range state {
		if bits == 2 {
			began = append(began, pair)
		} else if bits < 2 && count >= 0 {
			ended = append(ended, pair)
		}
		count++
	}
	return
}
`

// independentSources are other answers to the same exercise. The first also uses one map, and the others use two.
var independentSources = []string{`package contacts
import "example.com/broadphase/reference/geom"
func Contacts(last, now []geom.Pair) (began, ended []geom.Pair) {
	old := map[geom.Pair]bool{}
	for _, p := range last { old[geom.MakePair(p.A, p.B)] = true }
	for _, p := range now {
		k := geom.MakePair(p.A, p.B)
		if old[k] { delete(old, k) } else { began = append(began, k) }
	}
	for k := range old { ended = append(ended, k) }
	return
}`, `package contacts
import "example.com/broadphase/reference/geom"
func Contacts(last, now []geom.Pair) (began, ended []geom.Pair) {
	a, b := map[geom.Pair]bool{}, map[geom.Pair]bool{}
	for _, p := range last { a[geom.MakePair(p.A, p.B)] = true }
	for _, p := range now { b[geom.MakePair(p.A, p.B)] = true }
	for p := range b { if !a[p] { began = append(began, p) } }
	for p := range a { if !b[p] { ended = append(ended, p) } }
	return began, ended
}`, `package contacts
import "example.com/broadphase/reference/geom"
func toSet(pairs []geom.Pair) map[geom.Pair]struct{} {
	set := make(map[geom.Pair]struct{})
	for _, p := range pairs {
		if p.A > p.B { p.A, p.B = p.B, p.A }
		set[p] = struct{}{}
	}
	return set
}
func Contacts(last, now []geom.Pair) (began, ended []geom.Pair) {
	a, b := toSet(last), toSet(now)
	for p := range b { if _, ok := a[p]; !ok { began = append(began, p) } }
	for p := range a { if _, ok := b[p]; !ok { ended = append(ended, p) } }
	return began, ended
}`}

func newTestIndex(t *testing.T) *Index {
	exercises, err := exercise.Load(coursetest.FindCourse(t))
	require.NoError(t, err)
	index, err := NewIndex(exercises)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, index.Close()) })
	return index
}

// compareTexts returns the similarity of the sources a and b, and whether a and b match.
func compareTexts(index *Index, a, b string) (float64, bool) {
	first, firstOK := index.baseline.computeFingerprint([]byte(a))
	second, secondOK := index.baseline.computeFingerprint([]byte(b))
	if !firstOK || !secondOK {
		return 0, false
	}
	return computeSimilarity(first, second), isMatch(first, second)
}

func TestExtractFeaturesIsInvariantUnderEquivalentRewrites(t *testing.T) {
	index := newTestIndex(t)
	const firstLoop = "\tfor _, p := range last {\n\t\tstate[geom.MakePair(p.A, p.B)] |= 1\n\t}\n"
	for name, replacements := range map[string][]string{
		"explicit results":     {"return\n", "return began, ended\n"},
		"unnamed results":      {"(began, ended []geom.Pair) {", "([]geom.Pair, []geom.Pair) {\nvar began, ended []geom.Pair", "return\n", "return began, ended\n"},
		"names":                {"state", "m", "last", "now", "now", "last", "bits", "v"},
		"comments and layout":  {"{\n\t\t\t", "{ /* mine */ ", "\n", "\r\n"},
		"line directive":       {"\tcount := 0", "//line other.go:9000\n\tcount := 0"},
		"import alias":         {`import "`, `import g "`, "geom.", "g."},
		"parentheses":          {"bits == 2", "((bits) == (2))"},
		"var":                  {"count := 0", "var count int"},
		"make":                 {"map[geom.Pair]int{}", "make(map[geom.Pair]int, len(now))"},
		"increment":            {"count++", "count = 1 + count", "i++", "i += 1"},
		"literal":              {"|= 2", "|= 0b10"},
		"constant":             {"|= 2", "|= current", "func ", "const current = 2\nfunc "},
		"swapped operands":     {"bits == 2", "2 == bits", "bits < 2 && count >= 0", "0 <= count && 2 > bits"},
		"De Morgan":            {"bits < 2 && count >= 0", "!(bits >= 2 || count < 0)"},
		"nested if":            {"if bits < 2 && count >= 0 {", "if bits < 2 { if count >= 0 {", "ended, pair)", "ended, pair) }"},
		"range over int":       {"i := 0; i < len(now); i++", "i := range len(now)"},
		"range over values":    {"i := 0; i < len(now); i++", "_, q := range now", "now[i]", "q"},
		"temporary variable":   {"state[geom.MakePair(p.A, p.B)]", "k := geom.MakePair(p.A, p.B)\nstate[k]"},
		"split declaration":    {"state[geom.MakePair(p.A, p.B)]", "var k geom.Pair\nk = geom.MakePair(p.A, p.B)\nstate[k]"},
		"reordered statements": {firstLoop, "", "\tcount := 0\n", firstLoop + "count := 0\n"},
		"unused code":          {"count := 0", "count := 0\nx := len(now) * 7\n_ = x", "func ", "func pad(n int) int { return n*n + 3*n }\nfunc "},
		"switch":               {"if bits == 2 {", "switch { case bits == 2:", "} else if bits < 2 && count >= 0 {", "case bits < 2 && count >= 0:"},
		"inverted if":          {"bits == 2 {\n\t\t\tbegan = append(began, pair)\n\t\t} else if", "bits != 2 { if", "\t\tcount++", "} else { began = append(began, pair) }\ncount++"},
	} {
		t.Run(name, func(t *testing.T) {
			rewritten := strings.NewReplacer(replacements...).Replace(originalSource)
			require.NotEqual(t, originalSource, rewritten)
			similarity, matched := compareTexts(index, originalSource, rewritten)
			assert.InDelta(t, 1, similarity, 0)
			assert.True(t, matched)
		})
	}
}

func TestIsMatchAcceptsSmallEdits(t *testing.T) {
	index := newTestIndex(t)
	for _, replacements := range [][]string{
		{"bits < 2", "bits == 1"},
		{"\tcount := 0\n", "", " && count >= 0", "", "\t\tcount++\n", ""},
		{"\tcount := 0", "if len(state) == 0 { return nil, nil }\ncount := 0"},
		{"|= 1", "+= 1"},
	} {
		similarity, matched := compareTexts(index, originalSource, strings.NewReplacer(replacements...).Replace(originalSource))
		assert.True(t, matched, "%q has similarity %g", replacements, similarity)
	}
}

func TestIsMatchRejectsIndependentAnswers(t *testing.T) {
	index := newTestIndex(t)
	root := coursetest.FindCourse(t)
	for _, e := range index.exercises {
		paths, err := filepath.Glob(root.Path(e.SolutionDir(), "testdata", "right", "*.go"))
		require.NoError(t, err)
		var sources []string
		for _, path := range append(paths, root.Path(e.SolutionFile()), root.Path(e.StubFile())) {
			if source, err := os.ReadFile(path); err == nil {
				sources = append(sources, string(source))
			}
		}
		if e.ID == "contacts" {
			sources = append(append(sources, originalSource), independentSources...)
		}
		for i, a := range sources {
			for j, b := range sources[:i] {
				similarity, matched := compareTexts(index, a, b)
				assert.False(t, matched, "%s: answers %d and %d have similarity %g", e.ID, j, i, similarity)
			}
		}
	}
}

// A known-wrong solution is the model solution with one edit, so it simulates a slightly modified copy.
func TestIsMatchAcceptsMutantsOfModelSolution(t *testing.T) {
	index := newTestIndex(t)
	editPattern := regexp.MustCompile(`(?m)^- (.+)\n\+ (.+)$`)
	editCount, matchCount := 0, 0
	for _, e := range index.exercises {
		model, _ := os.ReadFile(e.Course.Path(e.SolutionFile())) // a missing file has no edits
		edits, _ := os.ReadFile(e.Course.Path(e.WrongEditsFile()))
		if _, comparable := compareTexts(index, string(model), string(model)); !comparable {
			continue
		}
		for _, edit := range editPattern.FindAllStringSubmatch(string(edits), -1) {
			edited := strings.Replace(string(model), edit[1], edit[2], 1)
			if edited == string(model) || extractFeatures([]byte(edited)) == nil {
				continue // part of a multi-line edit
			}
			editCount++
			if _, matched := compareTexts(index, string(model), edited); matched {
				matchCount++
			}
		}
	}
	t.Logf("%d of %d edited solutions match", matchCount, editCount)
	assert.Greater(t, editCount, 20)
	assert.Greater(t, matchCount, editCount*3/4)
}

func TestIndexSkipsPublicShortAndInvalidSources(t *testing.T) {
	index := newTestIndex(t)
	root := coursetest.FindCourse(t)
	sources := []string{"", originalSource[:len(originalSource)-3], coursetest.ReadFile(t, root, "reference/brute/brute.go"), coursetest.ReadFile(t, root, "solutions/01-boxes/overlap/overlap.go")}
	for _, e := range index.exercises {
		sources = append(sources, coursetest.ReadFile(t, root, e.StubFile()))
	}
	for _, source := range sources {
		_, matched := compareTexts(index, source, source)
		assert.False(t, matched, source)
	}
}

func TestExtractFeaturesTerminatesOnCyclesAndNesting(t *testing.T) {
	for _, body := range []string{
		"var a, b int; a = b + 1; b = a + 1; return a",
		"a, b, c := f(), g(); for range a {}; for ;; { return b + c + 1e999999999 + 'x' + 2i }",
		strings.Repeat("for i, v := range func() { ", 100) + strings.Repeat("} { f(i, v) }; ", 100),
	} {
		assert.NotEmpty(t, extractFeatures([]byte("package p; func F() {"+body+"}")), body)
	}
}

func TestFindGroupsIgnoresInsertionOrder(t *testing.T) {
	project := coursetest.ReadFile(t, coursetest.FindCourse(t), "solutions/04-aabbtree/own-tree/testdata/right/queries.go")
	answers := [][3]string{
		{"contacts", "ann", originalSource}, {"contacts", "bob", originalSource}, {"own-tree", "ann", project}, {"own-tree", "bob", project},
		{"contacts", "cy", independentSources[2]}, {"contacts", "di", independentSources[2]}, {"contacts", "ed", independentSources[2]},
		{"contacts", "flo", independentSources[1]}, {"contacts", "flo", independentSources[1]},
	}
	for range 2 {
		index := newTestIndex(t)
		for _, a := range answers {
			require.NoError(t, index.AddAnswer(a[0], Submission{ID: a[1]}, []byte(a[2])))
		}
		var actual []string
		for _, group := range index.FindGroups() {
			actual = append(actual, fmt.Sprint(group.Submissions, group.ExerciseIDs))
		}
		assert.Equal(t, []string{"[{ann } {bob }] [contacts own-tree]", "[{cy } {di } {ed }] [contacts]"}, actual)
		slices.Reverse(answers)
	}
}

func TestWritePageEscapesTextAndHighlightsDifferences(t *testing.T) {
	const markup = `</li><script>alert(1)</script>`
	index := newTestIndex(t)
	edited := strings.NewReplacer("bits < 2", "bits == 1", "state", "m", "return\n", "return began, ended // "+markup+"\n").Replace(originalSource)
	require.NoError(t, index.AddAnswer("contacts", Submission{"1", "Ann"}, []byte(originalSource)))
	require.NoError(t, index.AddAnswer("contacts", Submission{"2", markup}, []byte(edited)))
	groups := index.FindGroups()
	require.Len(t, groups, 1)
	var page strings.Builder
	require.NoError(t, index.WritePage(&page, groups[0]))
	document, err := goquery.NewDocumentFromReader(strings.NewReader(page.String()))
	require.NoError(t, err)
	getText := func(_ int, s *goquery.Selection) string { return s.Text() }
	assert.Zero(t, document.Find("script").Length())
	assert.Equal(t, []string{"Ann", markup}, document.Find("h3").Map(getText))
	assert.Equal(t, strings.Split(strings.TrimSpace(originalSource+edited), "\n"), document.Find("li").Map(getText))
	assert.Equal(t, []string{"\t\t} else if bits < 2 && count >= 0 {", "\t\t} else if bits == 1 && count >= 0 {"}, document.Find("li mark").Map(getText))
}

func TestIndexDoesNotRetainSources(t *testing.T) {
	const studentCount = 1200
	index := newTestIndex(t)
	measureHeap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := measureHeap()
	for i := range studentCount {
		require.NoError(t, index.AddAnswer("contacts", Submission{ID: fmt.Sprint(i)}, []byte(originalSource+"//"+strings.Repeat("x", 8<<10))))
	}
	groups := index.FindGroups()
	assert.Less(t, measureHeap()-before, studentCount<<10)
	require.Len(t, groups, 1)
	assert.Len(t, groups[0].Submissions, studentCount)
}
