// Package given defines the types that the cases and the answer of lane-mask share.
package given

// A Node stores eight boxes as a structure of arrays (SoA).
// The box in lane k extends from Min[axis][k] to Max[axis][k].
type Node struct{ Min, Max [3][8]float32 }
