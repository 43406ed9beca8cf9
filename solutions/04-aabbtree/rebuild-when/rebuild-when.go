package rebuildwhen

// Run calls play frames times. It uses the ski-rental rule: it calls rebuild when the accumulated cost
// above that of a fresh tree reaches price.
func Run(frames, price int, play func() int, rebuild func()) {
	freshCost, excessCost := 0, 0
	for frame := range frames {
		if excessCost >= price {
			rebuild()
			excessCost = 0
		}
		cost := play()
		if frame == 0 {
			freshCost = cost
		}
		excessCost += cost - freshCost
	}
}
