package scene

import (
	"math"

	"example.com/broadphase/reference/geom"
)

// newTorusGenerator returns the AABBs of n triangles of a torus mesh that a
// travelling sine wave deforms. Triangles that share a vertex overlap, which produces
// about six pairs per box.
func newTorusGenerator(n int, phase float64) frameGenerator {
	tubeSegments := max(3, int(math.Sqrt(float64(n)/6)))          // quads around the tube
	ringSegments := max(3, (n+2*tubeSegments-1)/(2*tubeSegments)) // quads around the ring
	return func(frame int) []geom.AABB {
		computeVertex := func(i, j int) geom.Vec3 {
			u := 2 * math.Pi * float64(i%ringSegments) / float64(ringSegments)
			v := 2 * math.Pi * float64(j%tubeSegments) / float64(tubeSegments)
			wave := math.Sin(5*u + 2*v + phase + float64(frame)/10)
			tubeRadius := float64(tubeSegments) / (2 * math.Pi) * (1 + wave/5)
			r := float64(ringSegments)/(2*math.Pi) + tubeRadius*math.Cos(v)
			return geom.V(float32(r*math.Cos(u)), float32(tubeRadius*math.Sin(v)), float32(r*math.Sin(u)))
		}
		boxes := make([]geom.AABB, n)
		for face := range boxes {
			i, j, half := face/2/tubeSegments, face/2%tubeSegments, face%2
			p, q, r := computeVertex(i, j), computeVertex(i+1, j+1), computeVertex(i+half, j+1-half)
			boxes[face] = geom.AABB{Min: p.Min(q).Min(r), Max: p.Max(q).Max(r)}
		}
		return boxes
	}
}
