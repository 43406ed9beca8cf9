package sectors

import (
	"fmt"
	"math"
	"slices"

	"example.com/broadphase/reference/geom"
)

// A Field simulates the article's asteroid field, with ships and projectiles added.
// Like the article's method, it misses collisions across a plane.
// Its pairs and trace events identify bodies by their index in Bodies.
type Field struct {
	Grid   *CameraAlignedCollisionGrid
	Bodies []Body // callers may move bodies, but must not add or remove a body or change its type

	Camera, CameraVelocity geom.Vec3
	// Width, if positive, enables wraparound: a body that leaves the cube of this
	// edge length around the camera re-enters on the opposite side.
	Width float32

	areas       []CameraAlignedCollisionArea // the collision area of each body
	bodyIndices [objectTypeCount][]int       // maps a type and an ObjectID to an index into Bodies
	isExcluded  [objectTypeCount][objectTypeCount]bool
}

// NewField returns a field with a copy of bodies, the camera at the origin and
// the default jitter. ObjectIDs start at 0 for each type.
func NewField(bodies []Body, seed uint64) (*Field, error) {
	f := &Field{Grid: NewGrid(seed), Bodies: slices.Clone(bodies), areas: make([]CameraAlignedCollisionArea, len(bodies))}
	for i, b := range bodies {
		if err := b.validate(); err != nil {
			return nil, fmt.Errorf("body %d: %w", i, err)
		}
		f.areas[i].SetCollisionGrid(f.Grid)
		f.areas[i].CollisionObject.SetTypeAndID(b.Type, len(f.bodyIndices[b.Type]))
		f.bodyIndices[b.Type] = append(f.bodyIndices[b.Type], i)
	}
	return f, nil
}

// Frame runs the article's six steps (Sectors S7), and appends the detected
// collisions to dst. It does not allocate if dst has enough capacity.
func (f *Field) Frame(dst []geom.Pair) []geom.Pair {
	for i := range f.areas {
		f.areas[i].ResetCollisionObject() // 1. Clear the stale links.
	}
	f.Grid.ResetAllCollisionAreas() // 2. Zero the counts, and move the planes.
	f.Grid.ResetAllCollisionLists() // 3. Clear the heads and tails.
	for i := range f.areas {
		centre := f.Bodies[i].Position.Sub(f.Camera)
		f.areas[i].FindActualCollisionAreaAndUpdateCollisionList(centre) // 4. Build the lists.
	}
	// 5. Skip the lists with fewer than two nodes. 6. Test the pairs in the others.
	f.Grid.VisitPairs(func(a, b *CollisionObject, _ int) {
		if i, j := f.Index(a), f.Index(b); f.isPairEnabled(i, j) {
			hit := f.Bodies[i].Touches(&f.Bodies[j])
			f.Grid.Tested(i, j, hit)
			if hit {
				dst = append(dst, geom.MakePair(i, j))
			}
		}
	})
	return dst
}

// Index returns the index in Bodies of the body that o represents. The lookup uses
// both type and id, because a field can have an asteroid 0 and a ship 0. The
// article's example has only asteroids.
func (f *Field) Index(o *CollisionObject) int { return f.bodyIndices[o.ObjectType][o.ObjectID] }

// Exclude is a collision filter: it disables all tests between types a and b.
func (f *Field) Exclude(a, b ObjectType) {
	f.isExcluded[a][b] = true
	f.isExcluded[b][a] = true
}

func (f *Field) isPairEnabled(i, j int) bool {
	return !f.isExcluded[f.Bodies[i].Type][f.Bodies[j].Type]
}

// AllCollisions is the brute-force oracle for Frame: it returns all colliding
// pairs, sorted. It costs O(n²), and is neither counted nor traced.
func (f *Field) AllCollisions() []geom.Pair {
	var pairs []geom.Pair
	for i := range f.Bodies {
		for j := i + 1; j < len(f.Bodies); j++ {
			if f.isPairEnabled(i, j) && f.Bodies[i].Touches(&f.Bodies[j]) {
				pairs = append(pairs, geom.Pair{A: i, B: j})
			}
		}
	}
	return pairs
}

// Move advances the camera and every body by one frame.
func (f *Field) Move() {
	f.Camera = f.Camera.Add(f.CameraVelocity)
	for i := range f.Bodies {
		b := &f.Bodies[i]
		b.Position = b.Position.Add(b.Velocity)
		if f.Width > 0 {
			b.Position = f.wrapPosition(b.Position)
		}
	}
}

// wrapPosition translates p by multiples of Width into the cube around the camera.
func (f *Field) wrapPosition(p geom.Vec3) geom.Vec3 {
	var wrapCounts geom.Vec3
	for axis, d := range p.Sub(f.Camera) {
		wrapCounts[axis] = float32(math.Round(float64(d / f.Width)))
	}
	return p.Sub(wrapCounts.Scale(f.Width))
}

// Validate checks the linked lists of the most recent frame.
func (f *Field) Validate() error { return f.Grid.Validate() }
