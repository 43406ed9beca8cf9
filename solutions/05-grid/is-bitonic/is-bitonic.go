package isbitonic

// IsBitonic reports whether some rotation of keys rises and then falls.
func IsBitonic(keys []uint64) bool {
	var isRising []bool
	for i, key := range keys {
		if next := keys[(i+1)%len(keys)]; next != key {
			isRising = append(isRising, next > key)
		}
	}
	turnCount := 0
	for i, up := range isRising {
		if up != isRising[(i+1)%len(isRising)] {
			turnCount++
		}
	}
	return turnCount <= 2
}
