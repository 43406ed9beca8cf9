package containertree_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	ct "example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
)

// newSearchTestTree returns a tree whose first leaf has an active A, an inactive B and a copy of C.
func newSearchTestTree(t *testing.T) *ct.ContainerTree {
	return newTestTree(t, ct.DefaultConfig(),
		ct.NewEntity(0, newFlatBox(1, 2, 1, 2), true), ct.NewEntity(1, newFlatBox(5, 6, 1, 2), false), ct.NewEntity(2, newFlatBox(15, 17, 15, 17), false))
}

func TestInitNodeSearchAppliesFilters(t *testing.T) {
	tree := newSearchTestTree(t)
	box := newFlatBox(6, 20, 0, 20)
	for _, row := range []struct {
		onlyActive, skipCopies bool
		box                    *geom.AABB
		expected               []int
	}{
		{expected: []int{0, 1, 2}},
		{onlyActive: true, expected: []int{0}},
		{skipCopies: true, expected: []int{0, 1}},
		{box: &box, expected: []int{1, 2}},
	} {
		require.NoError(t, tree.InitNodeSearch(85, row.onlyActive, row.skipCopies, row.box))
		actual, err := tree.ReadSearch(nil)
		require.NoError(t, err)
		assert.Equal(t, row.expected, actual)
	}
}

func TestBE11_InitSearchSkipsCopies(t *testing.T) {
	assert.Equal(t, []int{2}, searchBox(t, newSearchTestTree(t), newFlatBox(10, 20, 10, 20), false))
}

func TestBE13_SearchRejectsInvalidCalls(t *testing.T) {
	tree := newSearchTestTree(t)
	all := newFlatBox(0, 99, 0, 99)
	_, err := tree.GetNextEntity()
	require.ErrorIs(t, err, ct.ErrNoSearch)
	require.ErrorIs(t, tree.InitNodeSearch(341, false, false, nil), ct.ErrNoSuchNode)
	require.ErrorIs(t, tree.InitNodeSearch(-1, false, false, nil), ct.ErrNoSuchNode)
	require.ErrorIs(t, tree.InitSearch(newFlatBox(2, 1, 0, 0), false), geom.ErrBadBox)

	require.NoError(t, tree.InitSearch(all, false))
	require.ErrorIs(t, tree.InitSearch(all, true), ct.ErrSearchOpen)
	require.ErrorIs(t, tree.InitNodeSearch(0, true, true, nil), ct.ErrSearchOpen)
	require.ErrorIs(t, tree.MoveEntities(1), ct.ErrSearchOpen)
	require.ErrorIs(t, tree.SetBox(tree.Entities()[0], all), ct.ErrSearchOpen)
	actual, err := tree.ReadSearch(nil)
	require.NoError(t, err)
	assert.Equal(t, []int{0, 1, 2}, actual, "the open search is unchanged")

	require.NoError(t, tree.InitSearch(all, false))
	tree.CloseSearch()
	tree.CloseSearch()
	assert.NoError(t, tree.MoveEntities(1))
}

func TestSearchAllowsRemovingOrTogglingResults(t *testing.T) {
	for _, change := range []func(*ct.ContainerTree, *ct.Entity) error{(*ct.ContainerTree).RemoveEntity, (*ct.ContainerTree).ToggleActive} {
		tree := newTestTree(t, ct.DefaultConfig(), ct.Level(400, 48, 0.5, 1)...)
		box := newFlatBox(10, 40, 10, 40)
		expected := searchBox(t, tree, box, false)
		require.NoError(t, tree.InitSearch(box, false))
		var actual []int
		for e, _ := tree.GetNextEntity(); e != nil; e, _ = tree.GetNextEntity() {
			actual = append(actual, e.ID())
			require.NoError(t, change(tree, e))
		}
		assert.ElementsMatch(t, expected, actual)
		assert.NoError(t, tree.Debug())
	}
}

func TestBC10_GetNextEntityIsNotConstantTime(t *testing.T) {
	tree := newTestTree(t, ct.DefaultConfig(), ct.Level(500, 256, 0, 1)...)
	require.NoError(t, tree.InitSearch(newFlatBox(0, 256, 0, 256), true))
	before := tree.Work()
	e, err := tree.GetNextEntity()
	require.NoError(t, err)
	assert.Nil(t, e)
	assert.Greater(t, tree.Work().Since(before).Visits, 500)
}
