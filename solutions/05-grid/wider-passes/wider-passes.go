package widerpasses

import "sync"

// RunPasses searches every cell once, many at a time, but never two that are
// less than span apart on every axis.
func RunPasses(cells [][3]int, span int, search func(cell [3]int)) {
	passes := make([][][3]int, span*span*span)
	for _, cell := range cells {
		pass := 0
		for _, k := range cell {
			pass = pass*span + (k%span+span)%span
		}
		passes[pass] = append(passes[pass], cell)
	}
	var group sync.WaitGroup
	for _, pass := range passes {
		for _, cell := range pass {
			group.Go(func() { search(cell) })
		}
		group.Wait()
	}
}
