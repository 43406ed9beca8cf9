package harness

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// Equal asserts that actual equals expected. The message is "CALL = actual, expected …".
func Equal[V comparable](t *T, actual, expected V) {
	if actual != expected {
		t.Failf("= %v, expected %v", actual, expected)
	}
}

// EqualSlices is [Equal] for slices. It adds actual and expected to the picture, and highlights the
// elements that differ.
func EqualSlices[V comparable](t *T, actual, expected []V) {
	if slices.Equal(actual, expected) {
		return
	}
	actualRow := RowOf(LabelActual, actual)
	for i := range actual {
		if i >= len(expected) || actual[i] != expected[i] {
			actualRow.Wrong = append(actualRow.Wrong, i)
		}
	}
	t.updatePicture(func(p *Picture) { p.Rows = append(slices.Clip(p.Rows), actualRow, RowOf(LabelExpected, expected)) })
	if max(len(actual), len(expected)) > maxListLength {
		mismatch := 0
		for mismatch < min(len(actual), len(expected)) && actual[mismatch] == expected[mismatch] {
			mismatch++
		}
		t.Failf("= %v, expected %v\nfrom index %d it has %v, expected %v", actual, expected, mismatch, actual[mismatch:min(mismatch+4, len(actual))], expected[mismatch:min(mismatch+4, len(expected))])
	}
	t.Failf("= %v, expected %v", actual, expected)
}

// RowOf returns values as a row of a picture.
func RowOf[V any](label string, values []V) Row {
	row := Row{Label: label}
	for _, v := range values {
		row.Cells = append(row.Cells, fmt.Sprint(v))
	}
	return row
}

// SamePairs asserts that actual is a permutation of expected. It adds the missing and extra pairs to
// the picture, as indices into [Picture.Boxes].
func SamePairs(t *T, actual, expected []geom.Pair) {
	missing, extra := geom.DiffPairs(actual, expected)
	if len(missing)+len(extra) == 0 {
		return
	}
	found, _ := geom.DiffPairs(missing, expected)
	t.updatePicture(func(p *Picture) { p.Found, p.Missing, p.Extra = found, missing, extra })
	var differences []string
	if len(missing) > 0 {
		differences = append(differences, fmt.Sprint("missing: ", Brief(missing)))
	}
	if len(extra) > 0 {
		differences = append(differences, fmt.Sprint("extra or repeated: ", Brief(extra)))
	}
	if max(len(actual), len(expected)) > maxListLength {
		t.Failf("has %d pairs, expected %d\n%s", len(actual), len(expected), strings.Join(differences, "\n"))
	}
	t.Failf("= %v, expected %v in any order\n%s", actual, expected, strings.Join(differences, "\n"))
}

func (t *T) updatePicture(change func(*Picture)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.picture)
}

// Boxes formats a scene for [T.Call]: one box per line, with its index and its letter in the picture.
type Boxes []geom.AABB

func (boxes Boxes) String() string {
	return FormatBoxList(len(boxes), func(i int) string { return fmt.Sprintf("%d (%s): %v", i, scene.Letter(i), boxes[i]) })
}

// FormatBoxList formats at most maxLines of boxCount boxes with formatLine, one per line, followed by
// the number of omitted boxes.
func FormatBoxList(boxCount int, formatLine func(i int) string) string {
	const maxLines = 12
	if boxCount == 0 {
		return "no boxes"
	}
	var s strings.Builder
	for i := range min(maxLines, boxCount) {
		s.WriteString("\n  " + formatLine(i))
	}
	if boxCount > maxLines {
		fmt.Fprintf(&s, "\n  and %d more", boxCount-maxLines)
	}
	return s.String() + "\n"
}

// DiffPairs calls [geom.DiffPairs]. Students' copies keep the cases of earlier releases, which call it.
func DiffPairs(actual, expected []geom.Pair) (missing, extra []geom.Pair) {
	return geom.DiffPairs(actual, expected)
}
