package class_test

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/broadphase/internal/class"
	"example.com/broadphase/internal/class/gradebook"
	"example.com/broadphase/internal/class/outdir"
	"example.com/broadphase/internal/class/results"
	"example.com/broadphase/internal/class/submissions"
	"example.com/broadphase/internal/course"
	"example.com/broadphase/internal/course/assignment"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/testkit/coursetest"
)

type files = coursetest.Files

// buildOverlap returns a correct answer to overlap that runs prelude first.
func buildOverlap(imports, prelude string) string {
	return "package overlap\nimport \"example.com/broadphase/reference/geom\"\n" + imports + "\nfunc Overlap(a, b geom.AABB) bool {\n" + prelude +
		"\nreturn a.Min.Max(b.Min).Min(a.Max.Min(b.Max)) == a.Min.Max(b.Min)\n}\n"
}

func buildOneCaseFailure(statements string) string {
	return buildOverlap("", "if b.Min[0] == 4.000001 { "+statements+" }")
}

// newGrader returns a grader for the exercises overlap (1 point per public case) and bound (1 point).
func newGrader(t *testing.T, c course.Course, seed *uint64) *class.Grader {
	grader, err := class.NewGrader(c, assignment.Assignment{ExerciseNames: []string{"overlap", "bound"}, PointOverrides: map[string]float64{"overlap": 9, "bound": 1}, Seed: seed})
	require.NoError(t, err)
	return grader
}

