package sectors_test

import (
	"fmt"
	"log"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
	"example.com/broadphase/reference/sectors"
)

func Example() {
	p := sectors.New()
	if err := broad.Load(p, scene.Letters()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(scene.Spell(geom.SortPairs(p.Pairs(nil))))
	// Output: [AB CD DE]
}

// The article's method detects a collision only if no plane separates the centres.
func ExampleField() {
	f, err := sectors.NewField([]sectors.Body{
		{Type: sectors.Asteroid, Position: geom.V(-1, 50, 50), Radius: 3},
		{Type: sectors.Ship, Position: geom.V(1, 50, 50), Radius: 1},
	}, 1)
	if err != nil {
		log.Fatal(err)
	}
	f.Grid.GridVarianceAmount = 0
	f.CameraVelocity = geom.V(5, 0, 0)
	for range 2 {
		fmt.Println("camera at", f.Camera, "finds", f.Frame(nil))
		f.Move()
	}
	// Output:
	// camera at (0, 0, 0) finds []
	// camera at (5, 0, 0) finds [(0,1)]
}
