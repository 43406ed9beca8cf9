package bitonic

// Sort is serial bitonic sort. It sorts any number of keys in place, stage by stage.
func Sort(keys []uint64) {
	for _, s := range NewNetwork(len(keys)).Stages {
		s.Apply(keys)
	}
}

// ParallelSort is [Sort] on up to workerCount goroutines.
func ParallelSort(keys []uint64, workerCount int) { Run(NewNetwork(len(keys)), keys, workerCount) }

// cacheBlockSize is the number of keys that one worker sorts without a barrier.
// 4096 keys are 32 KB, which fits in a core's L1 data cache.
const cacheBlockSize = 4096

// Run applies net to keys in parallel, with cache blocking. len(keys) must equal net.Wires.
//
// A barrier after every stage would be correct, but slow. A stage with a stride
// below cacheBlockSize compares only keys in the same block, so a worker can run
// consecutive such stages on its block. Only the longer strides need a barrier each.
func Run[K ~uint64](net Network, keys []K, workerCount int) {
	for stages := net.Stages; len(stages) > 0; {
		localStageCount := 0
		for localStageCount < len(stages) && stages[localStageCount].Stride < cacheBlockSize {
			localStageCount++
		}
		if localStageCount > 0 {
			runStagesInBlocks(stages[:localStageCount], keys, cacheBlockSize, workerCount)
			stages = stages[localStageCount:]
		} else {
			s := stages[0]
			Share(workerCount, s.Len(), func(_, from, to int) { runComparators(s, keys, from, to) })
			stages = stages[1:]
		}
	}
}

// runStagesInBlocks runs all of stages on each block of blockSize keys, in parallel
// over the blocks. Every stride must be less than blockSize.
func runStagesInBlocks[K ~uint64](stages []Stage, keys []K, blockSize, workerCount int) {
	blockCount := (len(keys) + blockSize - 1) / blockSize // rounded up
	comparatorsPerBlock := blockSize / 2                  // in each stage
	Share(workerCount, blockCount, func(_, from, to int) {
		for b := from; b < to; b++ {
			for _, s := range stages {
				runComparators(s, keys, b*comparatorsPerBlock, min((b+1)*comparatorsPerBlock, s.Len()))
			}
		}
	})
}
