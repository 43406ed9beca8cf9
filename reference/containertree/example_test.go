package containertree_test

import (
	"fmt"
	"log"

	"example.com/broadphase/reference/containertree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// An active entity crosses the leaf border at x = 16, and overlaps an inactive entity.
func Example() {
	tree, err := containertree.NewContainerTree(containertree.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	cart := containertree.NewEntity(0, geom.Box(12, 0, 1, 14, 1, 2), true)
	cart.Velocity = geom.V(3, 0, 0)
	crate := containertree.NewEntity(1, geom.Box(17, 0, 1, 18, 1, 2), false)
	for _, e := range []*containertree.Entity{cart, crate} {
		if err := tree.InsertEntity(e); err != nil {
			log.Fatal(err)
		}
	}
	if err := tree.MoveEntities(1); err != nil {
		log.Fatal(err)
	}
	var pairs containertree.PairSet
	tree.GetOverlappingBoundingBoxes(&pairs)
	fmt.Println(tree.Dump())
	fmt.Println(pairs.Pairs())
	// Output:
	// node 21: A[15,17]*
	// node 86: B[17,18]
	// active list: A[15,17]*
	// [(0,1)]
}

func ExampleIntervalListContainer() {
	c := containertree.NewIntervalListContainer()
	c.InsertEntities(containertree.Entities(scene.Letters(), true))
	var pairs containertree.PairSet
	c.GetOverlappingBoundingBoxes(&pairs)
	fmt.Println(c.Intervals(geom.X))
	fmt.Println(scene.Spell(pairs.Pairs()))
	// Output:
	// [A[1,5] C[2,6] B[4,7] D[6,11] E[10,13] F[12,15]]
	// [AB CD DE]
}
