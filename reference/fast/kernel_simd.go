//go:build (amd64 || arm64) && !purego

package fast

// leftPackTable is the lookup table for SIMD left packing (stream compaction). It lists
// the set bits of each mask: leftPackTable[0b10010] starts with 1, 4.
//
//nolint:unused // the assembly reads it
var leftPackTable = func() (table [1 << lanes][lanes]uint8) {
	for mask := range table {
		setLanes := table[mask][:0]
		for lane := range uint8(lanes) {
			if mask>>lane&1 == 1 {
				setLanes = append(setLanes, lane)
			}
		}
	}
	return table
}()
