package bitonic

// A Comparator is a compare-exchange of two wires, which are array indices. It
// writes the smaller key to wire Low and the larger key to wire High.
type Comparator struct{ Low, High int }

// A Stage is one parallel step of the network: a [Split] of every group of
// 2·Stride wires, as part of a merge into sorted runs of Size keys. No wire has two
// comparators in one stage, so they may run in any order or concurrently.
//
// The paper requires the key count to be a power of two. Here other counts are
// virtually padded with +∞. [Stage.IsDescending] chooses directions that never move
// the padding, so the comparators of padding wires are omitted.
type Stage struct {
	Wires  int // the number of keys
	Size   int // the length of the runs being merged: a power of two
	Stride int // the distance between compared wires: a power of two below Size
}

// Len returns the number of comparators. A full group has Stride comparators.
// A partial last group has one for each wire in its second half.
func (s Stage) Len() int {
	fullGroupCount := s.Wires / (2 * s.Stride)
	remainder := s.Wires % (2 * s.Stride)
	return fullGroupCount*s.Stride + max(0, remainder-s.Stride)
}

// IsDescending reports whether the run that contains wire is sorted in descending order.
//
// An ascending run followed by a descending run forms a bitonic sequence. However,
// a run with padding must ascend, so that the padding stays at its end. If that
// run is the second of its pair, the first run descends instead.
func (s Stage) IsDescending(wire int) bool {
	if s.Size >= s.Wires {
		return false // the final merge, whose result ascends
	}
	secondStart := roundDownToMultiple(wire, 2*s.Size) + s.Size
	isInSecond := wire >= secondStart
	isSecondPartial := secondStart <= s.Wires && s.Wires < secondStart+s.Size
	if isSecondPartial {
		return !isInSecond
	}
	return isInSecond
}

// Comparators returns the comparators of the stage as a slice.
func (s Stage) Comparators() []Comparator {
	comparators := make([]Comparator, s.Len())
	for c := range comparators {
		first := computeFirstWire(c, s.Stride)
		low, high := s.computeWireOffsets(first)
		comparators[c] = Comparator{first + low, first + high}
	}
	return comparators
}

// Apply runs the stage on keys. len(keys) must equal s.Wires.
func (s Stage) Apply(keys []uint64) { runComparators(s, keys, 0, s.Len()) }

// roundDownToMultiple returns x/step*step, where step is a power of two.
// Masking the low bits of x is much faster than a division.
func roundDownToMultiple(x, step int) int { return x &^ (step - 1) }

// computeFirstWire returns the lower wire index of comparator c. Each earlier group
// has stride comparators and 2·stride wires, so its comparators count twice.
// With a stride of 2, comparators 0, 1, 2, 3 start on wires 0, 1, 4, 5.
func computeFirstWire(c, stride int) int {
	inEarlierGroups := roundDownToMultiple(c, stride)
	return c + inEarlierGroups
}

// computeWireOffsets returns the offsets of Low and High from wire, which is the
// lower wire index of a comparator.
func (s Stage) computeWireOffsets(wire int) (low, high int) {
	if s.IsDescending(wire) {
		return s.Stride, 0
	}
	return 0, s.Stride
}

// runComparators runs the comparators of s with indices in [from, to). All
// comparators of a run have the same direction, so it is computed once per run.
func runComparators[K ~uint64](s Stage, keys []K, from, to int) {
	comparatorsPerRun := s.Size / 2
	for from < to {
		nextRun := roundDownToMultiple(from, comparatorsPerRun) + comparatorsPerRun
		end := min(nextRun, to)
		low, high := s.computeWireOffsets(computeFirstWire(from, s.Stride))
		compareExchange(keys[low:], keys[high:], s.Stride, from, end)
		from = end
	}
}

// compareExchange is the branchless inner loop. low and high alias the same keys,
// offset by stride, so each comparator orders low[i] and high[i]. Using min and
// max avoids a data-dependent branch, and thus branch mispredictions.
func compareExchange[K ~uint64](low, high []K, stride, from, to int) {
	for c := from; c < to; c++ {
		i := computeFirstWire(c, stride)
		a, b := low[i], high[i]
		low[i] = min(a, b)
		high[i] = max(a, b)
	}
}
