package render

import (
	"image"
	"slices"
)

// PrimitiveKind is the shape of a [Primitive].
type PrimitiveKind int

// The primitive kinds.
const (
	LinePrimitive        PrimitiveKind = iota // a polyline through Points
	PolygonPrimitive                          // with the vertices Points
	RoundedRectPrimitive                      // from Points[0] to Points[1]
	CirclePrimitive                           // around Points[0]
	TextPrimitive                             // with its baseline at Points[0]
	ImagePrimitive                            // from Points[0] to Points[1]
)

// A Primitive is one entry of a display list.
type Primitive struct {
	Kind PrimitiveKind
	Style
	Points []Point
	Text   string

	radius          float64 // the radius of a circle or of a rectangle's corners, in pixels
	rotationDegrees float64 // applies only to text
	image           image.Image
}

// ComputeBounds returns the bounding rectangle of the primitive, without its stroke width.
func (prim Primitive) ComputeBounds() Rect {
	switch origin := prim.Points[0]; {
	case prim.Kind == CirclePrimitive:
		return NewCentredRect(origin, 2*prim.radius, 2*prim.radius)
	case prim.Kind == TextPrimitive && prim.rotationDegrees == 0:
		w := prim.MeasureMaxWidth(prim.Text)
		return NewRect(origin.X-w*(0.5+float64(prim.Anchor)), origin.Y-0.8*prim.FontSize, w, prim.FontSize)
	}
	return EmptyRect.IncludePoints(prim.Points...)
}

// translatePrimitives moves primitives by offset. It allocates new points, because other drawings may share
// the old ones.
func translatePrimitives(primitives []Primitive, offset Point) {
	count := 0
	for i := range primitives {
		count += len(primitives[i].Points)
	}
	translated := make([]Point, 0, count)
	for i := range primitives {
		first := len(translated)
		for _, v := range primitives[i].Points {
			translated = append(translated, v.Add(offset))
		}
		primitives[i].Points = slices.Clip(translated[first:])
	}
}
