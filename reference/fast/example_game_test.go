package fast_test

import (
	"fmt"
	"log"

	"example.com/broadphase/reference/broad"
	"example.com/broadphase/reference/fast"
	"example.com/broadphase/reference/geom"
)

// The collision layers of the game.
const (
	scenery broad.Layer = iota
	actors
	triggers
)

// The box ids. The floor tiles have the ids from firstTile up.
const (
	player = iota
	monster
	ambush
	firstTile
)

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A player walks over a tiled floor into a trigger, and then shoots a monster.
func Example_gameLoop() {
	world := fast.New(1)
	for i := range 10 {
		x := float32(4 * i)
		exitOnError(world.InsertWith(firstTile+i, geom.Box(x, -1, 0, x+4, 0, 4), broad.Filter{Layer: scenery, Static: true}))
	}
	boxes := []geom.AABB{
		player:  geom.Box(1, 0, 1, 2, 2, 2),
		monster: geom.Box(20, 0, 1, 21, 2, 2),
		ambush:  geom.Box(6, 0, 0, 7, 3, 4),
	}
	exitOnError(world.InsertWith(player, boxes[player], broad.Filter{Layer: actors}))
	exitOnError(world.InsertWith(monster, boxes[monster], broad.Filter{Layer: actors}))
	exitOnError(world.InsertWith(ambush, boxes[ambush], broad.Filter{Layer: triggers, Ignore: ^broad.Layers(actors)}))

	var begun, ended []geom.Pair
	for frame := range 5 {
		// First apply all mutations.
		boxes[player] = boxes[player].Translate(geom.V(1.5, 0, 0))
		exitOnError(world.Move(boxes, []int{player}))

		// Then run the queries, which may be concurrent.
		begun, ended = world.Changes(begun[:0], ended[:0])
		fmt.Println("frame", frame, "ended", geom.SortPairs(ended), "begun", geom.SortPairs(begun))
		for _, pair := range begun {
			if pair != geom.MakePair(player, ambush) {
				continue
			}
			shot := broad.Ray(boxes[player].Centre(), geom.V(1, 0, 0), 50)
			shot.Skip = []int{player}
			shot.Ignore = broad.Layers(triggers)
			hit, err := world.FirstHit(shot)
			exitOnError(err)
			if hit.ID == monster {
				fmt.Println("hit at distance", hit.Time, "on the face", hit.Normal)
				exitOnError(world.Remove(monster))
			}
		}
	}
	// Output:
	// frame 0 ended [] begun [(0,3) (1,7) (1,8)]
	// frame 1 ended [] begun [(0,4)]
	// frame 2 ended [(0,3)] begun [(0,2)]
	// hit at distance 14 on the face (-1, 0, 0)
	// frame 3 ended [(1,7) (1,8)] begun [(0,5)]
	// frame 4 ended [(0,2) (0,4)] begun []
}
