package fast

import "time"

// These constants affect speed and memory use only, never the results.
// A name that ends in Divisor is the n of a fraction 1/n.

// The cost model. Work is scheduled by operation counts and never by the clock, so
// that runs are deterministic. The unit is one node test (one AABB against the
// eight AABBs of a node) or one comparison of the builder, which take about the same time.
const (
	buildCost           = 50  // the cost per proxy of building a tree
	copyCost            = 2   // the cost of copying one AABB from a random table slot
	transferCost        = 12  // the cost of moving one proxy to another tree and refitting both trees
	refitCost           = 5   // the cost of updating and refitting one moving proxy
	tombstoneSearchCost = 20  // the cost of finding and reusing a tombstone for one proxy
	wakeCost            = 400 // the total cost of waking one proxy, until the proxy sleeps again

	// tombstoneReuseDivisor sets the fraction of buildCost that is charged for a reused
	// tombstone, because the proxy may have enlarged the bounds above it.
	tombstoneReuseDivisor = 8
	// cachedPairsPerCostUnit is the number of cached pairs that are copied in one unit of time.
	cachedPairsPerCostUnit = 8
	// queryTestCost is the cost of a query's node test. It is above 1 because such
	// tests depend on each other, while those of a frame run in long batches.
	queryTestCost = 2
	// expectedTestsPerQuery is an upper estimate of the node tests of a small query or a
	// short cast in a freshly built tree, excluding one test per hit. Excess tests count
	// toward a rebuild.
	expectedTestsPerQuery = 64
)

// The rebuild triggers.
const (
	// rebuildTriggerDivisor starts a rebuild when the excess tests reach
	// 1/rebuildTriggerDivisor of the rebuild cost. The rebuild starts early because the
	// excess keeps growing during the rebuild's frames.
	rebuildTriggerDivisor = 7
	// turnoverDivisor starts a rebuild when pending proxies and tombstones exceed
	// 1/turnoverDivisor of the active proxies, because both increase the cost of searches
	// and refits.
	turnoverDivisor = 4
	// When more than this fraction of the awake proxies is unsorted, a full rebuild
	// costs little more than sorting only those, and produces a better tree.
	fullRebuildNumerator, fullRebuildDenominator = 2, 3
	// A search is aborted when its tests exceed the previous frame's by this fraction of
	// the rebuild cost. That bounds the work that is lost when proxies have teleported.
	searchBudgetNumerator, searchBudgetDenominator = 3, 5
	// backoffGrowthFactor makes aborted searches rare while proxies keep teleporting. maxBackoffFrames
	// caps that exponential backoff, so that refitting resumes soon after they have stopped.
	backoffGrowthFactor, maxBackoffFrames = 2, 15
	// baselineResetDivisor sets the fraction of the awake proxies that a rebuild must cover to restart the
	// count of excess tests. Otherwise rebuilds of the smaller group would postpone that of the larger.
	baselineResetDivisor = 2
	// maxUnsortedProxies is the maximum proxy count of the unsorted tail of a pending tree.
	// The bounds of its nodes may span the world, so there must be few of them.
	maxUnsortedProxies = 32
	// maxExtraTombstones is the maximum excess of a pending tree's tombstone count over the
	// total proxy count, above which Remove rebuilds. It bounds the memory when the caller
	// never runs a frame.
	maxExtraTombstones = 1024
)

// The work of an incremental rebuild in one frame.
const (
	// All rebuilds together are limited to this fraction of the frame cost, so that they add less than half to a frame.
	rebuildBudgetNumerator, rebuildBudgetDenominator = 2, 5
	// minFrameBudget guarantees progress when the frame cost is near zero.
	minFrameBudget = 300
	// buildJobsPerBudget divides a worker's budget into several jobs, so that the last job
	// exceeds the budget only slightly.
	buildJobsPerBudget = 4
	// minGrainSize and maxGrainSize bound the proxy count of one build job. A smaller job
	// is dominated by overhead, and a larger job causes load imbalance between threads.
	minGrainSize, maxGrainSize = 4 * lanes, proxiesPerJob / 2
	// splitBudgetPerProxy is the budget of a job that splits a large range, per proxy
	// of the grain size. It makes that job cost about as much as a job that builds a subtree.
	splitBudgetPerProxy = buildCost / 2
)

// The split heuristic.
const (
	// minSplitSamples and maxSplitSampleStride set the sample that selects a split
	// axis. Reading every proxy would cost as much as the split itself.
	minSplitSamples, maxSplitSampleStride = 16, 16
	// minSpreadPerExtent is the centroid spread, in mean extents, below which the
	// two halves of a split overlap for most of their length.
	minSpreadPerExtent = 2
	// A range is split by extent if it has both an extent above 1/longExtentDivisor of the
	// spread and one below 1/shortExtentDivisor. Long boxes would enlarge every node of short ones.
	longExtentDivisor, shortExtentDivisor = 2, 32
	// extentThresholdDivisor sets the fraction of the spread up to which such a split classifies a box as short.
	extentThresholdDivisor = 4
	// minExtentSplitSize is the minimum proxy count of a range that is split by extent. A
	// smaller range has too few nodes to benefit.
	minExtentSplitSize = 64
)

