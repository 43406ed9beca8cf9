package variants_test

import (
	"fmt"

	"example.com/broadphase/reference/brute"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/variants"
)

// The article's method misses a pair when a plane passes between the two centres.
func Example() {
	boxes := scene.Letters()
	found := variants.NewSectorsByCentre(boxes, geom.V(10.5, 3, 7)).Frame()
	missing, _ := geom.DiffPairs(found, brute.Pairs(boxes))
	fmt.Println(scene.Spell(missing))
	// Output: [DE]
}
