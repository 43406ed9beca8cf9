// Right: it uses the corner at the origin.

package loseapair

import "example.com/broadphase/reference/geom"

func LosePair(scale, _ float32) (a, b geom.Vec3) {
	const epsilon = 1.0 / 512
	return geom.V(-2+2*epsilon, -epsilon, 2), geom.V(epsilon, 2-2*epsilon, 2)
}
