package loseapair

import "example.com/broadphase/reference/geom"

// LosePair returns the centres of two overlapping cubes, of half edge 1, that
// a grid with this scale and edge never tests.
func LosePair(scale, edge float32) (a, b geom.Vec3) {
	epsilon := (2 - scale) / 4
	a = geom.V(edge-scale-epsilon, edge/2, edge-epsilon)
	b = geom.V(edge+epsilon, edge/2, edge+scale+epsilon)
	return a, b
}
