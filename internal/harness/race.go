//go:build race

package harness

// cpuLimitFactor scales the CPU limit for the race detector.
const cpuLimitFactor = 20
