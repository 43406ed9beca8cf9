package engines_test

import (
	"fmt"
	"log"

	"example.com/broadphase/reference/engines"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func Example() {
	boxes := scene.Letters()
	world := engines.NewFatTree(0.25)
	pairs, err := scene.Still("letters", boxes).Play(world, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Spell(geom.SortPairs(pairs)))

	// D moves away from C, but stays inside its fat box, so the tree is not queried.
	before := world.Work()
	if err := world.Update(3, boxes[3].Translate(geom.V(0.125, 0, 0))); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Spell(geom.SortPairs(world.Pairs(nil))))
	fmt.Println("visits:", world.Work().Since(before).Visits)
	// Output:
	// [AB CD DE]
	// [AB DE]
	// visits: 1
}

func ExampleCell_Morton() {
	fmt.Printf("%06b\n", engines.Cell{0b11, 0b00, 0b01}.Morton())
	// Output: 100101
}
