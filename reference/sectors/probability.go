package sectors

import "example.com/broadphase/reference/geom"

// MissProbability returns the probability of a false negative in one frame: that
// the centres a and b, in camera space, are in different sectors. The article
// does not derive it.
//
// A plane's offset is uniform in [−amount, amount]. If gap is the length of that
// range between a and b, the plane separates them with probability gap/(2·amount).
// The pair is tested only if none of the three independent planes separates it.
func MissProbability(a, b geom.Vec3, amount float32) float64 {
	if amount == 0 {
		if Sector(a, geom.Vec3{}) == Sector(b, geom.Vec3{}) {
			return 0
		}
		return 1
	}
	sameSectorProbability := 1.0
	for axis := range 3 {
		from := max(min(a[axis], b[axis]), -amount)
		to := min(max(a[axis], b[axis]), amount)
		gap := max(0, float64(to)-float64(from))
		sameSectorProbability *= 1 - gap/(2*float64(amount))
	}
	return 1 - sameSectorProbability
}