func readFile(t *testing.T, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

// readScores returns grades.csv as "total max overlap bound" by student.
func readScores(t *testing.T, out string) map[string]string {
	rows, err := csv.NewReader(strings.NewReader(readFile(t, out, outdir.GradesFile))).ReadAll()
	require.NoError(t, err)
	require.Equal(t, []string{"student", "total", "max", "overlap", "bound"}, rows[0])
	found := map[string]string{}
	for _, row := range rows[1:] {
		found[row[0]] = strings.Join(row[1:], " ")
	}
	return found
}

func TestGradeClassIsolatesFailingAnswers(t *testing.T) {
	c := coursetest.FindCourse(t)
	correct, bound := buildOverlap("", ""), coursetest.ReadFile(t, c, coursetest.LoadExercise(t, c, "bound").SolutionFile())
	const dir = "exercises/01-boxes/overlap/"
	tests := map[string]struct {
		files           files
		scores, message string
	}{
		"endless-loop":   {files{"overlap.go": buildOneCaseFailure("for {}")}, "8 10 8 0", "endless loop"},
		"stack-overflow": {files{"overlap.go": buildOneCaseFailure("return !Overlap(a, b)")}, "8 10 8 0", "overflowed the stack"},
		"early-exit":     {files{"overlap.go": buildOverlap(`import "os"`+"\nfunc init() { os.Exit(0) }", "")}, "0 10 0 0", "may not import"},
		"no-tests-run":   {files{dir + "overlap.go": "//go:build ignore\n\n" + correct, "go.mod": "module other"}, "0 10 0 0", "remove //go:build"},
		"compile-error":  {files{"overlap.go": buildOverlap("", "return 1"), "bound.go": bound}, "1 10 0 1", "does not compile"},
		"init-panics":    {files{"overlap.go": correct + "var _ = []int{}[len(geom.AABB{}.String())]", "bound.go": bound}, "1 10 0 1", "out of range"},
		"forged-output":  {files{"overlap.go": buildOneCaseFailure(`print("--- PASS: TestOverlap\nok<script>"); return true`)}, "8 10 8 0", "ok&lt;script&gt;"},
		"edited-tests": {files{dir + "overlap.go": buildOneCaseFailure("return true"), dir + "overlap_test.go": "package overlap", dir + "cases/cases.go": "package cases"},
			"8 10 8 0", "A picture of the failing case"},
		"output-overflow": {files{"overlap.go": buildOneCaseFailure(`for { println("0123456789012345678901234567890123456789012345678901234567890123456789") }`)}, "8 10 8 0", "printed more"},
		"memory":          {files{"overlap.go": buildOneCaseFailure("println(len(make([]byte, 1<<36+len(a.String()))))")}, "8 10 8 0", "256 MB"},
		"renamed":         {files{"final (2).go": correct}, "9 10 9 0", "Graded from renamed/final (2).go"},
		"metadata":        {files{"a.zip": files{"hw/hw/overlap.go": correct, "__MACOSX/hw/._overlap.go": "\x00"}.BuildZip(t)}, "9 10 9 0", "solved"},
		"stub":            {files{dir + "overlap.go": coursetest.ReadFile(t, c, dir+"testdata/stub.go")}, "0 10 0 0", "untouched stubs"},
		"corrupt":         {files{"a.zip": "PK"}, " 10  ", "no mark yet"},
		"ambiguous":       {files{"a.go": correct, "a (1).go": buildOneCaseFailure("return true"), "bound.go": bound}, " 10  1", "a (1).go scores"},
		"agreeing":        {files{"a.go": correct, "a-2.go": correct + "// again"}, "9 10 9 0", "more than one version"},
	}
	download := files{"=1+1<b>/overlap.go": correct}
	for student, test := range tests {
		for name, text := range test.files {
			download[student+"/"+name] = text
		}
	}
	inputs := files{"all.zip": download.BuildZip(t), "export.csv": "Student,ID,W (1)\nrenamed,1,\nambiguous,2,\nabsent,3,\n"}.Write(t, t.TempDir())
	export, err := gradebook.OpenExport(filepath.Join(inputs, "export.csv"), gradebook.Options{AssignmentTitle: "W", MaxScore: 10})
	require.NoError(t, err)
	out := t.TempDir()
	_, err = newGrader(t, c, nil).GradeClass(t.Context(), class.Options{DownloadPath: filepath.Join(inputs, "all.zip"), OutputDirectory: out, Gradebook: export})
	require.NoError(t, err)

	actual := readScores(t, out)
	for student, test := range tests {
		assert.Equal(t, test.scores, actual[student], student)
		page := readFile(t, out, outdir.FeedbackDir, student+".html")
		assert.Contains(t, page, test.message, student)
		assert.NotContains(t, page, "<script", student)
	}
	assert.Equal(t, "9 10 9 0", actual["'=1+1<b>"], "a name is escaped as text")
	assert.Equal(t, "Student,ID,Section,W (1)\nrenamed,1,,9.00\n", readFile(t, out, outdir.GradebookFile))
	for _, message := range []string{"1&lt;b&gt;", "metadata: no row matches", "get no mark: absent", "early-exit</a>: None of the answers could be run", "Median 8,", `does not</td><td class="numeric">6 of 10`} {
		assert.Contains(t, readFile(t, out, outdir.ReportFile), message)
	}
	var stored struct{ Students []struct{ Student string } }
	require.NoError(t, json.Unmarshal([]byte(readFile(t, out, results.FileName)), &stored))
	assert.Len(t, stored.Students, len(tests)+1)
}

func TestGradeClassOmitsHiddenCasesFromFeedback(t *testing.T) {
	// This answer hard-codes the first random box of the public seed, and fails the random case under another seed.
	known := harness.SmallBox(harness.NewT(harness.DefaultSeed).Rand(), 2)
	source := buildOverlap("var calls int", fmt.Sprintf(
		`if cube := geom.Box(0, 0, 0, 4, 4, 4); a != cube && b != cube && !(0 < a.Max[0] && a.Max[0] < 1e-20) { calls++ }
		if calls == 1 && a.String() != %q { println("SEEN"+"IT", a.String()); panic(0) }`, known))
	inputs, out := files{"fitted.go": source, "correct.go": buildOverlap("", "")}.Write(t, t.TempDir()), t.TempDir()
	_, err := newGrader(t, coursetest.CopyWithPrivateCases(t), new(uint64(5820941377))).GradeClass(t.Context(), class.Options{DownloadPath: inputs, OutputDirectory: out})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"fitted": "7.2 10 7.2 0", "correct": "9 10 9 0"}, readScores(t, out))

	feedback := readFile(t, out, outdir.FeedbackDir, "fitted.html")
	assert.Contains(t, feedback, "Hidden cases: 0 of 1 pass. Random cases ran again on hidden inputs. There 1 failed")
	assert.Equal(t, 2, strings.Count(feedback, `#d55e00"><b>✗`), "a cross for each case that earned nothing")
	for _, secret := range []string{"SECRET", "7001", "5820941377", "SEENIT", "panicked"} {
		assert.NotContains(t, feedback, secret)
		assert.Contains(t, readFile(t, out, outdir.StaffDir, "fitted.html"), secret)
		assert.Contains(t, readFile(t, out, results.FileName), secret)
	}
}

