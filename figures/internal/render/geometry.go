package render

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// Point is a 2D position or vector.
type Point struct{ X, Y float64 }

// NewPoint returns the point (x, y).
func NewPoint(x, y float64) Point { return Point{x, y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p multiplied by factor.
func (p Point) Scale(factor float64) Point { return Point{p.X * factor, p.Y * factor} }

// ComputeMidpoint returns the average of p and q.
func (p Point) ComputeMidpoint(q Point) Point { return p.Add(q).Scale(0.5) }

// RotateQuarterTurn returns the perpendicular vector (p.Y, -p.X).
func (p Point) RotateQuarterTurn() Point { return Point{p.Y, -p.X} }

// Length returns the Euclidean norm of p.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Normalise returns the unit vector along p, or zero if p is zero.
func (p Point) Normalise() Point { return p.Scale(1 / max(p.Length(), 1e-9)) }

// ToVG converts p to gonum's vg coordinates, where y points up.
func (p Point) ToVG() vg.Point { return vg.Point{X: vg.Length(p.X), Y: vg.Length(-p.Y)} }

// FromVG converts p from gonum's vg coordinates. It is the inverse of [Point.ToVG].
func FromVG(p vg.Point) Point { return Point{float64(p.X), -float64(p.Y)} }

// Rect is an axis-aligned rectangle.
type Rect struct{ Min, Max Point }

// EmptyRect is the inverted rectangle that is the identity of [Rect.IncludePoints].
var EmptyRect = Rect{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}

// NewRect returns the rectangle of size w by h whose Min is (x, y).
func NewRect(x, y, w, h float64) Rect { return Rect{Point{x, y}, Point{x + w, y + h}} }

// NewCentredRect returns the rectangle of size w by h around centre.
func NewCentredRect(centre Point, w, h float64) Rect {
	return NewRect(centre.X-w/2, centre.Y-h/2, w, h)
}

func (r Rect) Width() float64  { return r.Max.X - r.Min.X }
func (r Rect) Height() float64 { return r.Max.Y - r.Min.Y }
func (r Rect) Centre() Point   { return r.Min.ComputeMidpoint(r.Max) }

// Expand returns r with each side moved outwards by margin.
func (r Rect) Expand(margin float64) Rect {
	return Rect{r.Min.Sub(Point{margin, margin}), r.Max.Add(Point{margin, margin})}
}

// IncludePoints returns the bounding rectangle of r and points.
func (r Rect) IncludePoints(points ...Point) Rect {
	for _, p := range points {
		r = Rect{Point{selectMin(r.Min.X, p.X), selectMin(r.Min.Y, p.Y)}, Point{selectMax(r.Max.X, p.X), selectMax(r.Max.Y, p.Y)}}
	}
	return r
}

// selectMin and selectMax are min and max without NaN handling. In WebAssembly the built-in functions are slow
// calls.
func selectMin(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func selectMax(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// Clamp returns the point of r that is closest to p.
func (r Rect) Clamp(p Point) Point {
	return Point{selectMin(selectMax(p.X, r.Min.X), r.Max.X), selectMin(selectMax(p.Y, r.Min.Y), r.Max.Y)}
}

// Contains reports whether other lies entirely in r.
func (r Rect) Contains(other Rect) bool {
	return r.Clamp(other.Min) == other.Min && r.Clamp(other.Max) == other.Max
}

// ComputeOverlapArea returns the area of the intersection of r and other.
func (r Rect) ComputeOverlapArea(other Rect) float64 {
	if other.Max.X <= r.Min.X || r.Max.X <= other.Min.X || other.Max.Y <= r.Min.Y || r.Max.Y <= other.Min.Y {
		return 0
	}
	intersection := Rect{r.Clamp(other.Min), r.Clamp(other.Max)}
	return intersection.Width() * intersection.Height()
}

// intersectsSegment reports whether segment passes through r, by the separating axis test.
func (r Rect) intersectsSegment(segment [2]Point) bool {
	half := segment[1].Sub(segment[0]).Scale(0.5)
	d := segment[0].Add(half).Sub(r.Centre())
	hx, hy := math.Abs(half.X), math.Abs(half.Y)
	return math.Abs(d.X) < r.Width()/2+hx && math.Abs(d.Y) < r.Height()/2+hy && math.Abs(d.X*half.Y-d.Y*half.X) < (r.Width()*hy+r.Height()*hx)/2
}

// ListCorners returns the four corners in order around r, starting at Min.
func (r Rect) ListCorners() []Point {
	return []Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// SampleParabola returns a polyline along the parabola from a to b whose midpoint is displaced by midOffset.
func SampleParabola(a, b, midOffset Point) []Point {
	if midOffset == (Point{}) {
		return []Point{a, b}
	}
	points := make([]Point, 17)
	for i := range points {
		t := float64(i) / 16
		points[i] = a.Scale(1 - t).Add(b.Scale(t)).Add(midOffset.Scale(4 * t * (1 - t)))
	}
	return points
}

// SampleArc returns a polyline along a circular arc. startAngle and sweepAngle are in radians.
func SampleArc(centre Point, radius, startAngle, sweepAngle float64) []Point {
	points := make([]Point, 2+int(math.Abs(sweepAngle)*min(20, 2+math.Sqrt(radius))))
	for i := range points {
		sin, cos := math.Sincos(startAngle + sweepAngle*float64(i)/float64(len(points)-1))
		points[i] = centre.Add(Point{cos, sin}.Scale(radius))
	}
	return points
}

// sampleBezier returns a polyline along the Bézier curve of controlPoints, by de Casteljau's algorithm.
func sampleBezier(controlPoints []Point) (points []Point) {
	for step := 1.0; step <= 12; step++ {
		p := append([]Point(nil), controlPoints...)
		for ; len(p) > 1; p = p[:len(p)-1] {
			for i := range p[1:] {
				p[i] = p[i].Add(p[i+1].Sub(p[i]).Scale(step / 12))
			}
		}
		points = append(points, p[0])
	}
	return points
}
