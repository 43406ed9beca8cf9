// Package cases defines the test cases of the exercise cursor-removal.
package cases

import (
	"container/list"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/broadphase/exercises/03-containertree/cursor-removal/given"
	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case. A state is {List, Cursor,
// NumActives}. A has id 0, B has id 1 and so on, and * marks an active entity.
var rows = []struct {
	name     string
	before   containerState
	removed  string // one call of Remove for each letter
	expected containerState
}{
	{"an entity that the search has passed", containerState{"A* B C* D E* F", "D", 3}, "A", containerState{"B C* D E* F", "D", 2}},
	{"an entity that the search has passed", containerState{"A* B", "nil", 1}, "B", containerState{"A*", "nil", 1}},
	{"an entity that the search has not reached", containerState{"A* B C* D E* F", "B", 3}, "D", containerState{"A* B C* E* F", "B", 3}},
	{"the entity under the cursor", containerState{"A* B C* D E* F", "C", 3}, "C", containerState{"A* B D E* F", "D", 2}},
	{"the entity under the cursor, until none is left", containerState{"A* B C* D E* F", "D", 3}, "DE", containerState{"A* B C* F", "F", 2}},
	{"the entity under the cursor, until none is left", containerState{"A* B C* F", "F", 2}, "F", containerState{"A* B C*", "nil", 2}},
	{"the entity under the cursor, until none is left", containerState{"A* B C* D E* F", "D", 3}, "DEFA", containerState{"B C*", "nil", 1}},
	{"the entity under the cursor, until none is left", containerState{"A*", "A", 1}, "A", containerState{"", "nil", 0}},
	{"an entity that is not there, or no longer", containerState{"A* B C* D E* F", "B", 3}, "JCC", containerState{"A* B D E* F", "B", 2}},
	{"an entity that is not there, or no longer", containerState{"", "nil", 0}, "A", containerState{"", "nil", 0}},
}

// A containerState is a given.Container in the notation of the failure messages.
type containerState struct {
	listNotation, cursorEntity string
	numActives                 int
}

func (s containerState) String() string {
	return fmt.Sprintf("[%s] with the cursor on %s", s.listNotation, s.cursorEntity)
}

type removeFunc = func(c *given.Container, id int)

// Table returns the fixed cases, then the random case.
func Table(remove removeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			c := parseState(row.before)
			t.Call("Remove(%s) from %v,", strings.Join(strings.Split(row.removed, ""), "), then Remove("), row.before)
			for _, letter := range row.removed {
				remove(c, int(letter-'A'))
			}
			checkState(t, c, row.expected)
		})
	}
	return harness.AppendRow(cases, "random removals", func(t *harness.T) {
		rng := t.Rand()
		for range 50 {
			checkRandomRemovals(t, remove, rng, rng.Perm(7))
		}
		for range 10 {
			checkRandomRemovals(t, remove, rng, harness.IDs(rng, 8))
		}
		checkRandomRemovals(t, remove, rng, rng.Perm(harness.Crowd))
	})
}

// checkRandomRemovals removes up to 12 of ids from a container that stores all except ids[0]. After each
// call it compares the container with a model: a slice and an index.
func checkRandomRemovals(t *harness.T, remove removeFunc, rng *rand.Rand, ids []int) {
	var entities []given.Entity
	for _, id := range ids[1:] {
		entities = append(entities, given.Entity{ID: id, Active: rng.IntN(2) == 0})
	}
	cursorIndex := rng.IntN(len(ids))
	c := newContainer(entities, cursorIndex)
	for _, id := range harness.Shuffled(rng, ids)[:min(len(ids), 12)] {
		t.Call("Remove(%s) from %v,", scene.Letter(id), formatState(c))
		remove(c, id)
		if i := slices.IndexFunc(entities, func(e given.Entity) bool { return e.ID == id }); i >= 0 {
			entities = slices.Delete(entities, i, i+1)
			if i < cursorIndex {
				cursorIndex--
			}
		}
		checkState(t, c, formatState(newContainer(entities, cursorIndex)))
	}
}

func checkState(t *harness.T, c *given.Container, expected containerState) {
	actual := formatState(c)
	t.Show(harness.Picture{Rows: []harness.Row{
		harness.RowOf("got list", strings.Fields(actual.listNotation)), harness.RowOf("expected list", strings.Fields(expected.listNotation)),
		harness.RowOf("got cursor", []string{actual.cursorEntity}), harness.RowOf("expected cursor", []string{expected.cursorEntity}),
	}})
	switch {
	case actual.listNotation != expected.listNotation:
		t.Failf("left List = %v, expected %v (* is active)", strings.Fields(actual.listNotation), strings.Fields(expected.listNotation))
	case actual.cursorEntity != expected.cursorEntity:
		t.Failf("left Cursor = %s, expected %s", actual.cursorEntity, expected.cursorEntity)
	case actual.numActives != expected.numActives:
		t.Failf("left NumActives = %d, expected %d (* is active)", actual.numActives, expected.numActives)
	}
}

// newContainer returns a container of entities. Its cursor is nil if cursorIndex is out of range.
func newContainer(entities []given.Entity, cursorIndex int) *given.Container {
	c := &given.Container{List: list.New()}
	for i, entity := range entities {
		if element := c.List.PushBack(entity); i == cursorIndex {
			c.Cursor = element
		}
		if entity.Active {
			c.NumActives++
		}
	}
	return c
}

func parseState(s containerState) *given.Container {
	var entities []given.Entity
	cursorIndex := -1
	for i, word := range strings.Fields(s.listNotation) {
		letter, isActive := strings.CutSuffix(word, "*")
		entities = append(entities, given.Entity{ID: int(letter[0] - 'A'), Active: isActive})
		if letter == s.cursorEntity {
			cursorIndex = i
		}
	}
	c := newContainer(entities, cursorIndex)
	c.NumActives = s.numActives
	return c
}

// formatState is the inverse of parseState. It marks a cursor that is not an element of c.List.
func formatState(c *given.Container) containerState {
	s := containerState{cursorEntity: "nil", numActives: c.NumActives}
	if c.Cursor != nil {
		entity, _ := c.Cursor.Value.(given.Entity)
		s.cursorEntity = scene.Letter(entity.ID) + " (an element that is not in List)"
	}
	var words []string
	for element := c.List.Front(); element != nil; element = element.Next() {
		entity := element.Value.(given.Entity)
		word := scene.Letter(entity.ID)
		if element == c.Cursor {
			s.cursorEntity = word
		}
		if entity.Active {
			word += "*"
		}
		words = append(words, word)
	}
	s.listNotation = strings.Join(words, " ")
	return s
}