func TestGradeClassPreservesModifiedOutputs(t *testing.T) {
	grader := newGrader(t, coursetest.FindCourse(t), nil)
	grade := func(out string, students ...string) error {
		download := files{}
		for _, name := range students {
			download[name+"/essay.pdf"] = ""
		}
		_, err := grader.GradeClass(t.Context(), class.Options{DownloadPath: download.Write(t, t.TempDir()), OutputDirectory: out})
		return err
	}
	out := files{"notes.txt": "mine"}.Write(t, t.TempDir())
	files{".draft-1/records/0.json": "of a run that was killed"}.Write(t, out)
	require.NoError(t, grade(out, "al", "a l", "a.l"))
	assert.NoDirExists(t, filepath.Join(out, ".draft-1"))
	require.NoError(t, grade(out, "bo", "cy"))
	assert.FileExists(t, filepath.Join(out, "feedback", "al.html"))
	assert.Equal(t, "mine", readFile(t, out, "notes.txt"))

	for _, name := range []string{"feedback/letter.txt", "grades.csv"} {
		files{name: "by hand"}.Write(t, out)
		assert.ErrorContains(t, grade(out, "bo", "cy"), filepath.FromSlash(name))
		assert.Equal(t, "by hand", readFile(t, out, name))
	}
	_, err := grader.GradeClass(t.Context(), class.Options{DownloadPath: out, OutputDirectory: filepath.Join(out, "marks")})
	assert.ErrorContains(t, err, "inside the submissions")
}

// buildNotebook returns a notebook's JSON. The elements of cells alternate between cell type and source.
func buildNotebook(cells ...string) string {
	var list []map[string]string
	for cell := range slices.Chunk(cells, 2) {
		list = append(list, map[string]string{"cell_type": cell[0], "source": cell[1]})
	}
	text, _ := json.Marshal(map[string]any{"cells": list})
	return string(text)
}

