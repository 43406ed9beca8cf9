package verify

import (
	"go/format"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

const modelSource = `package p

func F(n int) int {
	n++ // once

	// And again.
	n *= 2
	n++
	return n
}
`

// getEditedBody applies the single edit in text to solution, and returns the statements of its
// function.
func getEditedBody(t *testing.T, text, solution string) string {
	t.Helper()
	testAnswers, problems := wrongSolutionKind.buildEditedAnswers("wrong.txt", []byte(text), []byte(solution))
	require.Empty(t, problems)
	require.Len(t, testAnswers, 1)
	source, err := format.Source(testAnswers[0].source)
	require.NoError(t, err)
	var statements []string
	for line := range strings.Lines(string(source)) {
		if code, _, _ := strings.Cut(line, "//"); line[0] == '\t' && strings.TrimSpace(code) != "" {
			statements = append(statements, strings.TrimSpace(code))
		}
	}
	return strings.Join(statements, "; ")
}

func TestApplyEditReplacesMatchingLines(t *testing.T) {
	for name, c := range map[string]struct{ edit, expected string }{
		"a change":             {"- n *= 2\n+ n *= 3", "n++; n *= 3; n++; return n"},
		"a removal":            {"- n *= 2", "n++; n++; return n"},
		"an addition":          {"  n *= 2\n+ n--", "n++; n *= 2; n--; n++; return n"},
		"one of two":           {"- n++\n  return n", "n++; n *= 2; return n"},
		"across comments":      {"- n++\n- n *= 2\n+ n = 0", "n = 0; n++; return n"},
		"other spacing":        {"-\t\tn*=2 // twice\n+n--", "n++; n--; n++; return n"},
		"two, in any order":    {"- return n\n+ return -n\n\n- n *= 2", "n++; n++; return -n"},
		"not in another's new": {"- return n\n+ n *= 2\n+ return 0\n\n- n *= 2", "n++; n++; n *= 2; return 0"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.expected, getEditedBody(t, "-- a --\nWhy.\n"+c.edit, modelSource))
		})
	}
}

func TestParseSectionsAcceptsEncodingsAndLineEndings(t *testing.T) {
	const clean = "-- a --\nWhy.\n- n *= 2\n\n- return n\n+ return 0\n"
	windows := strings.NewReplacer("\n", "\r\n").Replace
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows(clean))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"BOM and CRLF":    "\ufeff" + windows(clean),
		"CR alone":        strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":          wide,
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"a title":         "Mistakes\n\n" + clean,
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, "n++; n++; return 0", getEditedBody(t, text, modelSource))
			assert.Equal(t, "n++; n++; return 0", getEditedBody(t, text, "\ufeff"+windows(modelSource)))
		})
	}
}

func TestBuildEditedAnswersReportsInvalidEdit(t *testing.T) {
	for name, c := range map[string]struct{ edit, expected string }{
		"missing":         {"Why.\n- n *= 4", "not in the solution"},
		"part of a line":  {"Why.\n- *= 2\n+ *= 3", "copy whole lines"},
		"ambiguous":       {"Why.\n- n++\n+ n--", "at lines 4 and 8"},
		"the same":        {"Why.\n- n *= 2\n+ n*=2 // wrong", "changes nothing"},
		"only context":    {"Why.\n  n *= 2", "changes nothing"},
		"only a sentence": {"Why.", "changes nothing"},
		"no sentence":     {"- n *= 2", "must start with a sentence"},
		"no position":     {"Why.\n+ n--", "nothing says where"},
		"no mark":         {"Why.\n- n *= 2\nn--", "`n--` must start with -"},
		"overlapping":     {"Why.\n- n *= 2\n\n  n *= 2\n+ n--", "cover line 7"},
		"a name twice":    {"Why.\n- n *= 2\n-- a --\nWhy.\n- return n", "has that name"},
	} {
		t.Run(name, func(t *testing.T) {
			_, problems := wrongSolutionKind.buildEditedAnswers("wrong.txt", []byte("-- a --\n"+c.edit), []byte(modelSource))
			require.Len(t, problems, 1)
			assert.Contains(t, problems[0], `wrong.txt: edit "a": `)
			assert.Contains(t, problems[0], c.expected)
		})
	}
}

func TestBuildEditedAnswersReportsMalformedHeading(t *testing.T) {
	for _, before := range []string{"", "-- a --\nWhy.\n- return n\n\n"} {
		_, problems := wrongSolutionKind.buildEditedAnswers("wrong.txt", []byte(before+"--b--\nWhy.\n- n *= 2\n"), []byte(modelSource))
		require.Len(t, problems, 1)
		assert.Contains(t, problems[0], "`--b--`")
		assert.Contains(t, problems[0], "`-- strict --`")
	}
}
