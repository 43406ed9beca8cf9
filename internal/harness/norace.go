//go:build !race

package harness

const cpuLimitFactor = 1
