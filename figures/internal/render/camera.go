package render

import "example.com/broadphase/reference/geom"

// Camera is a parallel projection from 3D to the plane of a sketch.
type Camera int

// The cameras.
const (
	TopCamera          Camera = iota // x right, z up the page
	SideCamera                       // x right, y up
	OrthographicCamera               // x right, y up, z away
	IntervalCamera                   // x right, and a row for each box
)

// OrthographicCamera has a yaw of 18° to the left, and a pitch of 37° down.
const (
	yawSin, yawCos     = -0.309, 0.951
	pitchSin, pitchCos = 0.6, 0.8
)

// Project returns the projection of v, in world units with y pointing up.
func (camera Camera) Project(v geom.Vec3) Point {
	x, y, z := float64(v[geom.X]), float64(v[geom.Y]), float64(v[geom.Z])
	switch camera {
	case TopCamera:
		return Point{x, z}
	case OrthographicCamera:
		return Point{x*yawCos + z*yawSin, y*pitchCos + (z*yawCos-x*yawSin)*pitchSin}
	}
	return Point{x, y}
}

// ComputeDepth returns the depth of the centre of b along the view direction of OrthographicCamera, for the
// painter's algorithm.
func ComputeDepth(b geom.AABB) float64 {
	c := b.Centre()
	return (float64(c[geom.Z])*yawCos-float64(c[geom.X])*yawSin)*pitchCos - float64(c[geom.Y])*pitchSin
}

// ProjectCorners projects the corners of b listed in cornerMasks. Bit i of a mask selects b.Max on axis i.
func (camera Camera) ProjectCorners(b geom.AABB, cornerMasks ...int) []Point {
	points := make([]Point, len(cornerMasks))
	for i, mask := range cornerMasks {
		v := b.Min
		for axis := range v {
			if mask>>axis&1 == 1 {
				v[axis] = b.Max[axis]
			}
		}
		points[i] = camera.Project(v)
	}
	return points
}

// ProjectSilhouette returns the convex outline of the projection of b.
func (camera Camera) ProjectSilhouette(b geom.AABB) []Point {
	if camera == OrthographicCamera {
		return camera.ProjectCorners(b, 1, 0, 4, 6, 7, 3)
	}
	return EmptyRect.IncludePoints(camera.ProjectCorners(b, 0, 7)...).ListCorners()
}

// NewIntervalBar returns the flat box, in row id, that represents the interval of b on axis.
func NewIntervalBar(b geom.AABB, axis, id int) geom.AABB {
	return geom.Box(b.Min[axis], float32(-id)-0.35, 0, b.Max[axis], float32(-id)+0.35, 0)
}

// A Viewport maps the visible area of a sketch to a rectangle of a [Drawing].
type Viewport struct {
	Camera       Camera
	IntervalAxis int  // the axis shown by IntervalCamera
	View         Rect // in world units
	Frame        Rect // in pixels
}

// ComputeScale returns the pixels per world unit in x and y.
func (v Viewport) ComputeScale() Point {
	return Point{v.Frame.Width() / v.View.Width(), v.Frame.Height() / v.View.Height()}
}

// ConvertToPixel converts p from world units to pixels.
func (v Viewport) ConvertToPixel(p Point) Point {
	scale := v.ComputeScale()
	return v.Frame.Min.Add(Point{(p.X - v.View.Min.X) * scale.X, (v.View.Max.Y - p.Y) * scale.Y})
}

// ProjectBox returns the projections of box.Min and box.Max, followed by the silhouette of box.
// With IntervalCamera, id selects the row.
func (v Viewport) ProjectBox(box geom.AABB, id int) []Point {
	if v.Camera == IntervalCamera {
		box = NewIntervalBar(box, v.IntervalAxis, id)
	}
	return append(v.Camera.ProjectCorners(box, 0, 7), v.Camera.ProjectSilhouette(box)...)
}

// UnprojectToFloor returns the horizontal offset that OrthographicCamera projects to p.
func UnprojectToFloor(p Point) (x, z float64) {
	depth := p.Y / pitchSin
	return p.X*yawCos - depth*yawSin, p.X*yawSin + depth*yawCos
}
