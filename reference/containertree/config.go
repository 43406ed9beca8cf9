package containertree

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

// A Config specifies the square of the xz plane that a tree covers, and the tree's
// depth. The document uses constants (§2.1), and does not specify the origin.
type Config struct {
	Origin          geom.Vec3 // the corner with minimum x and z; y is ignored
	ContainerLength float32   // the edge length of a leaf, in world units
	TreeDepth       int       // the leaf depth, from 0 (only a root) to MaxTreeDepth
}

// MaxTreeDepth allows 512 × 512 leaves. All nodes are preallocated, so an empty
// tree of this depth uses about 70 MB.
const MaxTreeDepth = 9

// DefaultConfig returns Bader's 16 × 16 leaves of 16 m, from the origin.
func DefaultConfig() Config { return Config{ContainerLength: 16, TreeDepth: 4} }

// ErrBadConfig is wrapped by every error from [NewLayout].
var ErrBadConfig = errors.New("bad tree configuration")

func (c Config) validate() error {
	switch {
	case c.TreeDepth < 0 || c.TreeDepth > MaxTreeDepth:
		return fmt.Errorf("%w: TreeDepth is %d, and must be from 0 to %d", ErrBadConfig, c.TreeDepth, MaxTreeDepth)
	case !(c.ContainerLength > 0 && c.ContainerLength <= math.MaxFloat32):
		return fmt.Errorf("%w: ContainerLength is %g, and must be positive and finite", ErrBadConfig, c.ContainerLength)
	case geom.Around(c.Origin, geom.Vec3{}).Check() != nil:
		return fmt.Errorf("%w: Origin is %v, and must be finite", ErrBadConfig, c.Origin)
	}
	return nil
}

// Limits on the depth that [Fit] chooses. Smaller leaves have shorter lists, but
// more entities straddle their borders and lengthen the active list.
const (
	minLeafSizeInBoxWidths = 4  // the minimum leaf size, in median box widths
	minBoxesPerLeaf        = 16 // the minimum mean box count of a leaf
)

// Fit returns a valid Config for boxes, which must be valid. It samples at most
// 256 boxes and leaves outliers outside the root, so that one distant box does
// not enlarge every leaf. It costs O(1).
func Fit(boxes []geom.AABB) Config {
	const maxSamples = 256
	var xs, zs, widths [maxSamples]float64
	n := min(len(boxes), maxSamples)
	if n == 0 {
		return Config{ContainerLength: 1}
	}
	for i := range n {
		b := boxes[i*len(boxes)/n]
		xs[i] = float64(b.Centre()[geom.X])
		zs[i] = float64(b.Centre()[geom.Z])
		widths[i] = max(b.Extent(geom.X), b.Extent(geom.Z))
	}
	slices.Sort(xs[:n])
	slices.Sort(zs[:n])
	slices.Sort(widths[:n])
	low, high := n/64, n-1-n/64 // trim the outliers at both ends
	worldSize := max(xs[high]-xs[low], zs[high]-zs[low])
	leafSize, depth := chooseSubdivision(worldSize, widths[n/2], len(boxes))
	return Config{
		Origin:          geom.V(clampToFloat32(xs[low]), 0, clampToFloat32(zs[low])),
		ContainerLength: max(clampToFloat32(leafSize), math.SmallestNonzeroFloat32),
		TreeDepth:       depth,
	}
}

// chooseSubdivision splits a square of edge length size into quadrants repeatedly,
// until another split would violate minLeafSizeInBoxWidths or minBoxesPerLeaf.
// The square contains boxCount boxes of typical width boxWidth.
func chooseSubdivision(size, boxWidth float64, boxCount int) (leafSize float64, depth int) {
	for depth < MaxTreeDepth && size/2 > minLeafSizeInBoxWidths*boxWidth && boxCount/4 >= minBoxesPerLeaf {
		size /= 2
		boxCount /= 4
		depth++
	}
	return size, depth
}

// computeWorldSize returns the edge length of the root, in world units:
// ContainerLength·2^TreeDepth.
func (c Config) computeWorldSize() float64 {
	return math.Ldexp(float64(c.ContainerLength), c.TreeDepth)
}

// isCloseTo reports whether a tree built for c can be reused when ideal is the best
// fit. The wide tolerance is hysteresis: a scene near a threshold does not cause
// a rebuild on every frame.
func (c Config) isCloseTo(ideal Config) bool {
	if c.TreeDepth == 0 && ideal.TreeDepth == 0 {
		return true
	}
	worldSize := c.computeWorldSize()
	isNear := func(a, b float64) bool { return math.Abs(a-b) <= worldSize/4 }
	depthDifference := c.TreeDepth - ideal.TreeDepth
	return -1 <= depthDifference && depthDifference <= 1 &&
		isNear(worldSize, ideal.computeWorldSize()) &&
		isNear(float64(c.Origin[geom.X]), float64(ideal.Origin[geom.X])) &&
		isNear(float64(c.Origin[geom.Z]), float64(ideal.Origin[geom.Z]))
}
