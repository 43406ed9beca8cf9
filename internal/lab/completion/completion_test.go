package completion_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/exportdata"
	"example.com/broadphase/internal/lab/completion"
)

const earlierCell = `import (
	"fmt"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
)

// A ship is what the player flies.
type ship struct {
	geom.AABB
	fuel int // in litres
}

// refuel fills the tank.
func (s *ship) refuel(litres int) {}

var boxes []geom.AABB
var größe = 3
var player ship
var phase = brute.New()
var _ = fmt.Sprint
`

// fakeNotebook is a completion.Notebook in which earlierCell has run.
type fakeNotebook struct {
	types.Importer
	objects []types.Object
}

func (n fakeNotebook) ListObjects() []types.Object { return n.objects }
func (n fakeNotebook) ListImportPaths() []string   { return []string{"fmt", "math", "math/bits"} }

func newTestCompleter(t *testing.T) *completion.Completer {
	c, err := course.Find(".")
	require.NoError(t, err)
	listing, err := c.RunGo(t.Context(), "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./reference/brute", "strings")
	require.NoError(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
	}
	fset := token.NewFileSet()
	n := fakeNotebook{Importer: exportdata.NewImporter(fset, func(path string) string { return exports[path] })}
	file, err := parser.ParseFile(fset, "", "package main\n"+earlierCell, 0)
	require.NoError(t, err)
	pkg, err := (&types.Config{Importer: n}).Check("main", fset, []*ast.File{file}, nil)
	require.NoError(t, err)
	for _, scope := range []*types.Scope{pkg.Scope(), pkg.Scope().Child(0)} {
		for _, name := range scope.Names() {
			n.objects = append(n.objects, scope.Lookup(name))
		}
	}
	h := completion.New(n, func(path string) string {
		dir, _ := c.RunGo(t.Context(), "list", "-find", "-f", "{{.Dir}}", path)
		return dir
	})
	h.IndexDocComments(earlierCell)
	return h
}

// extractCursor removes the cursor marker ‸ from marked, and returns its offset in code
// points.
func extractCursor(marked string) (code string, offset int) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, utf8.RuneCountInString(before)
}

const exerciseHeader = "%%exercise overlap\npackage overlap\n\nimport \"example.com/broadphase/reference/geom\"\n\n"

func TestCompleteListsNamesMatchingPrefix(t *testing.T) {
	h := newTestCompleter(t)
	for _, tc := range []struct{ cell, expected string }{
		{"geom.Ov‸", "Overlap"},
		{"geom.ov‸", "Overlap"},
		{"boxes[0].C‸", "Centre Check Contains"},
		{"boxes[0].Centre().‸", "Add Dot Max Min Scale String Sub"},
		{"boxes[0].Centre().‸\nfmt.Println(1)", "Add Dot Max Min Scale String Sub"},
		{"fmt.Println(boxes[0].M‸", "Max Min"},
		{"fmt.Println(boxes[0].M‸, 3)", "Max Min"},
		{"nowhere(boxes[0].M‸)", "Max Min"},
		{"if geom.Overlap(boxes[0].Tr‸", "Translate"},
		{"for _, b := range boxes {\n\tif b.Vo‸\n}", "Volume"},
		{"for i := 0; i < 3; i++ {\n\tb := boxes[i]\n\tswitch {\n\tcase b.Vo‸", "Volume"},
		{"x := []geom.Vec3{\n\tboxes[0].M‸\n}", "Max Min"},
		{"x := 3 +* )\nboxes[0].M‸", "Max Min"},
		{"player.f‸", "fuel"},
		{"player.r‸", "refuel"},
		{"player.Mi‸", "Min"},
		{"phase.Ins‸", "Insert"},
		{"bo‸", "bool boxes"},
		{"grö‸", "größe"},
		{"ra‸", "range"},
		{"fresh := 1\nfre‸\nfreshest := 2", "fresh"},
		{"boxes := player\nboxes.fu‸", "fuel"},
		{"geom.Pair{A: 1, B‸", "B bool boxes break brute byte"},
		{"import \"strings\"\nstrings.HasP‸", "HasPrefix"},
		{"import (\n\t\"mat‸\n)", "math math/bits"},
		{"type ship struct{ crew int }\nship{}.‸", "crew"},
		{"func (s ship) dry() bool { return s.fu‸ }", "fuel"},
		{"mine := boxes[0]\nfunc f() { mine.Vo‸ }", "Volume"},
		{"func first[T any](s []T) T { return s[0] }\nfirst(boxes).Vo‸", "Volume"},
		{"func() { boxes[0].Vo‸ }()", "Volume"},
		{exerciseHeader + "func Overlap(a, b geom.AABB) bool {\n\treturn a.M‸\n}", "Max Min"},
		{exerciseHeader + "func f() {\n\tif hel‸\n}\n\nfunc helper() {}", "helper"},
		{exerciseHeader + "func f() { box‸ }", ""},
		{"// geom.‸", ""},
		{`fmt.Println("bo‸`, ""},
		{"nowhere.‸", ""},
		{"1.‸", ""},
	} {
		var actual []string
		for _, m := range h.Complete(extractCursor(tc.cell)).Matches {
			actual = append(actual, m.Text)
		}
		assert.Equal(t, tc.expected, strings.Join(actual, " "), tc.cell)
	}
}

