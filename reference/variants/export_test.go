package variants

// The two counting functions, exported so that a test can inject the pause between load and store.
var (
	CountConcurrently = countHitsConcurrently
	CountInPasses     = countHitsInPasses
)
