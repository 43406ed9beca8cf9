package render

import (
	"image/color"
	"math"
	"slices"
)

// A Label is a text with candidate positions.
type Label struct {
	Offset       Point       // in pixels, added to the chosen position
	InsideColour color.NRGBA // replaces the text colour inside region, unless transparent

	text        string
	style       Style
	candidates  []Point // in order of preference
	region      Rect    // the labelled area; zero for a point or a line
	isFixed     bool    // the caller chose the position
	isContainer bool    // region contains other shapes, whose labels may cover it
}

// A LabelLayout places labels greedily, each at its candidate position of least cost.
type LabelLayout struct {
	Labels        []Label
	occupiedRects []Rect     // the bounds of text already drawn
	obstacles     [][2]Point // segments that the labels of points and lines should not cross
}

// maxObstacles bounds the cost of testing one candidate position.
const maxObstacles = 2000

// listNeighbours returns the eight points whose offset from centre is 0 or ±distance on each axis.
func listNeighbours(centre Point, distance float64) (points []Point) {
	for _, d := range []Point{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}} {
		points = append(points, centre.Add(d.Scale(distance)))
	}
	return points
}

// Reserve marks area as occupied by text.
func (l *LabelLayout) Reserve(area Rect) { l.occupiedRects = append(l.occupiedRects, area) }

// AddFixedLabel adds a label whose only candidate is position.
func (l *LabelLayout) AddFixedLabel(position Point, text string, style Style) {
	l.Labels = append(l.Labels, Label{text: text, style: style, candidates: []Point{position}, isFixed: true})
}

// AddCircleLabel adds a label inside the circle of radius around centre, whose visible part is bounded by region.
func (l *LabelLayout) AddCircleLabel(centre Point, radius float64, region Rect, text string, style Style) {
	candidates := append([]Point{centre}, listNeighbours(centre, radius/2)...)
	l.Labels = append(l.Labels, Label{text: text, style: style, candidates: candidates, region: region})
}

// AddRegionLabel adds a label inside region if text fits, and otherwise next to region.
// If isContainer is true, the label prefers a corner to the centre.
func (l *LabelLayout) AddRegionLabel(region Rect, text string, style Style, isContainer bool) {
	if text == "" {
		return
	}
	w, h := style.MeasureText(text)
	var candidates []Point
	if region.Width() >= w+2 && region.Height() >= h-3 {
		maxOffset := Point{max(0, (region.Width()-w)/2-4), max(0, (region.Height()-h)/2-2)}
		candidates = NewCentredRect(region.Centre(), 2*maxOffset.X, 2*maxOffset.Y).ListCorners()
		if !isContainer {
			candidates = append([]Point{region.Centre()}, candidates...)
		}
	}
	for _, ring := range []float64{0, 1} {
		distance := Point{(region.Width()+w)/2 + 3 + ring*(w+2), (region.Height()+h)/2 + 1 + ring*h}
		for _, d := range listNeighbours(Point{}, 1) {
			candidates = append(candidates, region.Centre().Add(Point{d.X * distance.X, d.Y * distance.Y}))
		}
	}
	l.Labels = append(l.Labels, Label{text: text, style: style.WithAnchor(AnchorMiddle), candidates: candidates, region: region, isContainer: isContainer})
}

// AddPointLabel adds a label that is distance pixels from target, preferably in direction.
func (l *LabelLayout) AddPointLabel(target, direction Point, distance float64, text string, style Style) {
	if text == "" {
		return
	}
	w, h := style.MeasureText(text)
	var candidates []Point
	for _, d := range append([]Point{direction, direction.Scale(-1)}, listNeighbours(Point{}, 1)...) {
		d = d.Normalise()
		candidates = append(candidates, target.Add(d.Scale(distance+math.Abs(d.X)*w/2+math.Abs(d.Y)*h/2)))
	}
	l.Labels = append(l.Labels, Label{text: text, style: style.WithAnchor(AnchorMiddle), candidates: candidates})
}

// AddObstacles records the stroked edges of primitives, which the labels of points and lines then avoid.
func (l *LabelLayout) AddObstacles(primitives []Primitive) {
	for _, primitive := range primitives {
		if primitive.Stroke.A == 0 || len(l.obstacles) >= maxObstacles {
			continue
		}
		points := primitive.Points
		for i, p := range points {
			if i+1 < len(points) || primitive.Kind == PolygonPrimitive {
				l.obstacles = append(l.obstacles, [2]Point{p, points[(i+1)%len(points)]})
			}
		}
	}
}

// PlaceLabels adds the fixed labels to drawing, and then the others. Positions inside frame are preferred.
func (l *LabelLayout) PlaceLabels(drawing *Drawing, frame Rect) {
	for _, isFixed := range []bool{true, false} {
		for _, label := range l.Labels {
			if label.isFixed != isFixed {
				continue
			}
			position := l.choosePosition(label, frame).Add(label.Offset)
			if label.InsideColour.A > 0 && label.region.Clamp(position) == position {
				label.style.Fill = label.InsideColour
			}
			l.Reserve(drawing.AddText(label.style, position, label.text))
		}
	}
}

// choosePosition returns the candidate of least cost. The cost penalises leaving frame or the
// label's region, and overlapping text, obstacles or other labelled regions.
func (l *LabelLayout) choosePosition(label Label, frame Rect) (best Point) {
	w, h := label.style.MeasureText(label.text)
	bestCost := math.Inf(1)
	for i, position := range label.candidates {
		bounds := NewCentredRect(position, w+2, h-2)
		area := bounds.Width() * bounds.Height()
		cost := 0.02*float64(i) + 1 - frame.ComputeOverlapArea(bounds)/area
		if cost >= bestCost {
			continue
		}
		if label.region.Clamp(position) != position {
			cost += 0.5
		}
		for _, other := range l.occupiedRects {
			if overlap := other.ComputeOverlapArea(bounds); overlap > 0 {
				cost += 3 + 10*overlap/area
			}
		}
		if cost >= bestCost {
			continue
		}
		if label.region == (Rect{}) && slices.ContainsFunc(l.obstacles, bounds.intersectsSegment) {
			cost += 0.7
		}
		maxCoverage := 0.0
		for i := range l.Labels {
			if other := &l.Labels[i]; other.region != label.region && !other.isContainer {
				maxCoverage = selectMax(maxCoverage, other.region.ComputeOverlapArea(bounds)/area)
			}
		}
		if cost += 0.4 * maxCoverage; cost < bestCost-1e-6 {
			best, bestCost = position, cost
		}
	}
	return best
}
