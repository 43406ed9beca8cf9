package algorithms_test

import (
	"fmt"

	"example.com/broadphase/reference/algorithms"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

func ExampleNew() {
	p, err := algorithms.New(algorithms.GetDefaultName(), 1)
	if err != nil {
		panic(err)
	}
	pairs, err := scene.Still("letters", scene.Letters()).Play(p, 0)
	fmt.Println(geom.SortPairs(pairs), err)
	// Output: [(0,1) (2,3) (3,4)] <nil>
}
