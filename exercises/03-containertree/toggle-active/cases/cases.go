// Package cases defines the test cases of the exercise toggle-active.
package cases

import (
	"fmt"
	"slices"

	"example.com/broadphase/exercises/03-containertree/toggle-active/given"
	"example.com/broadphase/internal/harness"
)

// rows are the fixed cases. Rows with the same name form one case.
var rows = []struct {
	name      string
	leafCount int
	isActive  bool          // the entity's flag before the first call
	expected  []toggleState // the expected state after each call
}{
	{"an entity wakes within one leaf", 1, false, []toggleState{activeInOneLeaf}},
	{"an entity comes to rest within one leaf", 1, true, []toggleState{inactiveInOneLeaf}},
	{"an entity wakes on a border", 2, false, []toggleState{activeStraddler}},
	{"an entity comes to rest on a border", 2, true, []toggleState{inactiveStraddler}},
	{"an entity on a corner is toggled again and again", 4, false, []toggleState{activeStraddler, inactiveStraddler, activeStraddler, inactiveStraddler, activeStraddler}},
	{"a large entity is toggled again and again", 9, true, []toggleState{inactiveStraddler, activeStraddler, inactiveStraddler, activeStraddler}},
	{"a large entity is toggled again and again", 3, true, []toggleState{inactiveStraddler, activeStraddler}},
	{"a large entity is toggled again and again", 5, true, []toggleState{inactiveStraddler, activeStraddler}},
	{"a large entity is toggled again and again", 6, true, []toggleState{inactiveStraddler, activeStraddler}},
	{"a large entity is toggled again and again", 270, true, []toggleState{inactiveStraddler, activeStraddler}},
}

// A container is formatted as its entries, then its count of active entities.
var (
	activeInOneLeaf   = toggleState{isActive: true, homeContents: "[entity], 1 active", activeListContents: "[], 0 active", leafContents: "[entity], 1 active"}
	inactiveInOneLeaf = toggleState{isActive: false, homeContents: "[entity], 0 active", activeListContents: "[], 0 active", leafContents: "[entity], 0 active"}
	activeStraddler   = toggleState{isActive: true, homeContents: "[entity], 1 active", activeListContents: "[entity], 1 active", leafContents: "[], 0 active"}
	inactiveStraddler = toggleState{isActive: false, homeContents: "[entity], 0 active", activeListContents: "[], 0 active", leafContents: "[copy], 0 active"}
)

// A toggleState is an entity's flag and the contents of its containers.
type toggleState struct {
	isActive                                       bool
	homeContents, activeListContents, leafContents string
}

// A toggleFixture stores the arguments of ToggleActive.
type toggleFixture struct {
	entity                    *given.Entity
	homeContainer, activeList *given.Container
	leaves                    []*given.Container
}

type toggleFunc = func(e *given.Entity, home *given.Container, leaves []*given.Container, activeList *given.Container)

// Table returns the fixed cases. The last case also checks containers that store a
// second entity.
func Table(answer toggleFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) { checkToggles(t, answer, newFixture(row.leafCount, row.isActive), row.expected) })
	}
	return harness.AppendRow(cases, "a large entity is toggled again and again", func(t *harness.T) {
		f := newFixture(4, true)
		for _, c := range append([]*given.Container{f.homeContainer, f.activeList}, f.leaves...) {
			c.Insert(&given.Entity{Active: true}, false)
		}
		checkToggles(t, answer, f, []toggleState{
			{isActive: false, homeContents: "[entity entity], 1 active", activeListContents: "[entity], 1 active", leafContents: "[entity copy], 1 active"},
			{isActive: true, homeContents: "[entity entity], 2 active", activeListContents: "[entity entity], 2 active", leafContents: "[entity], 1 active"},
		})
	})
}

// newFixture stores one entity that covers leafCount leaves, as the statement's table specifies.
func newFixture(leafCount int, isActive bool) toggleFixture {
	f := toggleFixture{entity: &given.Entity{Active: isActive}, homeContainer: new(given.Container), activeList: new(given.Container)}
	f.homeContainer.Insert(f.entity, false)
	if leafCount == 1 {
		f.leaves = []*given.Container{f.homeContainer}
		return f
	}
	if isActive {
		f.activeList.Insert(f.entity, false)
	}
	for range leafCount {
		leaf := new(given.Container)
		if !isActive {
			leaf.Insert(f.entity, true)
		}
		f.leaves = append(f.leaves, leaf)
	}
	return f
}

// checkToggles calls answer once for each of expectedStates, and checks f after each call.
func checkToggles(t *harness.T, answer toggleFunc, f toggleFixture, expectedStates []toggleState) {
	for _, expected := range expectedStates {
		t.Call("ToggleActive, with e.Active = %v and len(leaves) = %d,", f.entity.Active, len(f.leaves))
		answer(f.entity, f.homeContainer, slices.Clone(f.leaves), f.activeList)
		checkField(t, "e.Active", fmt.Sprint(f.entity.Active), fmt.Sprint(expected.isActive))
		checkField(t, "home", f.homeContainer.String(), expected.homeContents)
		checkField(t, "activeList", f.activeList.String(), expected.activeListContents)
		for i, leaf := range f.leaves {
			checkField(t, fmt.Sprintf("leaves[%d]", i), leaf.String(), expected.leafContents)
		}
		if f.homeContainer.Removals() > 0 {
			t.Failf("removed e from home, expected only a call of home.ChangeNumActives")
		}
	}
}

func checkField(t *harness.T, name, actual, expected string) {
	if actual != expected {
		t.Show(harness.Picture{Rows: []harness.Row{
			{Label: harness.LabelActual, Cells: []string{name + ": " + actual}, Wrong: []int{0}},
			{Label: harness.LabelExpected, Cells: []string{name + ": " + expected}},
		}})
		t.Failf("left %s = %s; expected %s", name, actual, expected)
	}
}
