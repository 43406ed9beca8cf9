// Package cases defines the test cases of the exercise contacts.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/aliascase"
	"example.com/broadphase/reference/geom"
)

// rows are the fixed cases. Rows with the same name form one case.
// last and now are the inputs; began and ended are the expected results, in any order.
var rows = []struct {
	name                    string
	last, now, began, ended pairList
}{
	{name: "a pair that only changes its spelling has not changed", last: pairList{{1, 2}, {3, 4}}, now: pairList{{2, 1}}, ended: pairList{{3, 4}}},
	{name: "the last frame may be the one spelt backwards", last: pairList{{2, 1}}, now: pairList{{1, 2}, {3, 4}}, began: pairList{{3, 4}}},
	{name: "a pair that began is returned with A < B", now: pairList{{6, 5}}, began: pairList{{5, 6}}},
	{name: "a pair that ended is returned with A < B", last: pairList{{4, 3}}, ended: pairList{{3, 4}}},
	{name: "a pair that ended is returned with A < B"}, // two empty frames
	{
		name: "pairs with the same sum of ids are different",
		last: pairList{{1, 4}, {0, 7}}, now: pairList{{2, 3}, {7, 0}},
		began: pairList{{2, 3}}, ended: pairList{{1, 4}},
	},
	{
		name: "ids may be large",
		last: pairList{{0, 65792}, {8, 9}}, now: pairList{{1, 65792}, {9, 8}},
		began: pairList{{1, 65792}}, ended: pairList{{0, 65792}},
	},
	{
		name: "ids may be large", // the concatenated digits of both pairs are 1123
		last: pairList{{123, 1}}, now: pairList{{23, 11}},
		began: pairList{{11, 23}}, ended: pairList{{1, 123}},
	},
	{
		name: "ids may be large", // float32 cannot distinguish these ids
		last: pairList{{16777216, 1}}, now: pairList{{16777217, 1}},
		began: pairList{{1, 16777217}}, ended: pairList{{1, 16777216}},
	},
}

// pairList is a list of {A, B}.
type pairList [][2]int

type contactsFunc = func(last, now []geom.Pair) (began, ended []geom.Pair)

// Table returns the fixed cases, then the random case. In each case, some pair changes and some pair has A > B.
func Table(contacts contactsFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			checkContacts(t, contacts, row.last.toGeom(), row.now.toGeom(), row.began.toGeom(), row.ended.toGeom())
		})
	}
	return append(cases, harness.Case{Name: "random frames", Run: func(t *harness.T) { checkRandomFrames(t, contacts) }})
}

func checkRandomFrames(t *harness.T, contacts contactsFunc) {
	compareWithReference := func(last, now pairList) {
		began, ended := geom.DiffPairs(last.normalize(), now.normalize())
		checkContacts(t, contacts, last.toGeom(), now.toGeom(), began, ended)
	}
	rng := t.Rand()
	for _, ids := range append(slices.Repeat([][]int{rng.Perm(5)}, 30), rng.Perm(12), harness.IDs(rng, 30)) {
		var histories [][2]pairList // for each pair, its representation in the two frames
		for k, i := range ids {
			for _, j := range ids[:k] {
				forms := []pairList{nil, {{i, j}}, {{j, i}}}
				histories = append(histories, [2]pairList{forms[rng.IntN(3)], forms[rng.IntN(3)]})
			}
		}
		harness.Shrink(t, histories, func(histories [][2]pairList) {
			var last, now pairList
			for _, history := range histories {
				last, now = append(last, history[0]...), append(now, history[1]...)
			}
			compareWithReference(last, harness.Shuffled(t.Rand(), now))
		})
	}
	var chain pairList
	for id := range harness.Crowd {
		chain = append(chain, [2]int{id, id + 1})
	}
	compareWithReference(chain[1:], chain[:len(chain)-1]) // equal lengths, but one pair differs
	for _, base := range []int{10, 31, 100, 256, 1000, 1024, 10_000, 1 << 16, 100_000, 1_000_000, 1_000_003, 1 << 20} {
		compareWithReference(pairList{{base + 5, 0}}, pairList{{5, 1}})           // these pairs collide under the key A·base + B
		compareWithReference(pairList{{base + 5, 0}}, pairList{{5, 0}})           // these pairs collide if B is truncated
		compareWithReference(pairList{{0, base + 3}}, pairList{{base, base + 2}}) // these pairs collide under the key B·base + A
	}
}

// checkContacts checks both results of contacts. expectedBegan and expectedEnded must be sorted.
func checkContacts(t *harness.T, contacts contactsFunc, last, now, expectedBegan, expectedEnded []geom.Pair) {
	t.Call("Contacts(%v, %v)", last, now)
	began, ended := contacts(slices.Clone(last), slices.Clone(now))
	began = aliascase.Track(t, "slice began", began)
	ended = aliascase.Track(t, "slice ended", ended)
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("last", last), harness.RowOf("now", now)}})
	t.Call("Contacts(%v, %v): began", last, now)
	harness.EqualSlices(t, geom.SortPairs(began), expectedBegan)
	t.Call("Contacts(%v, %v): ended", last, now)
	harness.EqualSlices(t, geom.SortPairs(ended), expectedEnded)
}

func (p pairList) toGeom() (list []geom.Pair) {
	for _, ids := range p {
		list = append(list, geom.Pair{A: ids[0], B: ids[1]})
	}
	return list
}

// normalize returns the pairs of p with A < B.
func (p pairList) normalize() (list []geom.Pair) {
	for _, ids := range p {
		list = append(list, geom.MakePair(ids[0], ids[1]))
	}
	return list
}
