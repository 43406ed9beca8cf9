package broad

import "example.com/broadphase/reference/geom"

// A VersionedTable is a [Table] with a modification counter. A [Phase] that
// rebuilds its structure from scratch embeds one, which provides Insert, Update,
// Remove and Has. The Phase stores the Version from which it last built, and its
// structure is stale whenever Version differs. The zero VersionedTable is empty.
type VersionedTable struct {
	table     Table
	editCount uint64
}

// Table returns the current boxes. The caller must not modify the result.
func (t *VersionedTable) Table() *Table { return &t.table }

// Version returns a number that increases with every successful edit. It is
// never 0, so a stored version of 0 can represent "not built yet".
func (t *VersionedTable) Version() uint64 { return t.editCount + 1 }

// Insert adds box under id, which must not be in use.
func (t *VersionedTable) Insert(id int, box geom.AABB) error {
	return t.countEdit(t.table.Insert(id, box))
}

// Update replaces the box of id, which must be in use.
func (t *VersionedTable) Update(id int, box geom.AABB) error {
	return t.countEdit(t.table.Update(id, box))
}

// Remove deletes the box of id, and frees the id.
func (t *VersionedTable) Remove(id int) error { return t.countEdit(t.table.Remove(id)) }

// Has reports whether id is in use.
func (t *VersionedTable) Has(id int) bool { return t.table.Has(id) }

// countEdit returns err, the result of an edit, and counts the edit if err is nil.
// A rejected edit leaves the table unchanged.
func (t *VersionedTable) countEdit(err error) error {
	if err == nil {
		t.editCount++
	}
	return err
}
