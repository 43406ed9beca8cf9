package gridfig

import (
	"fmt"
	"slices"

	"example.com/broadphase/figures"
)

// MergeView returns a view for [figures.StepThrough] that draws keys as a bar chart during [bitonic.Merge] or
// [bitonic.Split]. It brackets the subslices of the innermost call, and labels the two keys being compared.
func MergeView(keys []uint64) figures.View {
	return figures.NewView(func(scope *figures.Scope) figures.Figure {
		current, _ := scope.Value("keys").([]uint64)
		low, _ := scope.Value("low").([]uint64)
		high, _ := scope.Value("high").([]uint64)
		subslices := []namedSubslice{{"keys", current, figures.Structure}}
		if len(low)+len(high) == len(current) { // otherwise they are unassigned, or the caller's
			subslices = []namedSubslice{{"low", low, figures.Group(2)}, {"high", high, figures.Group(3)}}
		}
		return drawMergeStep(keys, subslices, scope.Labels("Split:i"))
	}, keys)
}

// A namedSubslice is a variable that shares the array of the keys being merged.
type namedSubslice struct {
	name string
	keys []uint64
	role figures.Role
}

// findOffset returns the index in keys of the first element of s, and whether s is a non-empty subslice of keys.
func (s namedSubslice) findOffset(keys []uint64) (offset int, ok bool) {
	offset = cap(keys) - cap(s.keys)
	return offset, len(s.keys) > 0 && offset >= 0 && offset+len(s.keys) <= len(keys) && &keys[offset] == &s.keys[0]
}

// drawMergeStep draws keys with a bracket below each of subslices. Each of indices labels an element of every
// subslice.
func drawMergeStep(keys []uint64, subslices []namedSubslice, indices []figures.Label) *figures.Sketch {
	const width, barHeight, labelHeight = 360, 170, 62
	if len(keys) == 0 {
		return drawMessage("There are no keys.")
	}
	roles := slices.Repeat([]figures.Role{figures.Muted}, len(keys))
	for _, subslice := range subslices {
		if offset, ok := subslice.findOffset(keys); ok {
			copy(roles[offset:], slices.Repeat([]figures.Role{subslice.role}, len(subslice.keys)))
		}
	}
	s := drawKeyBars(keys, width, barHeight, func(i int) figures.Role { return roles[i] }).
		View(-20, -labelHeight, width+20, barHeight).Size(width+40, barHeight+labelHeight)
	barWidth, alt := width/float64(len(keys)), fmt.Sprintf("The keys are %v.", keys)
	for _, subslice := range subslices {
		offset, ok := subslice.findOffset(keys)
		if !ok {
			continue
		}
		left, right := barWidth*float64(offset)+3, barWidth*float64(offset+len(subslice.keys))-3
		s.Path(subslice.role, left, -36, left, -41, right, -41, right, -36).Text((left+right)/2, -52, subslice.name, subslice.role)
		alt += fmt.Sprintf(" %s is %v.", subslice.name, subslice.keys)
		for _, label := range indices {
			x := barWidth * (float64(offset+label.Index) + 0.5)
			s.Arrow(x, -18, x, -2, figures.Focus).Text(x, -26, subslice.name+"["+label.Text+"]", figures.Focus).Small().Bold()
			alt += fmt.Sprintf(" %s[%s] is at index %d.", subslice.name, label.Text, offset+label.Index)
		}
	}
	return s.Alt(alt)
}

// drawMessage draws text in place of a view that has no data.
func drawMessage(text string) *figures.Sketch {
	return figures.NewSketch().NoAxes().View(-200, -20, 200, 20).Size(400, 40).Text(0, 0, text, figures.Plain).Alt(text)
}
