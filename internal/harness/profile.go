package harness

// A Profile stores an execution count for each basic block of the answer's file.
type Profile []uint32

// ReadProfile returns the current execution counts, and reuses the memory of buffer. In a build
// without counters the result is empty.
func (t *T) ReadProfile(buffer Profile) Profile { return append(buffer[:0], blockHitCounts...) }

// Subtract returns the executions that are in p and not in earlier.
func (p Profile) Subtract(earlier Profile) Profile {
	difference := make(Profile, len(p))
	for i := range p {
		difference[i] = p[i] - earlier[i]
	}
	return difference
}

// CountCommonStatements returns the number of statement executions that are in both p and other.
func (p Profile) CountCommonStatements(other Profile) int {
	total := 0
	for i := range p {
		total += int(min(p[i], other[i])) * max(1, int(blockStatementCounts[i]))
	}
	return total
}
