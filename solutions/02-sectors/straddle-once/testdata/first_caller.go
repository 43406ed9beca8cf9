// Wrong: the first sector that calls reports the pair, so the result depends on earlier calls.

package straddleonce

import "example.com/broadphase/reference/geom"

type arguments struct {
	a, b   geom.AABB
	planes geom.Vec3
}

var (
	previous arguments
	owner    int
)

func Reports(a, b geom.AABB, planes geom.Vec3, k int) bool {
	if current := (arguments{a, b, planes}); current != previous {
		previous = current
		owner = k
	}
	return k == owner
}
