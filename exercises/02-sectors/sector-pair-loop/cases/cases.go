// Package cases defines the test cases of the exercise sector-pair-loop.
package cases

import (
	"slices"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/internal/harness/sectorcase"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/sectors"
)

// rows are the fixed cases. list contains the ObjectIDs of the count nodes. staleIDs contains the ids that
// Next links reach after the last node; an id that is also in list is a link back to that node.
// The expected pairs may be tested in any order.
var rows = []struct {
	name           string
	list, staleIDs []int
	expected       [][2]int
}{
	{"two nodes make one pair", []int{4, 9}, nil, [][2]int{{4, 9}}},
	{"three nodes make three pairs", []int{7, 2, 5}, nil, [][2]int{{7, 2}, {7, 5}, {2, 5}}},
	{"lists of no node, one node and four nodes", []int{}, nil, nil},
	{"lists of no node, one node and four nodes", []int{3}, nil, nil},
	{"lists of no node, one node and four nodes", []int{3, 8, 1, 6}, nil, [][2]int{{3, 8}, {3, 1}, {3, 6}, {8, 1}, {8, 6}, {1, 6}}},
	{"the count ends the list, whatever the last link says", []int{7, 2, 5}, []int{11, 12}, [][2]int{{7, 2}, {7, 5}, {2, 5}}},
	{"the count ends the list, whatever the last link says", []int{7, 2, 5}, []int{7}, [][2]int{{7, 2}, {7, 5}, {2, 5}}},
	{"the count ends the list, whatever the last link says", []int{7, 2, 5}, []int{2}, [][2]int{{7, 2}, {7, 5}, {2, 5}}},
	{"the count ends the list, whatever the last link says", []int{7, 2, 5}, []int{5}, [][2]int{{7, 2}, {7, 5}, {2, 5}}},
	{"the count ends the list, whatever the last link says", []int{7, 2}, []int{11, 2}, [][2]int{{7, 2}}},
	{"the count ends the list, whatever the last link says", []int{7}, []int{11}, nil},
	{"the count ends the list, whatever the last link says", []int{7}, []int{7}, nil},
}

type eachPairFunc = func(head *sectors.CollisionObject, count int, test func(a, b int))

// Table returns the fixed cases, then the random case and the budget case.
func Table(eachPair eachPairFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			var expected []geom.Pair
			for _, ids := range row.expected {
				expected = append(expected, geom.MakePair(ids[0], ids[1]))
			}
			checkEachPair(t, eachPair, row.list, row.staleIDs, expected)
		})
	}
	checkList := func(t *harness.T, list, staleIDs []int) { checkEachPair(t, eachPair, list, staleIDs, listPairs(list)) }
	return append(cases,
		harness.Case{Name: "a random list", CPU: harness.CrowdCPU, Run: func(t *harness.T) {
			ids := t.Rand().Perm(30)
			harness.Shrink(t, ids, func(ids []int) { checkList(t, ids, nil) })
			harness.Shrink(t, ids, func(ids []int) { checkList(t, ids[:(len(ids)+1)/2], ids[(len(ids)+1)/2:]) })
			for i := range 8 {
				checkList(t, ids[:8], ids[i:i+1])
			}
			harness.Shorten(t, harness.IDs(t.Rand(), harness.Crowd), func(ids []int) { checkList(t, ids, nil) })
		}},
		harness.Case{Name: "a long list is paired at 10 statements a pair", Run: func(t *harness.T) {
			const nodeCount = 100
			cost := t.Cost(func() {
				harness.Shrink(t, t.Rand().Perm(nodeCount), func(ids []int) { checkList(t, ids, nil) })
			})
			t.Call("EachPair(a list of %d nodes)", nodeCount)
			harness.WithinBudget(t, cost, 10, nodeCount*(nodeCount-1)/2, "pair")
		}})
}

func listPairs(ids []int) (pairs []geom.Pair) {
	for i, a := range ids {
		for _, b := range ids[:i] {
			pairs = append(pairs, geom.MakePair(a, b))
		}
	}
	return pairs
}

func checkEachPair(t *harness.T, eachPair eachPairFunc, list, staleIDs []int, expected []geom.Pair) {
	chain := slices.Concat(list, staleIDs)
	nodes := sectorcase.Nodes{}
	var head *sectors.CollisionObject
	link := &head
	for _, id := range chain {
		*link = nodes.GetNode(id)
		link = &nodes[id].Next
	}
	var originals []sectors.CollisionObject
	for _, id := range chain {
		originals = append(originals, *nodes[id])
	}
	t.Call("EachPair(the list %v, count %d)", list, len(list))
	if len(staleIDs) > 0 {
		t.Call("EachPair(the list %v, count %d), where the last node's Next is object %d,", list, len(list), staleIDs[0])
	}
	t.Show(harness.Picture{Rows: []harness.Row{harness.RowOf("list", list)}})
	var actual []geom.Pair
	eachPair(head, len(list), func(a, b int) {
		actual = append(actual, geom.MakePair(a, b))
		if len(actual) > 2*len(chain)*len(chain) {
			t.Failf("called test at least %d times, expected %d calls", len(actual), len(expected))
		}
	})
	if missing, extra := geom.DiffPairs(actual, expected); len(missing)+len(extra) > 0 {
		t.Failf("tested %v, expected %v in any order\nmissing: %v\nextra or repeated: %v", actual, expected, missing, extra)
	}
	for i, id := range chain {
		if node := nodes[id]; node.Next != originals[i].Next {
			t.Failf("changed object %d: Next is %v, expected %v", id, node.Next, originals[i].Next)
		} else if *node != originals[i] {
			t.Failf("changed object %d: ObjectID is %d and ObjectType is %d, expected %d and %d", id, node.ObjectID, node.ObjectType, id, originals[i].ObjectType)
		}
	}
}