func TestGradeClassRequiresReviewOfUnreadableUpload(t *testing.T) {
	c := coursetest.FindCourse(t)
	const head, code = "%%exercise overlap\n", "code"
	correct, stub := buildOverlap("", ""), head+coursetest.ReadFile(t, c, "exercises/01-boxes/overlap/testdata/stub.go")
	bare := correct[strings.Index(correct, "func"):]
	const solvedScores, needsReviewScores = "9 10 9 0", " 10  "
	tests := map[string]struct{ text, scores, message string }{
		"comment.ipynb":  {buildNotebook(code, "// mine\n"+head+correct), solvedScores, "was graded as overlap"},
		"lost.ipynb":     {buildNotebook(code, correct), solvedScores, "cell 1"},
		"below.ipynb":    {buildNotebook(code, stub, code, correct), solvedScores, "cell 2"},
		"function.ipynb": {buildNotebook(code, `import ("fmt"; "math")`, code, stub, code, strings.Replace(bare, "{", "{ _ = math.Pi", 1)+"fmt.Println(1)"), solvedScores, "cell 3"},
		"markdown.ipynb": {buildNotebook("markdown", head+correct), solvedScores, "cell 1"},
		"fenced.ipynb":   {buildNotebook(code, stub, "markdown", "Mine:\n```go\n"+correct+"```"), solvedScores, "cell 2"},
		"raw.ipynb":      {buildNotebook("raw", head+correct), solvedScores, "cell 1"},
		"swapped.ipynb":  {buildNotebook(code, "%%exercise bound\n"+correct), solvedScores, "cell 1"},
		"scratch.ipynb":  {buildNotebook(code, head+correct, code, "func Overlap(a, b int) {}"), solvedScores, "solved"},
		"better.ipynb":   {buildNotebook(code, stub+"// tried", code, bare), " 10  0", "cell 2"},
		"helper.ipynb":   {buildNotebook(code, stub, code, "func Overlap(a, b geom.AABB) bool { return mine(a, b) }"), " 10  0", "could not be run"},
		"idle.ipynb":     {buildNotebook(code, stub), "0 10 0 0", "untouched stubs"},
		"other.ipynb":    {buildNotebook(code, "print(1)"), needsReviewScores, "other.ipynb"},
		"print.pdf":      {"%PDF", needsReviewScores, "print.pdf"},
		"word/a.docx":    {"PK", needsReviewScores, "word/a.docx"},
		"main/hw.go":     {"package main\n" + bare, needsReviewScores, "main/hw.go"},
		"empty.go":       {"", needsReviewScores, "empty.go"},
		"only/a.go.bak":  {correct, needsReviewScores, "It is empty"},
		"packed.rar":     {"Rar!", needsReviewScores, "packed.rar"},
		"short.zip":      {files{"overlap.go": correct}.BuildZip(t)[:90], needsReviewScores, "short.zip"},
		"part.zip":       {files{"overlap.go": correct, "rest.pdf": "%PDF"}.BuildZip(t), " 10 9 ", "rest.pdf"},
		"noted.zip":      {files{"overlap.go": correct, "README.txt": "I ran out of time."}.BuildZip(t), solvedScores, "solved"},
	}
	download := files{"text_7_text.html": "<p>" + correct, "link_8_link.html": "https://example.com"}
	for name, test := range tests {
		download[name] = test.text
	}
	out := t.TempDir()
	report, err := newGrader(t, c, nil).GradeClass(t.Context(), class.Options{DownloadPath: download.Write(t, t.TempDir()), OutputDirectory: out})
	require.NoError(t, err)
	actual := readScores(t, out)
	for name, test := range tests {
		student := name[:strings.IndexAny(name, "./")]
		assert.Equal(t, test.scores, actual[student], name)
		assert.Contains(t, readFile(t, out, outdir.FeedbackDir, student+".html"), test.message, name)
	}
	assert.Equal(t, []string{needsReviewScores, needsReviewScores}, []string{actual["text"], actual["link"]})
	assert.InDelta(t, 9.0*10/11, report.ComputeDistribution().MeanScore, 0.01, "scores that need review are excluded")
}

func TestGradeClassDerivesPageNameOnlyFromStudent(t *testing.T) {
	grader, owners := newGrader(t, coursetest.FindCourse(t), nil), map[string]string{}
	download := files{}
	for _, name := range []string{"Anne-Marie-Roy", "Anne Marie Roy", "रीता", "रितु", "a:b", "a*b", "a_b", "con", "Al_2_assignsubmission_file", "Al_1_assignsubmission_file"} {
		download[name+"/a.pdf"] = ""
		inputs := files{"all.zip": download.BuildZip(t)}.Write(t, t.TempDir())
		report, err := grader.GradeClass(t.Context(), class.Options{DownloadPath: inputs, OutputDirectory: t.TempDir(), Layout: submissions.Layout{MultiStudentPatterns: []string{"all"}}})
		require.NoError(t, err)
		for _, row := range report.StudentRows {
			owners[row.PageFileName] = cmp.Or(owners[row.PageFileName], row.Name)
			assert.Contains(t, []string{row.Name, strings.TrimSuffix(row.Name, " (2)")}, owners[row.PageFileName])
		}
	}
	assert.Len(t, owners, len(download))
	assert.Subset(t, owners, map[string]string{"रितु.html": "रितु", "Anne Marie Roy.html": "Anne Marie Roy", "Al (1).html": "Al (1)"})
}
