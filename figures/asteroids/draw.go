package asteroids

import (
	"math"
	"math/cmplx"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
)

// maxDrawnItems is the maximum number of explosions, or of pairs of one kind, drawn in a frame.
const maxDrawnItems = 150

// Above thinStrokeThreshold asteroids, outlines use thin strokes, which a browser renders in half the
// time.
const thinStrokeThreshold = 150

func (f *simulation) draw(c keyState, v checkedResult) *figures.Sketch {
	s := figures.NewSketch().View(0, 0, fieldWidth, fieldDepth).Size(640, 400)
	s.Rect(0, 0, fieldWidth, fieldDepth, figures.Muted).Behind()
	for _, r := range f.asteroids {
		s.Polygon(figures.Plain, transformPoints(r.position, complex(r.radius, 0), r.outline[:]...)...)
		if len(f.asteroids) > thinStrokeThreshold {
			s.Small()
		}
	}
	for _, projectile := range f.projectiles {
		s.Path(figures.Focus, transformPoints(0, 1, projectile.previousPosition, projectile.position)...).Bold()
	}
	for _, b := range limitDrawnItems(f.explosions) {
		drawExplosion(s, b)
	}
	pose := cmplx.Rect(shipRadius, f.headingRadians)
	if c.isThrustPressed {
		s.Polygon(figures.Focus, transformPoints(f.shipBody.position, pose, -0.6+0.4i, -2, -0.6-0.4i)...)
	}
	s.Polygon(figures.Focus, transformPoints(f.shipBody.position, pose, 1.3, -0.9+0.9i, -0.4, -0.9-0.9i)...).Filled()
	drawPairs(s, v)
	return s.Legend(figures.Found, "a pair that was reported").Legend(figures.Missed, "missed, or (dashed) reported wrongly").
		Alt("A ship among drifting rocks, seen from above. Boxes mark the pairs that collide, and those that the engine gets wrong.")
}

// transformPoints rotates and scales the points of shape by pose, translates them by offset, and
// returns their x and z coordinates.
func transformPoints(offset, pose complex128, shape ...complex128) (xz []float64) {
	for _, p := range shape {
		p = offset + pose*p
		xz = append(xz, real(p), imag(p))
	}
	return xz
}

func drawExplosion(s *figures.Sketch, b explosion) {
	role, radius := figures.Plain, 2.5
	if b.isCrash {
		role, radius = figures.Focus, 5
	}
	for spark := range 8 {
		pose := cmplx.Rect(radius*(0.2+b.ageSeconds/explosionDuration), float64(spark)*math.Pi/4)
		s.Path(role, transformPoints(b.position, pose, 0.6, 1)...)
	}
}

func drawPairs(s *figures.Sketch, v checkedResult) {
	for _, p := range limitDrawnItems(v.pairs) {
		if a, b := v.boxes[p.A], v.boxes[p.B]; geom.Overlap(a, b) {
			s.Box(a, figures.Found).Outline().Box(b, figures.Found).Outline()
		}
	}
	for _, p := range limitDrawnItems(v.Missed) {
		s.Box(v.boxes[p.A], figures.Missed).Bold().Box(v.boxes[p.B], figures.Missed).Bold()
	}
	for _, p := range limitDrawnItems(v.Extra) {
		x0, z0 := s.Project(v.boxes[p.A].Centre())
		x1, z1 := s.Project(v.boxes[p.B].Centre())
		s.Line(x0, z0, x1, z1, figures.Missed).Dashed().Box(v.boxes[p.A], figures.Missed).Outline().Dashed()
	}
}

func limitDrawnItems[E any](list []E) []E { return list[:min(len(list), maxDrawnItems)] }
