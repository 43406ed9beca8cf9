package aabbtree_test

import (
	"fmt"
	"log"

	"example.com/broadphase/reference/aabbtree"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func Example() {
	tree, err := aabbtree.Build(scene.Letters())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Spell(geom.SortPairs(tree.Pairs(nil))))

	// Translate F down to the ground, where it overlaps E.
	if err := tree.Update(5, geom.Box(12, 0, 2, 15, 1, 6)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Spell(geom.SortPairs(tree.Pairs(nil))))

	first, err := tree.Raycast(geom.V(20, 1, 3), geom.V(-1, 0, 0))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the ray hits", scene.Letter(first.Index), "at", first.Time)
	// Output:
	// [AB CD DE]
	// [AB CD DE EF]
	// the ray hits F at 5
}
