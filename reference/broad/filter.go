package broad

import (
	"errors"
	"fmt"
)

// Layer is a collision layer, such as floor, actor or bullet: a number from 0 to
// [MaxLayer].
type Layer uint8

// MaxLayer is the largest layer.
const MaxLayer = 31

// ErrLayerRange is wrapped by the error for a layer above [MaxLayer].
var ErrLayerRange = errors.New("layer out of range")

// Mask is a bit set of layers, with bit k for layer k. The complement of m is ^m.
type Mask uint32

// Layers returns the bit mask with one bit set for each of layers.
func Layers(layers ...Layer) (m Mask) {
	for _, l := range layers {
		m |= 1 << l
	}
	return m
}

// Has reports whether l is in the set.
func (m Mask) Has(l Layer) bool { return m>>l&1 == 1 }

// Filter is a collision filter: it selects the pairs that are reported for a box.
// The zero Filter is on layer 0, ignores no layer, and is not static.
type Filter struct {
	Layer  Layer
	Static bool // excludes pairs with other static boxes; the box may still be moved
	Ignore Mask // excludes pairs with boxes on the layers in this mask
}

// Allows reports whether two overlapping boxes with the filters f and g are
// reported as a pair. Either filter can exclude the pair.
func (f Filter) Allows(g Filter) bool {
	bothStatic := f.Static && g.Static
	return !bothStatic && !f.Ignore.Has(g.Layer) && !g.Ignore.Has(f.Layer)
}

// CheckFilter returns an error unless id is in use and f is valid.
func (t *Table) CheckFilter(id int, f Filter) error {
	if !t.Has(id) {
		return newUnknownIDError(id)
	}
	return f.Check()
}

// Check returns an error if f's layer is out of range.
func (f Filter) Check() error {
	if f.Layer > MaxLayer {
		return fmt.Errorf("%w: %d is not between 0 and %d", ErrLayerRange, f.Layer, MaxLayer)
	}
	return nil
}
