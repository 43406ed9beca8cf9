// Wrong: it rebuilds when a frame costs double, whatever the price.

package rebuildwhen

func Run(frames, price int, play func() int, rebuild func()) {
	freshCost := play()
	for range frames - 1 {
		if play() > 2*freshCost {
			rebuild()
		}
	}
}