func TestCompleteCountsOffsetsInCodePoints(t *testing.T) {
	code, offset := extractCursor("// é课🚀\ngeom.O‸(a, b)")
	actual := newTestCompleter(t).Complete(code, offset)
	points := []rune(code)
	assert.Equal(t, "// é课🚀\ngeom.Overlap(a, b)", string(points[:actual.Start])+actual.Matches[0].Text+string(points[actual.End:]))
}

func TestInspectReturnsDeclarationAndDocComment(t *testing.T) {
	h := newTestCompleter(t)
	const overlap = `(?s)func Overlap\(a, b AABB\) bool\n\nOverlap is the separating axis test`
	for _, tc := range []struct{ cell, expected string }{
		{"geom.Over‸lap", "^" + overlap},
		{"geom.Overlap(‸", "^" + overlap},
		{"geom.Overlap(boxes[0], ‸)", "^" + overlap},
		{"geom.Overlap(boxes[0], boxes[1])‸", "^" + overlap},
		{"geom.Overlap(box‸es[0]", `^var boxes \[\]geom.AABB\n\n` + overlap},
		{"fmt.Println(geom.Overlap‸", "^" + overlap},
		{exerciseHeader + "func f() { geom.Overlap(‸ }", "^" + overlap},
		{"// é\nboxes[0].Centre‸()", `^func \(b AABB\) Centre\(\) Vec3\n\nCentre `},
		{"player.Centre‸", `Centre\(\) Vec3\n\nCentre `},
		{"geom.AABB‸{}", `^type AABB struct.*\n\nAn AABB is`},
		{"ge‸om.AABB{}", `^package geom .*\n\nPackage geom`},
		{"fmt.Sprintf(‸", `^func Sprintf\(format string, a \.\.\.any\) string\n\nSprintf formats`},
		{"append(‸", `^func append\(.*\n\nThe append built-in`},
		{"player.refuel(‸", `^func \(s \*ship\) refuel\(litres int\)\n\nrefuel fills the tank.$`},
		{"player.fuel‸", "^field fuel int\n\nin litres$"},
		{"x := 1\n// twice doubles.\nfunc twice(n int) int { return 2 * n }\ntwice(‸", "^func twice.*\n\ntwice doubles.$"},
		{"ship := 1\nship‸", "^var ship int$"},
		{"geom.Z‸", `= 2`},
		{"nowhere‸", "^$"},
		{"‸", "^$"},
	} {
		assert.Regexp(t, tc.expected, h.Inspect(extractCursor(tc.cell)), tc.cell)
	}
}

func TestIsIncompleteDetectsUnterminatedCode(t *testing.T) {
	for code, expected := range map[string]bool{
		"": false, "x := 1": false, "f(\n)": false, "x // +": false, "x := )": false,
		"x +": true, "for {": true, "f(1,\n": true, "`raw": true, "x /* note": true,
	} {
		assert.Equal(t, expected, completion.IsIncomplete(code), code)
	}
}

// The test covers every prefix of each cell, and every cursor offset, including offsets
// out of range.
func TestCompleteAndInspectAcceptEveryCursorOffset(t *testing.T) {
	h := newTestCompleter(t)
	for _, cell := range []string{
		"import m \"strings\"\r\ntype T[K any] struct{ *T[K] }\nfunc (s *ship) f(a ...int) { for i := range 3 { go m.Cut(`é`, \"\") } } /* 课 */\nv := T[int]{}; v.T.T",
		exerciseHeader + "func F(a geom.AABB) (n int) {\n\tswitch x := any(a).(type) {\n\tcase int: return x }\n}",
	} {
		points := []rune(cell)
		for offset := -1; offset <= len(points)+1; offset++ {
			for _, code := range []string{cell, string(points[:min(max(offset, 0), len(points))])} {
				actual := h.Complete(code, offset)
				require.True(t, 0 <= actual.Start && actual.Start <= actual.End && actual.End <= utf8.RuneCountInString(code), "%q at %d", code, offset)
				require.NotContains(t, h.Inspect(code, offset), "ǃ")
			}
		}
	}
}
