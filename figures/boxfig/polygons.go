// Package boxfig draws the figures of the first two notebooks: bounding volumes, the AABB overlap test
// and brute-force pair search.
package boxfig

import (
	"math"

	"example.com/broadphase/figures"
	"example.com/broadphase/reference/geom"
	"example.com/broadphase/reference/scene"
)

// A polygon is a list of vertices in the xz plane.
type polygon []geom.Vec3

// newPolygon returns the polygon whose vertex coordinates are xz, in the order x0, z0, x1, z1, and so on.
func newPolygon(xz ...float32) (o polygon) {
	for i := 0; i < len(xz); i += 2 {
		o = append(o, geom.V(xz[i], 0, xz[i+1]))
	}
	return o
}

func (o polygon) drawOutline(s *figures.Sketch, role figures.Role) *figures.Sketch {
	var xy []float64
	for _, p := range o {
		xy = append(xy, float64(p[geom.X]), float64(p[geom.Z]))
	}
	return s.Polygon(role, xy...)
}

func (o polygon) computeBounds() geom.AABB {
	box := geom.AABB{Min: o[0], Max: o[0]}
	for _, p := range o {
		box = box.Union(geom.AABB{Min: p, Max: p})
	}
	return box
}

// rotateByDegrees returns a copy of o rotated about the origin by degrees.
func (o polygon) rotateByDegrees(degrees float64) (rotated polygon) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	for _, p := range o {
		x, z := float64(p[geom.X]), float64(p[geom.Z])
		rotated = append(rotated, geom.V(float32(x*cos-z*sin), 0, float32(x*sin+z*cos)))
	}
	return rotated
}

// Phases draws the broad phase and the narrow phase for three polygons. Two pairs of AABBs overlap,
// but only one pair of polygons does.
func Phases() figures.Figure {
	shapes := []polygon{
		newPolygon(0, 0.5, 2, 0, 2.6, 1.6, 4, 4, 1.4, 2.8),
		newPolygon(3.3, 0.4, 5.6, -0.4, 7, 1.2, 6.4, 3.4, 5, 2.2),
		newPolygon(6, 2.2, 8.6, 2.8, 9.4, 5, 7.6, 5.6, 6.6, 4.4),
	}
	var boxes []geom.AABB
	for _, shape := range shapes {
		boxes = append(boxes, shape.computeBounds())
	}
	candidates := []geom.Pair{{A: 0, B: 1}, {A: 1, B: 2}}
	broad := figures.Above(boxes).Pairs(candidates, figures.Found).NoAxes().Size(330, 230).Title("Broad phase: AB and BC may collide")
	narrow := figures.NewSketch().Size(330, 230).Title("Narrow phase: only BC does")
	for i, role := range []figures.Role{figures.Plain, figures.Found, figures.Found} {
		shapes[i].drawOutline(broad, figures.Plain).Outline()
		shapes[i].drawOutline(narrow, role).Label(scene.Letter(i))
	}
	return figures.Beside(broad, narrow).Alt("Three rocks in their boxes. The boxes of A and B overlap, but the rocks do not; B and C really collide.")
}

// Volumes animates a rotating polygon inside a bounding sphere, an AABB and an oriented bounding box
// (OBB).
func Volumes() *figures.Player {
	plank := newPolygon(-2.6, -0.2, -1.8, -0.6, 2.2, -0.5, 2.6, 0.1, 1.6, 0.6, -2.2, 0.4)
	const radius = 2.62
	localBounds := plank.computeBounds()
	orientedBox := newPolygon(localBounds.Min[geom.X], localBounds.Min[geom.Z], localBounds.Max[geom.X], localBounds.Min[geom.Z], localBounds.Max[geom.X], localBounds.Max[geom.Z], localBounds.Min[geom.X], localBounds.Max[geom.Z])
	player := figures.NewPlayer("One plank, three bounding volumes").Speed(3)
	for degrees := 0.0; degrees <= 90; degrees += 15 {
		shape := plank.rotateByDegrees(degrees)
		drawPanel := func(title string) *figures.Sketch {
			return shape.drawOutline(figures.NewSketch(), figures.Plain).View(-3, -3, 3, 3).Size(190, 190).Title(title)
		}
		box := shape.computeBounds()
		player.Add(figures.Beside(
			drawPanel("Sphere").Circle(0, 0, radius, figures.Structure).Outline(),
			drawPanel("Axis-aligned box").Box(box, figures.Structure).Outline(),
			orientedBox.rotateByDegrees(degrees).drawOutline(drawPanel("Oriented box"), figures.Structure).Outline(),
		), "Turned by "+figures.FormatCompact(degrees)+"°.",
			figures.Show("footprint of the sphere", figures.FormatCompact(math.Pi*radius*radius)),
			figures.Show("of the axis-aligned box", figures.FormatCompact(computeAreaXZ(box))),
			figures.Show("of the oriented box", figures.FormatCompact(computeAreaXZ(localBounds))))
	}
	return player.Stills(0, 3)
}

func computeAreaXZ(b geom.AABB) float64 { return b.Extent(geom.X) * b.Extent(geom.Z) }
