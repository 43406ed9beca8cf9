package containertree

import (
	"fmt"
	"math/rand/v2"

	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/trace"
)

// An Entity is a rigid body in the shape of a box. An active entity translates and
// rotates. An inactive one is sleeping, and its velocity is ignored. The document
// uses this class, as PhysicalEntity, without defining it.
//
// The AABB and the active flag determine which containers store the entity, so
// only the tree may modify them (§2.7).
type Entity struct {
	id       int
	box      geom.AABB
	isActive bool
	isDirty  bool // a Phase has modified box and has not yet updated the tree

	Velocity geom.Vec3 // linear velocity, in metres per second
	Spin     geom.Vec3 // angular velocity: the axis, scaled by radians per second
	body     rigidBody

	// The entity's location in its tree. It is cached because a box that has moved
	// no longer identifies the containers to remove the entity from (B-E14).
	// A *ContainerTree field would make the two types mutually recursive, which
	// the notebooks' interpreter does not always load correctly.
	treeLayout *Layout // identifies the tree, since no two trees share a Layout
	quadRange  QuadRange
	node       int
}

// noNode is the node number of an entity that is in no tree.
const noNode = -1

// NewEntity returns an unrotated entity whose shape is box.
// id identifies the entity in pairs and trace events.
func NewEntity(id int, box geom.AABB, active bool) *Entity {
	return &Entity{id: id, box: box, isActive: active, body: newRigidBody(box), node: noNode}
}

// Entities returns an entity for each of boxes, with the box's index as its id.
func Entities(boxes []geom.AABB, active bool) []*Entity {
	entities := make([]*Entity, len(boxes))
	for id, box := range boxes {
		entities[id] = NewEntity(id, box, active)
	}
	return entities
}

// ID returns the id that was passed to NewEntity.
func (e *Entity) ID() int { return e.id }

// Box returns e's bounding box.
func (e *Entity) Box() geom.AABB { return e.box }

// Active reports whether e is awake, and therefore simulated.
func (e *Entity) Active() bool { return e.isActive }

// Node returns the smallest node that encloses e, or −1 if e is in no tree.
func (e *Entity) Node() int { return e.node }

// Arms returns the vectors from e's centre to three adjacent faces.
func (e *Entity) Arms() [3]geom.Vec3 { return e.body.computeHalfAxes() }

// String returns e's label in the course's figures: A for id 0, B for 1, and so on.
func (e *Entity) String() string { return trace.Letter(e.id) }

// Move integrates the motion of e over dt seconds, if e is active. Use it for an
// entity in a standalone [IntervalListContainer], and [ContainerTree.MoveEntities]
// for entities in a tree.
func (e *Entity) Move(dt float32) error {
	if e.treeLayout != nil {
		return fmt.Errorf("entity %v: %w: use the tree's MoveEntities", e, ErrInTree)
	}
	if !e.isActive {
		return nil
	}
	if err := e.checkMove(dt); err != nil {
		return err
	}
	e.applyMotion(dt)
	return nil
}

// checkMove returns an error if moving e for dt seconds would produce an invalid AABB.
func (e *Entity) checkMove(dt float32) error {
	if err := e.body.integrateMotion(e.Velocity, e.Spin, dt).computeBounds().Check(); err != nil {
		return fmt.Errorf("moving entity %v for %g s at velocity %v and spin %v: %w", e, dt, e.Velocity, e.Spin, err)
	}
	return nil
}

func (e *Entity) applyMotion(dt float32) {
	// The round trip from AABB to body can round, so a stationary entity keeps its AABB.
	if next := e.body.integrateMotion(e.Velocity, e.Spin, dt); next != e.body {
		e.body = next
		e.box = next.computeBounds()
	}
}

// Level generates the kind of scene that the tree was designed for: n entities on
// a flat square of edge length worldSize, each 0.5 to 2 m long, wide and high.
// activeFraction of them are active. All have a velocity of up to 6 m/s along x
// and z, and a spin about y. The result is deterministic for a given seed.
func Level(n int, worldSize float32, activeFraction float64, seed uint64) []*Entity {
	rng := rand.New(rand.NewPCG(seed, 0))
	randomInRange := func(low, high float32) float32 { return low + float32((high-low)*rng.Float32()) }
	entities := make([]*Entity, n)
	for id := range entities {
		halfExtents := geom.V(randomInRange(0.25, 1), randomInRange(0.25, 1), randomInRange(0.25, 1))
		centre := geom.V(randomInRange(1, worldSize-1), halfExtents[geom.Y], randomInRange(1, worldSize-1))
		e := NewEntity(id, geom.Around(centre, halfExtents), float64(id) < activeFraction*float64(n))
		e.Velocity = geom.V(randomInRange(-6, 6), 0, randomInRange(-6, 6))
		e.Spin = geom.V(0, randomInRange(-2, 2), 0)
		entities[id] = e
	}
	return entities
}
