package asteroids

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"example.com/broadphase/reference/geom"
)

// The field's dimensions. Positions wrap around at the edges.
const (
	fieldWidth = 64.0
	fieldDepth = 40.0
)

// Simulation parameters, in world units and seconds.
const (
	shipRadius         = 0.9
	turnRate           = 4.0
	thrustAcceleration = 40.0
	dragCoefficient    = 1.5
	projectileRadius   = 0.12
	projectileSpeed    = 45.0
	reloadTime         = 0.2
	explosionDuration  = 0.4
)

// A rigidBody is a moving object in the xz plane. Its position and velocity are complex numbers x + zi, so
// that translation is addition and rotation is multiplication.
type rigidBody struct {
	position, velocity complex128
	radius             float64
}

func (b rigidBody) computeBounds() geom.AABB {
	x, z := real(b.position), imag(b.position)
	return geom.Box(float32(x-b.radius), 0, float32(z-b.radius), float32(x+b.radius), 1, float32(z+b.radius))
}

// predictPosition extrapolates the position of b linearly by seconds.
func (b rigidBody) predictPosition(seconds float64) complex128 {
	return b.position + b.velocity*complex(seconds, 0)
}

// advancePosition moves b for seconds, and wraps its position at the field's edges.
func (b *rigidBody) advancePosition(seconds float64) {
	to := b.predictPosition(seconds)
	b.position = complex(math.Mod(real(to)+fieldWidth, fieldWidth), math.Mod(imag(to)+fieldDepth, fieldDepth))
}

// An asteroid is a body with a random outline. Its radius is sizeFactor times a base radius that depends on
// the asteroid count.
type asteroid struct {
	rigidBody
	sizeFactor float64
	outline    [8]complex128 // the polygon's vertices, for a radius of 1
}

// A projectile is a body that the ship fires. Its box is the swept AABB since the previous frame, which prevents
// tunnelling through an asteroid.
type projectile struct {
	rigidBody
	previousPosition complex128
	hasHit           bool
}

func (s projectile) computeBounds() geom.AABB {
	return s.rigidBody.computeBounds().Union(rigidBody{position: s.previousPosition, radius: s.radius}.computeBounds())
}

// An explosion is the animation at the position of a destroyed asteroid.
type explosion struct {
	position   complex128
	ageSeconds float64
	isCrash    bool
}

// keyState records which keys are pressed.
type keyState struct{ isLeftPressed, isRightPressed, isThrustPressed, isFirePressed bool }

// A simulation is the physics state of one game. It does no collision detection: the caller passes the
// pairs to [simulation.resolveCollisions].
type simulation struct {
	shipBody        rigidBody
	headingRadians  float64
	cooldownSeconds float64 // the time until the ship can fire again
	asteroids       []asteroid
	projectiles     []projectile
	explosions      []explosion
	rng             *rand.Rand

	destroyedAsteroidCount, crashCount int
}

func newSimulation() *simulation {
	return &simulation{
		shipBody:       rigidBody{position: complex(fieldWidth/2, fieldDepth/2), radius: shipRadius},
		headingRadians: math.Pi / 2,
		rng:            rand.New(rand.NewPCG(1, 1)),
	}
}

// collectBoxes returns the ship's box at index 0, followed by the asteroids' boxes and then the projectiles'.
func (f *simulation) collectBoxes() []geom.AABB {
	boxes := []geom.AABB{f.shipBody.computeBounds()}
	for _, r := range f.asteroids {
		boxes = append(boxes, r.computeBounds())
	}
	for _, s := range f.projectiles {
		boxes = append(boxes, s.computeBounds())
	}
	return boxes
}

// setAsteroidCount adds or removes asteroids until there are n. It scales their radii so that they cover about
// a tenth of the field.
func (f *simulation) setAsteroidCount(n int) {
	f.asteroids = f.asteroids[:min(n, len(f.asteroids))]
	for len(f.asteroids) < n {
		f.asteroids = append(f.asteroids, f.newAsteroid(func() complex128 {
			return complex(fieldWidth*f.rng.Float64(), fieldDepth*f.rng.Float64())
		}))
	}
	baseRadius := math.Sqrt(fieldWidth*fieldDepth/10/float64(n)) / 2
	for i := range f.asteroids {
		f.asteroids[i].radius = baseRadius * f.asteroids[i].sizeFactor
	}
}

