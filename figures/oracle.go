package figures

import (
	"fmt"
	"slices"
	"strings"

	"example.com/broadphase/figures/internal/measure"
	"example.com/broadphase/figures/internal/textfmt"
	"example.com/broadphase/figures/internal/validate"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// A PairDiff is the difference between reported pairs and the oracle's. Every figure
// that shows a student's pairs uses one to detect, mark and describe wrong results.
type PairDiff struct {
	Missed []geom.Pair
	Extra  []geom.Pair // includes each repetition of a pair, and pairs with invalid ids
}

// ComparePairs compares reported with expected. Neither list needs to be sorted.
func ComparePairs(reported, expected []geom.Pair) PairDiff {
	missed, extra := geom.DiffPairs(reported, expected)
	return PairDiff{missed, extra}
}

// CheckPairs compares reported with the overlapping pairs of boxes.
func CheckPairs(reported []geom.Pair, boxes []geom.AABB) PairDiff {
	expected, err := measure.FindExpectedPairs(boxes)
	validate.PanicOnError(err)
	return ComparePairs(reported, expected)
}

// IsEmpty reports whether the reported pairs were correct.
func (d PairDiff) IsEmpty() bool { return len(d.Missed)+len(d.Extra) == 0 }

// ListWrongPairs returns the missed and extra pairs that a figure of boxCount boxes can mark.
func (d PairDiff) ListWrongPairs(boxCount int) []geom.Pair {
	return slices.DeleteFunc(slices.Concat(d.Missed, d.Extra), func(p geom.Pair) bool {
		return p.A == p.B || min(p.A, p.B) < 0 || max(p.A, p.B) >= boxCount
	})
}

// Describe returns one sentence for the missed pairs and one for the extra pairs, or "".
// Each gives an example, in which names[id] is the name of a box. Without a name, it gives the ids.
func (d PairDiff) Describe(names ...string) string {
	formatPair := func(p geom.Pair) string {
		if min(p.A, p.B) < 0 || max(p.A, p.B) >= len(names) {
			return p.String()
		}
		return names[p.A] + names[p.B]
	}
	var sentences []string
	if len(d.Missed) > 0 {
		sentences = append(sentences, fmt.Sprintf("It missed %s, such as %s.", textfmt.FormatQuantity(len(d.Missed), "pair", "pairs"), formatPair(d.Missed[0])))
	}
	if len(d.Extra) > 0 {
		sentences = append(sentences, fmt.Sprintf("It has %s too many, such as %s.", textfmt.FormatQuantity(len(d.Extra), "pair", "pairs"), formatPair(d.Extra[0])))
	}
	return strings.Join(sentences, " ")
}

// ListBoxNames returns the letters that label boxCount boxes in a sketch, or nil if they are too many to label.
func ListBoxNames(boxCount int) (names []string) {
	if boxCount > maxLabelledBoxes {
		return nil
	}
	for id := range boxCount {
		names = append(names, scene.Letter(id))
	}
	return names
}

// A WrongPairsError reports a frame of a scene in which a structure disagrees with the oracle.
type WrongPairsError struct {
	Scene scene.Scene
	Frame int
	Diff  PairDiff
}

func (e *WrongPairsError) Error() string {
	return fmt.Sprintf("it disagrees with the oracle in frame %d of the %s scene with %s boxes. %s",
		e.Frame, e.Scene.Name, Commas(e.Scene.Len()), e.Diff.Describe())
}
