package sectors

import (
	"fmt"
	"math/rand/v2"

	"example.com/broadphase/reference/geom"
)

// A Body is the collision shape of a game object: a moving bounding sphere.
type Body struct {
	Type     ObjectType
	Position geom.Vec3 // the centre, in world space
	Velocity geom.Vec3 // displacement per frame
	Radius   float32
}

// Touches is the sphere-sphere overlap test, which the article leaves unspecified.
// It compares squared distances in float64, where they cannot overflow.
func (b *Body) Touches(c *Body) bool {
	squaredDistance := 0.0
	for axis := range 3 {
		d := float64(b.Position[axis]) - float64(c.Position[axis])
		squaredDistance += float64(d * d)
	}
	radiusSum := float64(b.Radius) + float64(c.Radius)
	return squaredDistance <= radiusSum*radiusSum
}

// Box returns the AABB of the sphere.
func (b *Body) Box() geom.AABB { return geom.Around(b.Position, geom.V(b.Radius, b.Radius, b.Radius)) }

// validate rejects field values that would silently assign b to an incorrect sector.
func (b *Body) validate() error {
	if b.Type < 0 || b.Type >= objectTypeCount {
		return fmt.Errorf("field Type must be Asteroid, Ship or Projectile, got %d", b.Type)
	}
	if b.Radius < 0 {
		return fmt.Errorf("field Radius must be >= 0, got %g", b.Radius)
	}
	if err := b.Box().Check(); err != nil {
		return fmt.Errorf("invalid Position %v or Radius %g: %w", b.Position, b.Radius, err)
	}
	if err := (geom.AABB{Min: b.Velocity, Max: b.Velocity}).Check(); err != nil {
		return fmt.Errorf("invalid Velocity %v: %w", b.Velocity, err)
	}
	return nil
}

// Scatter returns n copies of template, uniformly distributed in a cube of edge
// length width around template.Position. Each velocity has a random offset of up
// to ±velocitySpread on each axis. The result is deterministic for a given seed.
func Scatter(template Body, n int, width, velocitySpread float32, seed uint64) []Body {
	rng := rand.New(rand.NewPCG(seed, 1+uint64(template.Type)))
	var bodies []Body
	for range n {
		b := template
		b.Position = b.Position.Add(generateOffset(rng, width/2))
		b.Velocity = b.Velocity.Add(generateOffset(rng, velocitySpread))
		bodies = append(bodies, b)
	}
	return bodies
}
