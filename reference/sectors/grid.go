package sectors

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

const (
	// NumCollisionAreas is the number of octants: two sides for each of three planes.
	NumCollisionAreas = 8
	// DefaultGridVarianceAmount is the article's jitter: the maximum offset of a plane.
	DefaultGridVarianceAmount = 10
)

// A CameraAlignedCollisionGrid is eight octants (sectors), each with an intrusive
// singly linked list (Sectors S2). After a frame's lists are built, for every sector k:
//
//	NumObjects[k] == 0  if and only if  Head[k] == nil and Tail[k] == nil;
//	otherwise NumObjects[k]−1 links lead from Head[k] to Tail[k], whose Next is nil;
//
// and no node is in two lists. The zero grid is empty and has no jitter.
type CameraAlignedCollisionGrid struct {
	trace.Meter

	NumObjects [NumCollisionAreas]int
	Head, Tail [NumCollisionAreas]*CollisionObject

	GridVarianceAmount float32   // the jitter: the maximum offset of a plane from the camera
	ActualGridVariance geom.Vec3 // the intersection point of the three planes in this frame

	rng rand.PCG
}

// NewGrid returns an empty grid with the default jitter.
// seed determines the sequence of plane offsets.
func NewGrid(seed uint64) *CameraAlignedCollisionGrid {
	return &CameraAlignedCollisionGrid{GridVarianceAmount: DefaultGridVarianceAmount, rng: *rand.NewPCG(seed, 0)}
}

// SetGridVarianceAmount sets the jitter for subsequent frames. An amount of 0 disables it.
func (g *CameraAlignedCollisionGrid) SetGridVarianceAmount(amount float32) error {
	if isValid := 0 <= amount && amount <= math.MaxFloat32; !isValid {
		return fmt.Errorf("sectors.SetGridVarianceAmount: amount must be a finite distance >= 0, got %g", amount)
	}
	g.GridVarianceAmount = amount
	return nil
}

// ResetAllCollisionAreas zeroes the counts and jitters the planes: each has a
// uniform random offset of up to ±GridVarianceAmount from the camera (Sectors S3).
func (g *CameraAlignedCollisionGrid) ResetAllCollisionAreas() {
	clear(g.NumObjects[:])
	g.ActualGridVariance = generateOffset(rand.New(&g.rng), g.GridVarianceAmount)
	g.reportStep(AreasReset, trace.None)
}

// ResetAllCollisionLists sets every head and tail to nil (Sectors S3).
// It does not clear the nodes' links: see [CollisionObject.Reset].
func (g *CameraAlignedCollisionGrid) ResetAllCollisionLists() {
	clear(g.Head[:])
	clear(g.Tail[:])
	g.reportStep(ListsReset, trace.None)
}

// UpdateCollisionList appends o to linked list k in O(1) (Sectors S4). o must be
// in no list. The three cases are the article's. Two would suffice, because the
// head of a one-node list is also its tail.
func (g *CameraAlignedCollisionGrid) UpdateCollisionList(o *CollisionObject, k int) {
	step := trace.Step{A: o.ObjectID, B: trace.None, Place: k}
	switch g.Head[k] {
	case nil:
		g.Head[k] = o
		step.Kind = AppendFirst
	case g.Tail[k]:
		g.Head[k].Next = o
		step.Kind = AppendSecond
		step.B = g.Head[k].ObjectID
	default:
		g.Tail[k].Next = o
		step.Kind = AppendLater
		step.B = g.Tail[k].ObjectID
	}
	g.Tail[k] = o
	g.NumObjects[k]++
	g.Count.Visits++
	g.Report(step)
}

// generateOffset returns a vector that is uniform in [−maxOffset, maxOffset] on each axis.
func generateOffset(rng *rand.Rand, maxOffset float32) (p geom.Vec3) {
	if maxOffset == 0 {
		return p // avoids negative zero, which prints as -0
	}
	for axis := range p {
		p[axis] = maxOffset * float32(2*rng.Float64()-1)
	}
	return p
}
