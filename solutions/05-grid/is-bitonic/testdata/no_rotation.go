// Wrong: it accepts only a rise and then a fall, without rotation.

package isbitonic

func IsBitonic(keys []uint64) bool {
	i := 1
	for i < len(keys) && keys[i-1] <= keys[i] {
		i++
	}
	for i < len(keys) && keys[i-1] >= keys[i] {
		i++
	}
	return i >= len(keys)
}
