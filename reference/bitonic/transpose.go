package bitonic

import (
	"fmt"
	"math/bits"
	"slices"
)

// A Step is a snapshot of the keys after one step of [BlockSort].
type Step struct {
	Name  string
	Keys  []uint64
	Width int // the row length of Keys, which is a row-major matrix
}

// BlockSort is blocked bitonic sort with matrix transposes: the paper's six-step
// scheme (§3.2, figure 4), generalised to other sizes. It suits a GPU, where a thread
// group has fast access to only one block of shared memory. keys is a row-major
// matrix with one block per row, and every comparison is within a row. To compare
// along columns, the matrix is transposed.
//
// A column must also fit in a block, so len(keys) is at most blockSize². Both must
// be powers of two. If observer is not nil, it is called after each step.
func BlockSort(keys []uint64, blockSize, workerCount int, observer func(Step)) error {
	n := len(keys)
	if !isPowerOfTwo(n) || blockSize < 2 || !isPowerOfTwo(blockSize) {
		return fmt.Errorf("%d keys in blocks of %d: len(keys) and blockSize must be powers of two, with blockSize >= 2", n, blockSize)
	}
	if n/blockSize > blockSize {
		return fmt.Errorf("%d keys in blocks of %d: a column of %d keys does not fit in a block; increase blockSize",
			n, blockSize, n/blockSize)
	}
	m := keyMatrix{keys: keys, width: min(blockSize, n), workerCount: workerCount, observer: observer}
	for size := 2; size <= n; size *= 2 {
		if size > blockSize {
			m.transpose("transpose")
			m.mergeColumns(size / blockSize)
			m.transpose("transpose back")
		}
		m.mergeRows(size)
	}
	return nil
}

func isPowerOfTwo(n int) bool { return bits.OnesCount(uint(n)) == 1 }

// A keyMatrix is a row-major matrix of keys.
type keyMatrix struct {
	keys        []uint64
	width       int
	workerCount int
	observer    func(Step)
}

// mergeRows runs the stages of the merge into runs of size keys whose strides are
// less than the row width.
func (m *keyMatrix) mergeRows(size int) {
	var stages []Stage
	for stride := min(size, m.width) / 2; stride > 0; stride /= 2 {
		stages = append(stages, Stage{Wires: len(m.keys), Size: size, Stride: stride})
	}
	runStagesInBlocks(stages, m.keys, m.width, m.workerCount)
	m.reportStep(fmt.Sprintf("runs of %d, within rows", size))
}

// mergeColumns runs the remaining, longer strides on the transposed matrix. Each row
// was a column, so strides and run sizes are divided by the block size.
func (m *keyMatrix) mergeColumns(size int) {
	Share(m.workerCount, len(m.keys)/m.width, func(_, from, to int) {
		for row := range slices.Chunk(m.keys[from*m.width:to*m.width], m.width) {
			for stride := size / 2; stride > 0; stride /= 2 {
				Stage{Wires: m.width, Size: size, Stride: stride}.Apply(row)
			}
		}
	})
	m.reportStep("long strides, now within rows")
}

// transpose transposes the matrix, and reports the step as name.
func (m *keyMatrix) transpose(name string) {
	height := len(m.keys) / m.width
	for i, key := range slices.Clone(m.keys) {
		row, column := i/m.width, i%m.width
		m.keys[column*height+row] = key
	}
	m.width = height
	m.reportStep(name)
}

func (m *keyMatrix) reportStep(name string) {
	if m.observer != nil {
		m.observer(Step{name, slices.Clone(m.keys), m.width})
	}
}
