// Right: it groups the cells in a map, reads the groups with iter.Pull, prints, and waits on a channel.

package widerpasses

import (
	"fmt"
	"iter"
	"maps"
)

func RunPasses(cells [][3]int, span int, search func(cell [3]int)) {
	passes := map[[3]int][][3]int{}
	for _, cell := range cells {
		var remainders [3]int
		for axis, k := range cell {
			remainders[axis] = (k%span + span) % span
		}
		passes[remainders] = append(passes[remainders], cell)
	}
	next, stop := iter.Pull(maps.Values(passes))
	defer stop()
	done := make(chan bool)
	for pass, ok := next(); ok; pass, ok = next() {
		for _, cell := range pass {
			go func() {
				fmt.Println("searching", cell)
				search(cell)
				done <- true
			}()
		}
		for range pass {
			<-done
		}
	}
}
