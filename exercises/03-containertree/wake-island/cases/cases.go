// Package cases defines the test cases of the exercise wake-island.
package cases

import (
	"slices"
	"strings"

	"example.com/broadphase/internal/harness"
	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// rows are the fixed cases. Rows with the same name form one case. A cubePosition is
// the {x, z} of the minimum corner of a 2 m cube. The cubes are named A, B, C and so
// on, and start is A.
var rows = []struct {
	name     string
	crates   []cubePosition
	active   string // the active cubes before the call
	expected string // the active cubes after the call
}{
	{"a crate that stands alone", []cubePosition{{1, 1}, {6, 1}}, "", "A"},
	{"a row of crates, and an error that must not be lost", []cubePosition{{1, 1}, {3, 1}, {5, 1}, {9, 1}}, "", "A B C"},
	{"a ring of crates around a corner of four leaves", []cubePosition{{14, 14}, {16, 14}, {16, 16}, {14, 16}, {18, 17}}, "", "A B C D E"},
	{"a row with an active crate in it", []cubePosition{{1, 1}, {3, 1}, {5, 1}, {7, 1}}, "C", "A B C"},
	{"a row with an active crate in it", []cubePosition{{5, 1}, {3, 1}, {7, 1}, {1, 1}, {9, 1}}, "B C", "A B C"},
	{"random piles", []cubePosition{{1, 1}, {1, 1}}, "", "A B"}, // equal boxes are two entities
}

type cubePosition struct{ x, z float32 }

// An entitySpec stores the arguments of containertree.NewEntity.
type entitySpec struct {
	id       int
	box      geom.AABB
	isActive bool
}

type wakeFunc = func(*containertree.ContainerTree, *containertree.Entity) error

// Table returns the fixed cases, then the random case and the budget case.
func Table(answer wakeFunc) []harness.Case {
	var cases []harness.Case
	for _, row := range rows {
		cases = harness.AppendRow(cases, row.name, func(t *harness.T) {
			entities := buildEntities(row.crates)
			for _, letter := range strings.Fields(row.active) {
				entities[letter[0]-'A'].isActive = true
			}
			checkWake(t, answer, entities, strings.Fields(row.expected))
		})
	}
	cases = harness.AppendRow(cases, "a row of crates, and an error that must not be lost", func(t *harness.T) {
		checkWakeDuringSearch(t, answer, buildEntities([]cubePosition{{1, 1}, {3, 1}, {5, 1}}))
	})
	cases = harness.AppendRow(cases, "random piles", func(t *harness.T) { checkRandomIslands(t, answer) })
	return harness.AppendRow(cases, "a small pile in a large level takes few tests", func(t *harness.T) {
		crates := []cubePosition{{3, 3}, {5, 3}, {7, 3}}
		for i := range 900 {
			crates = append(crates, cubePosition{float32(12 + i%30*8), float32(12 + i/30*8)})
		}
		if testCount := checkWake(t, answer, buildEntities(crates), []string{"A", "B", "C"}); testCount == 0 || testCount > 200 {
			t.Failf("made %d tests in searches of the tree, expected from 1 to 200", testCount)
		}
	})
}

func checkRandomIslands(t *harness.T, answer wakeFunc) {
	compareWithOracle := func(entities []entitySpec) {
		if len(entities) > 0 && !entities[0].isActive { // shrinking may remove start
			checkWake(t, answer, entities, computeExpectedLetters(entities))
		}
	}
	rng := t.Rand()
	for _, transform := range harness.AllPlaces() {
		entities := make([]entitySpec, 40)
		for i, id := range harness.IDs(rng, len(entities)) {
			box := buildBox(cubePosition{float32(10 + rng.IntN(12)), float32(10 + rng.IntN(12))}).Translate(geom.V(0, float32(rng.IntN(4)), 0))
			entities[i] = entitySpec{id, transform.Box(box), i%20 == 3}
		}
		harness.Shrink(t, entities, compareWithOracle)
	}
	var chain []cubePosition
	var clique []entitySpec
	for i, box := range harness.Pile(rng) {
		chain = append(chain, cubePosition{float32(2*i - 20), 1})
		clique = append(clique, entitySpec{id: i, box: box})
	}
	harness.Shorten(t, buildEntities(chain), compareWithOracle)
	harness.Shorten(t, clique, compareWithOracle)
}

// computeExpectedLetters returns the entities that are active after Wake. It extends the island of
// entities[0] along the brute-force pairs until it reaches a fixed point.
func computeExpectedLetters(entities []entitySpec) []string {
	island, pairs := map[int]bool{0: true}, brute.Pairs(listBoxes(entities))
	for size := 0; size < len(island); {
		size = len(island)
		for _, p := range pairs {
			if !entities[p.A].isActive && !entities[p.B].isActive && (island[p.A] || island[p.B]) {
				island[p.A], island[p.B] = true, true
			}
		}
	}
	return selectLetters(len(entities), func(i int) bool { return island[i] || entities[i].isActive })
}

// checkWake checks which entities are active after the call, and returns the tree's number of overlap tests.
func checkWake(t *harness.T, answer wakeFunc, entities []entitySpec, expected []string) (testCount int) {
	tree, inserted := buildTree(entities)
	t.Call("Wake from A, with %v active, in (%v)", listActiveLetters(inserted), harness.Boxes(listBoxes(entities)))
	t.Show(harness.Picture{Boxes: listBoxes(entities)})
	if err := answer(tree, inserted[0]); err != nil {
		t.Failf("returned the error %q, expected nil", err.Error())
	}
	if tree.InitNodeSearch(0, false, false, nil) != nil {
		t.Failf("left a search open")
	}
	if actual := listActiveLetters(inserted); !slices.Equal(actual, expected) {
		t.Failf("left %v active, expected %v", actual, expected)
	}
	return tree.Work().Tests
}

// checkWakeDuringSearch makes the answer's InitSearch fail. The answer must return an error, unless
// it still activates the whole island.
func checkWakeDuringSearch(t *harness.T, answer wakeFunc, island []entitySpec) {
	tree, inserted := buildTree(island)
	if err := tree.InitSearch(buildBox(cubePosition{50, 50}), false); err != nil {
		panic(err)
	}
	t.Call("Wake from A, while the game has a search of its own open, in (%v)", harness.Boxes(listBoxes(island)))
	t.Show(harness.Picture{Boxes: listBoxes(island)})
	err := answer(tree, inserted[0])
	if actual := listActiveLetters(inserted); err == nil && len(actual) < len(island) {
		t.Failf("woke only %v and returned nil, expected the error of InitSearch", actual)
	}
}

func buildBox(c cubePosition) geom.AABB { return geom.Box(c.x, 0, c.z, c.x+2, 2, c.z+2) }

// buildEntities returns an inactive entity for each of crates, with the cube's index as
// its id.
func buildEntities(crates []cubePosition) (entities []entitySpec) {
	for id, c := range crates {
		entities = append(entities, entitySpec{id: id, box: buildBox(c)})
	}
	return entities
}

// buildTree inserts entities into a default tree. inserted[i] is the tree's entity for entities[i].
func buildTree(entities []entitySpec) (tree *containertree.ContainerTree, inserted []*containertree.Entity) {
	tree, err := containertree.NewContainerTree(containertree.DefaultConfig())
	for i := 0; i < len(entities) && err == nil; i++ {
		inserted = append(inserted, containertree.NewEntity(entities[i].id, entities[i].box, entities[i].isActive))
		err = tree.InsertEntity(inserted[i])
	}
	if err != nil {
		panic(err)
	}
	return tree, inserted
}

func listBoxes(entities []entitySpec) (boxes []geom.AABB) {
	for _, e := range entities {
		boxes = append(boxes, e.box)
	}
	return boxes
}

func listActiveLetters(entities []*containertree.Entity) []string {
	return selectLetters(len(entities), func(i int) bool { return entities[i].Active() })
}

// selectLetters returns the letters of the indices below count that satisfy isSelected.
func selectLetters(count int, isSelected func(i int) bool) (letters []string) {
	for i := range count {
		if isSelected(i) {
			letters = append(letters, scene.Letter(i))
		}
	}
	return letters
}