// The sleep policy.
const (
	// minSleepThreshold and maxSleepThreshold limit the frames without movement after which
	// a proxy is idle. The maximum is above wakeCost/refitCost, where sleeping breaks even.
	minSleepThreshold, maxSleepThreshold = 4, 128
	// sleepThresholdStep is the threshold's increase in a frame. It is above 1, so
	// that the threshold rises faster than a proxy's count of frames without movement.
	sleepThresholdStep = 4
	// One frame's loss from sleeping counts for at most this fraction of the cost of
	// rebuilding the sleeping tree, so that a single frame never suspends sleeping.
	frameLossNumerator, frameLossDenominator = 2, 3
	// tombstoneSearchStride is the number of frames over which the tombstone searches are
	// distributed.
	tombstoneSearchStride = minSleepThreshold
	// tombstoneSearchFrames allows two searches for a newly idle proxy. The proxy then
	// stays awake until a rebuild.
	tombstoneSearchFrames = 2 * tombstoneSearchStride
	// tombstoneBudgetDivisor limits the tombstone searches to 1/tombstoneBudgetDivisor of
	// the frame cost, to keep frame times even.
	tombstoneBudgetDivisor = 2
	// maxLeavesPerSleepingProxy triggers the rebuild of a sleeping tree in which tombstones
	// are the majority.
	maxLeavesPerSleepingProxy = 2
	// minIdleSamples and maxIdleSampleStride set the sample that estimates the number
	// of idle proxies. An exact count would read every awake proxy in every frame.
	minIdleSamples, maxIdleSampleStride = 16, 64
	// wholeTreeDivisor sets the fraction of a tree's proxies above which the whole tree goes to sleep
	// or wakes. Only the remaining minority must then be moved to another tree.
	wholeTreeDivisor = 2
	// massWakeFactor is the ratio of woken to awake proxies above which the woken ones
	// keep their leaf order. Sorting all woken proxies would cause a spike in the frame time.
	massWakeFactor = 4
	// No proxy goes to sleep in a frame with more than maxCachedPairsPerProxy pairs per
	// proxy and more than largePairCount in all. Caching those pairs would double their
	// memory and save little time.
	maxCachedPairsPerProxy = 32
)

// Refitting and memory.
const (
	// sparseUpdateDivisor sets the fraction of an array up to which updating a list of
	// dirty elements is cheaper than one pass over the whole array.
	sparseUpdateDivisor = 8
	// denseLevelDivisor sets the fraction of a level's nodes above which a partial refit
	// changes to whole levels, which require one kernel call each.
	denseLevelDivisor = 2
	// A buffer is released when its capacity exceeds maxCapacityFactor times the required
	// length plus capacitySlack. The slack keeps small buffers from being reallocated repeatedly.
	maxCapacityFactor, capacitySlack = 2, 1024
	// headroomDivisor sets a new buffer's spare capacity, so that slow growth rarely reallocates it.
	headroomDivisor = 16
	// pendingCapacityDivisor sets the fraction of the awake proxies for which a pending
	// tree retains capacity after a full rebuild. A pending tree is normally small.
	pendingCapacityDivisor = 8
	// pairCacheHeadroomFactor allows the pair cache spare capacity, because its length varies from frame to frame.
	pairCacheHeadroomFactor = 2
	// largePairCount is the output length above which a search counts its pairs and then runs
	// again. A slice that doubles needs up to four times its contents, garbage included.
	largePairCount = 1 << 20
	// pairHeadroomDivisor sets the spare capacity of a repeated search's output, so that
	// later frames need no reallocation.
	pairHeadroomDivisor = 8
)

// Batches and threads.
const (
	// batchSize is the maximum number of node tests in one kernel call. A batch is
	// long enough to fill the pipeline, and its results still fit the L1 cache.
	batchSize = 128
	// A job covers a subtree of levelsPerJob levels, whose nodes fit the L2 cache.
	levelsPerJob  = 4
	proxiesPerJob = 1 << (laneBits * levelsPerJob)
	// crossSearchLevel is the level whose boxes start a search against another tree. Each
	// box bounds 64 proxies, so one node of that level amortizes the overhead of a job.
	crossSearchLevel = 2
	// minParallelProxies and minCastsPerThread are the minimum proxy count and cast count
	// that amortize starting another thread.
	minParallelProxies, minCastsPerThread = 16_000, 500
	// awakeWorkFactor is the relative cost of a proxy that moves among sleeping ones, in the comparison with minParallelProxies.
	awakeWorkFactor = 4
	// spinTime is the duration of an idle thread's spin-wait before the thread blocks.
	// Waking a blocked thread takes about as long as a job.
	spinTime = 80 * time.Microsecond
	// budgetCheckInterval is the number of node tests between a worker's updates of the shared counter, to limit contention.
	budgetCheckInterval = 8192
)

// Ray casts.
const (
	// firstIntervalScale is the length of a ray's first interval, in typical leaf
	// node sizes. In a dense scene, most rays hit a box within that distance.
	firstIntervalScale = 1.5
	// intervalGrowthFactor makes the number of intervals logarithmic in the ray's length.
	intervalGrowthFactor = 2
	// minIntervalDivisor sets a later interval's minimum fraction of the remaining ray,
	// which bounds the number of intervals when the first interval is tiny.
	minIntervalDivisor = 256
	// nodeSizeSamples is the sample size for the typical leaf node size. It is small
	// because each change of the scene repeats the sampling.
	nodeSizeSamples = 9
	// initialQueueSize exceeds the number of roots of a rayTraversalView, which the kernels require, and suffices for most rays.
	initialQueueSize = 1024
)