// newAsteroid creates an asteroid by rejection sampling: it calls samplePosition until the result is at least
// clearance from the ship.
func (f *simulation) newAsteroid(samplePosition func() complex128) asteroid {
	const clearance = 8
	r := asteroid{sizeFactor: 0.6 + 0.8*f.rng.Float64()}
	for r.position = samplePosition(); cmplx.Abs(r.position-f.shipBody.position) < clearance; {
		r.position = samplePosition()
	}
	r.velocity = cmplx.Rect(1.5+3*f.rng.Float64(), 2*math.Pi*f.rng.Float64())
	for i := range r.outline {
		radius := 1.0 // even vertices lie on the sides of the AABB
		if i%2 == 1 {
			radius = 0.85 + 0.45*f.rng.Float64()
		}
		r.outline[i] = cmplx.Rect(radius, float64(i)*math.Pi/4)
	}
	return r
}

// advanceTime advances the simulation by seconds.
func (f *simulation) advanceTime(c keyState, seconds float64) {
	f.shipBody.advancePosition(seconds)
	f.applyInput(c, seconds)
	for i := range f.asteroids {
		f.asteroids[i].advancePosition(seconds)
	}
	f.projectiles = slices.DeleteFunc(f.projectiles, func(s projectile) bool {
		return s.hasHit || real(s.position) < 0 || real(s.position) > fieldWidth || imag(s.position) < 0 || imag(s.position) > fieldDepth
	})
	for i, s := range f.projectiles {
		f.projectiles[i].previousPosition = s.position
		f.projectiles[i].position = s.predictPosition(seconds)
	}
	for i := range f.explosions {
		f.explosions[i].ageSeconds += seconds
	}
	f.explosions = slices.DeleteFunc(f.explosions, func(b explosion) bool { return b.ageSeconds > explosionDuration })
}

func (f *simulation) applyInput(c keyState, seconds float64) {
	if c.isLeftPressed {
		f.headingRadians += turnRate * seconds
	}
	if c.isRightPressed {
		f.headingRadians -= turnRate * seconds
	}
	if c.isThrustPressed {
		f.shipBody.velocity += cmplx.Rect(thrustAcceleration*seconds, f.headingRadians)
	}
	f.shipBody.velocity *= complex(math.Exp(-dragCoefficient*seconds), 0)
	f.cooldownSeconds -= seconds
	if c.isFirePressed && f.cooldownSeconds <= 0 {
		f.cooldownSeconds = reloadTime
		muzzle := f.shipBody.position + cmplx.Rect(2*shipRadius, f.headingRadians)
		f.projectiles = append(f.projectiles, projectile{rigidBody: rigidBody{muzzle, cmplx.Rect(projectileSpeed, f.headingRadians), projectileRadius}})
	}
}

// resolveCollisions applies the collision response to pairs, including false positives. The IDs index
// the result of [simulation.collectBoxes]. Two asteroids bounce, and an asteroid that hits the ship or a projectile is
// destroyed.
func (f *simulation) resolveCollisions(pairs []geom.Pair) {
	isDestroyed := map[int]bool{}
	for _, p := range pairs {
		a, b := p.A-1, p.B-1 // indices into asteroids; the ship is −1
		switch {
		case a == b || a >= len(f.asteroids) || isDestroyed[a] || isDestroyed[b]:
		case a < 0 && b < len(f.asteroids):
			isDestroyed[b] = true
			f.crashCount++
			f.destroyAsteroid(b, true)
		case a < 0:
		case b < len(f.asteroids):
			swapApproachingVelocities(&f.asteroids[a].rigidBody, &f.asteroids[b].rigidBody)
		case !f.projectiles[b-len(f.asteroids)].hasHit:
			f.projectiles[b-len(f.asteroids)].hasHit = true
			isDestroyed[a] = true
			f.destroyedAsteroidCount++
			f.destroyAsteroid(a, false)
		}
	}
}

// swapApproachingVelocities models an elastic collision: it swaps the velocities of a and b, unless
// they are separating.
func swapApproachingVelocities(a, b *rigidBody) {
	closing := real((a.velocity - b.velocity) * cmplx.Conj(b.position-a.position))
	if closing > 0 {
		a.velocity, b.velocity = b.velocity, a.velocity
	}
}

// destroyAsteroid adds an explosion at asteroid i, and respawns that asteroid at the field's edge.
func (f *simulation) destroyAsteroid(i int, isCrash bool) {
	f.explosions = append(f.explosions, explosion{position: f.asteroids[i].position, isCrash: isCrash})
	f.asteroids[i] = f.newAsteroid(func() complex128 { return complex(0, fieldDepth*f.rng.Float64()) })
	f.setAsteroidCount(len(f.asteroids))
}
